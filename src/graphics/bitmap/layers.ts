import type { Box, Pixels } from '../types';
import { heightOf, type Patch, patchOf, shorterSide, widthOf } from './patches';
import { chroma, differenceAt, type Rgb, rgbAt, unmix, WHITE } from './rgb';

/** An area of one colour that other things can be drawn on: the page, a panel, a bar, a slice. */
export interface Field extends Patch {
  readonly colour: Rgb;
}

/** A picture taken apart into fields and the ink on them. */
export interface Layers extends Pixels {
  readonly fields: readonly Field[];
  /** Areas of one colour that are too thin to be fields: narrow bars, markers, thick strokes. */
  readonly slivers: readonly Field[];
  /** For each pixel, the index of the field that it is part of or lies on. */
  readonly fieldAt: Int32Array;
  /** For each pixel, how far it differs from that field; 0 where it is part of one, or of the edge between two. */
  readonly contrast: Uint8Array;
  /** The picture's size against a chart of 800 pixels, and at least 1: lengths in pixels are multiplied by it. */
  readonly unit: number;
}

/** Below the step from white to ggplot2's grey panel, and above most JPEG noise. */
const SAME_COLOUR = 13;
/** JPEG is less exact still in vivid colours, by this share of their chroma. */
const CHROMA_NOISE = 0.09;
const SEED_FLATNESS = 6;
/** Thinner areas are strokes of letters and lines. */
const FIELD_THICKNESS = 7;
const SMALLEST_RECTANGLE = 9;
const EDGE_BLEND_ERROR = 28;
const NO_FIELD = -1;

export function separateLayers(picture: Pixels): Layers {
  const unit = Math.max(1, Math.sqrt(picture.width * picture.height) / 700);
  const fieldAt = new Int32Array(picture.width * picture.height).fill(NO_FIELD);
  const { fields, slivers } = findFields(picture, fieldAt, unit);
  const bare = fieldAt.slice();
  spreadFields(picture, fields, fieldAt);

  const contrast = new Uint8Array(fieldAt.length);
  for (let pixel = 0; pixel < bare.length; pixel++) {
    if (bare[pixel] !== NO_FIELD || isEdgeBlend(picture, fields, bare, pixel)) continue;
    contrast[pixel] = differenceAt(picture.rgb, pixel, fields[fieldAt[pixel] ?? 0]?.colour ?? WHITE);
  }
  return { ...picture, fields, slivers, fieldAt, contrast, unit };
}

/** The colour under a pixel. */
export function groundAt(layers: Layers, pixel: number): Rgb {
  return layers.fields[layers.fieldAt[pixel] ?? 0]?.colour ?? WHITE;
}

function findFields(picture: Pixels, fieldAt: Int32Array, unit: number): Pick<Layers, 'fields' | 'slivers'> {
  const { width, height, rgb } = picture;
  const taken = new Uint8Array(width * height);
  const fields: Field[] = [];
  const slivers: Field[] = [];
  const noise = isLossy(picture) ? CHROMA_NOISE : 0;
  for (let y = 1; y < height - 1; y++) {
    for (let seed = y * width + 1; seed < (y + 1) * width - 1; seed++) {
      if (taken[seed] || !isFlat(picture, seed)) continue;
      const colour = rgbAt(rgb, seed);
      const { pixels, perimeter } = flood(picture, seed, SAME_COLOUR + noise * chroma(colour), taken);
      const area = { ...patchOf(pixels, width), colour: commonestColour(rgb, pixels) };
      const isThick = (2 * pixels.length) / perimeter >= FIELD_THICKNESS * unit;
      if (isThick || isRectangle(picture, area.box, colour, unit)) {
        for (const pixel of pixels) fieldAt[pixel] = fields.length;
        fields.push(area);
      } else slivers.push(area);
    }
  }
  return { fields, slivers };
}

/** Drawn pictures step from pixel to pixel by nothing or by much. JPEG leaves more small ripples than edges. */
function isLossy({ rgb }: Pixels): boolean {
  let [ripples, edges] = [0, 0];
  for (let green = 4; green < rgb.length; green += 3 * 7) {
    const step = Math.abs((rgb[green] ?? 0) - (rgb[green - 3] ?? 0));
    if (step > SEED_FLATNESS) edges++;
    else if (step > 0) ripples++;
  }
  return ripples > 0.7 * edges;
}

function isFlat({ rgb, width }: Pixels, pixel: number): boolean {
  const colour = rgbAt(rgb, pixel);
  for (let row = pixel - width; row <= pixel + width; row += width) {
    for (let near = row - 1; near <= row + 1; near++) if (differenceAt(rgb, near, colour) > SEED_FLATNESS) return false;
  }
  return true;
}

function flood(
  { rgb, width }: Pixels,
  seed: number,
  tolerance: number,
  taken: Uint8Array,
): { pixels: number[]; perimeter: number } {
  const colour = rgbAt(rgb, seed);
  const pixels = [seed];
  let perimeter = 0;
  const visit = (pixel: number): void => {
    if (differenceAt(rgb, pixel, colour) > tolerance) perimeter++;
    else if (!taken[pixel]) {
      taken[pixel] = 1;
      pixels.push(pixel);
    }
  };
  taken[seed] = 1;
  for (const pixel of pixels) {
    const x = pixel % width;
    if (x > 0) visit(pixel - 1);
    if (x < width - 1) visit(pixel + 1);
    if (pixel >= width) visit(pixel - width);
    if (pixel + width < taken.length) visit(pixel + width);
  }
  return { pixels, perimeter: Math.max(perimeter, 4 * Math.sqrt(pixels.length)) };
}

/** A small bar may be nearly filled by its label, but its rim shows what it is. */
function isRectangle({ rgb, width }: Pixels, box: Box, colour: Rgb, unit: number): boolean {
  if (shorterSide(box) < SMALLEST_RECTANGLE * unit) return false;
  const has = (x: number, y: number): number => Number(differenceAt(rgb, y * width + x, colour) <= 3 * SAME_COLOUR);
  let rim = 0;
  for (let x = box.left; x < box.right; x++) rim += has(x, box.top) + has(x, box.bottom - 1);
  for (let y = box.top; y < box.bottom; y++) rim += has(box.left, y) + has(box.right - 1, y);
  return rim >= 0.9 * 2 * (widthOf(box) + heightOf(box));
}

function commonestColour(rgb: Uint8Array, pixels: readonly number[]): Rgb {
  const step = Math.ceil(pixels.length / 101);
  const sample = pixels.filter((_, index) => index % step === 0);
  const middle = (channel: number): number =>
    Uint8Array.from(sample, (pixel) => rgb[pixel * 3 + channel] ?? 0).sort()[sample.length >> 1] ?? 0;
  return [middle(0), middle(1), middle(2)];
}

/** Gives every other pixel to the nearest field. */
function spreadFields({ width }: Pixels, fields: readonly Field[], fieldAt: Int32Array): void {
  const front: number[] = [];
  const claim = (pixel: number, field: number): void => {
    if (fieldAt[pixel] !== NO_FIELD) return;
    fieldAt[pixel] = field;
    front.push(pixel);
  };
  const spread = (pixel: number): void => {
    const field = fieldAt[pixel] ?? 0;
    if (pixel % width > 0) claim(pixel - 1, field);
    if (pixel % width < width - 1) claim(pixel + 1, field);
    if (pixel >= width) claim(pixel - width, field);
    if (pixel + width < fieldAt.length) claim(pixel + width, field);
  };
  for (const field of fields) field.pixels.forEach(spread);
  for (const pixel of front) spread(pixel);
}

/** Whether a pixel only mixes the two fields on either side of it. */
function isEdgeBlend({ rgb, width }: Pixels, fields: readonly Field[], bare: Int32Array, pixel: number): boolean {
  const fieldTowards = (step: number): Field | undefined => {
    for (let distance = 1; distance <= 3; distance++) {
      const index = bare[pixel + distance * step] ?? NO_FIELD;
      if (index !== NO_FIELD) return fields[index];
    }
    return undefined;
  };
  return [1, width].some((step) => {
    const before = fieldTowards(-step);
    const after = before && fieldTowards(step);
    if (!before || !after || before === after) return false;
    const { error } = unmix(rgbAt(rgb, pixel), before.colour, after.colour);
    const nearer = Math.min(differenceAt(rgb, pixel, before.colour), differenceAt(rgb, pixel, after.colour));
    // A faint grid line between two fields of one colour is no mixture of them.
    return error < Math.min(EDGE_BLEND_ERROR, nearer * 0.8);
  });
}
