import { areaOf, centreOf } from '../../geometry';
import { groundAt, type Layers } from '../layers';
import { connectedPatches, heightOf, longerSide, type Patch, shorterSide, widthOf } from '../patches';
import { brightness, chroma, meanColour, type Rgb, rgbAt, unmix } from '../rgb';

/** A patch of ink that may be a letter, a part of one, or several that touch. */
export interface Glyph extends Patch {
  readonly colour: Rgb;
  readonly ground: Rgb;
}

const FAINTEST_TEXT = 30;
/** Ink ends where it falls to this share of the strongest ink nearby, which parts letters that blur together. */
const EDGE_SHARE = 0.42;
const TALLEST_GLYPH = 44;
const LONGEST_GLYPH = 110;
const SHORTEST_RULE = 26;

export function findGlyphs(layers: Layers): Glyph[] {
  if (layers.fields.length === 0) return [];
  return connectedPatches(textInk(layers), layers.width)
    .flatMap((patch) => (isGlyphSized(patch, layers) ? apartByColour(patch, layers) : freeGlyphs(patch, layers)))
    .filter((patch) => !isBlob(patch, layers) && !isFrame(patch, layers))
    .map((patch) => ({
      ...patch,
      colour: inkColour(patch.pixels, layers),
      ground: groundAt(layers, patch.pixels[patch.pixels.length >> 1] ?? 0),
    }));
}

/** The colour of the strongest pixels: thin strokes reach their true colour in few places. */
export function inkColour(pixels: readonly number[], { rgb, contrast }: Layers): Rgb {
  const strongest = pixels.toSorted((a, b) => (contrast[b] ?? 0) - (contrast[a] ?? 0));
  return meanColour(rgb, strongest.slice(0, Math.ceil(pixels.length / 4)));
}

function textInk(layers: Layers): number[] {
  const { width } = layers;
  const contrast = withoutHalos(layers);
  const ink: number[] = [];
  for (let pixel = 0; pixel < contrast.length; pixel++) {
    const own = contrast[pixel] ?? 0;
    if (own < FAINTEST_TEXT) continue;
    let peak = own;
    for (let row = pixel - 2 * width; row <= pixel + 2 * width; row += width) {
      for (let near = row - 2; near <= row + 2; near++) peak = Math.max(peak, contrast[near] ?? 0);
    }
    if (own >= EDGE_SHARE * peak) ink.push(pixel);
  }
  return ink;
}

/** White labels on bars often have a dark outline, which would run their letters together. */
function withoutHalos(layers: Layers): Uint8Array {
  const { width, rgb } = layers;
  const contrast = layers.contrast.slice();
  for (let pixel = 0; pixel < contrast.length; pixel++) {
    if ((layers.contrast[pixel] ?? 0) < 50 || Math.min(...rgbAt(rgb, pixel)) < 235) continue;
    const ground = brightness(groundAt(layers, pixel));
    for (let row = pixel - 3 * width; row <= pixel + 3 * width; row += width) {
      for (let near = row - 3; near <= row + 3; near++) {
        if (contrast[near] && layers.fieldAt[near] === layers.fieldAt[pixel] && brightness(rgbAt(rgb, near)) < ground)
          contrast[near] = 0;
      }
    }
  }
  return contrast;
}

function isGlyphSized({ box, pixels }: Patch, { unit }: Layers): boolean {
  if (shorterSide(box) > TALLEST_GLYPH * unit || longerSide(box) > LONGEST_GLYPH * unit) return false;
  const isWiry = longerSide(box) > SHORTEST_RULE * unit && pixels.length < 0.13 * widthOf(box) * heightOf(box);
  return !isWiry;
}

/** The letters that touch a rule, or a curve of another colour. */
function freeGlyphs(patch: Patch, layers: Layers): Patch[] {
  const isLetter = (piece: Patch): boolean => isGlyphSized(piece, layers) && shorterSide(piece.box) > 2 * layers.unit;
  return connectedPatches(withoutRules(patch, layers), layers.width).flatMap((piece) => {
    if (isGlyphSized(piece, layers)) return isLetter(piece) ? [piece] : [];
    const grey = piece.pixels.filter((pixel) => isGrey(pixel, layers));
    if (grey.length > 0.7 * piece.pixels.length) return [];
    return connectedPatches(grey, layers.width).filter((rest) => isGlyphSized(rest, layers));
  });
}

/** Parts grey letters from the scrap of a coloured curve that touches them. */
function apartByColour(patch: Patch, layers: Layers): Patch[] {
  if (chroma(groundAt(layers, patch.pixels[0] ?? 0)) > 30) return [patch];
  const [grey, coloured] = [true, false].map((wanted) =>
    patch.pixels.filter((pixel) => isGrey(pixel, layers) === wanted),
  );
  if (!grey || !coloured || Math.min(grey.length, coloured.length) < 6 * layers.unit) return [patch];
  const areTwoInks = chroma(meanColour(layers.rgb, coloured)) > 90 && brightness(inkColour(grey, layers)) < 110;
  return areTwoInks ? connectedPatches(grey, layers.width) : [patch];
}

function isGrey(pixel: number, layers: Layers): boolean {
  const colour = rgbAt(layers.rgb, pixel);
  return chroma(colour) < 45 || unmix(colour, groundAt(layers, pixel), [0, 0, 0]).error < 25;
}

function withoutRules({ pixels }: Patch, { width, unit }: Layers): number[] {
  const members = new Set(pixels);
  const rest = new Set(pixels);
  for (const step of [1, width]) {
    for (const start of pixels) {
      if (members.has(start - step)) continue;
      let end = start;
      while (members.has(end)) end += step;
      if ((end - start) / step < SHORTEST_RULE * unit) continue;
      for (let pixel = start; pixel < end; pixel += step) rest.delete(pixel);
    }
  }
  return [...rest];
}

/** The outline of a box around a label. */
function isFrame({ pixels, box }: Patch, { width, unit }: Layers): boolean {
  if (heightOf(box) < 10 * unit || widthOf(box) < 1.5 * heightOf(box)) return false;
  const rim = 0.25 * heightOf(box);
  const isInside = (x: number, y: number): boolean =>
    x > box.left + rim && x < box.right - rim && y > box.top + rim && y < box.bottom - rim;
  return !pixels.some((pixel) => isInside(pixel % width, pixel / width));
}

/** Markers and legend swatches are solid in the middle, as no letter of their width is. */
function isBlob({ pixels, box }: Patch, { width, unit }: Layers): boolean {
  const isStem = widthOf(box) < 0.7 * heightOf(box) && widthOf(box) < 8 * unit;
  if (shorterSide(box) < 4.5 * unit || isStem || pixels.length < 0.45 * areaOf(box)) return false;
  const [centreX, centreY] = centreOf(box);
  const members = new Set(pixels);
  for (let y = centreY - 0.15 * heightOf(box); y <= centreY + 0.2 * heightOf(box); y++) {
    for (let x = centreX - 0.2 * widthOf(box); x <= centreX + 0.25 * widthOf(box); x++) {
      if (!members.has(Math.floor(y) * width + Math.floor(x))) return false;
    }
  }
  // A bold letter can be as solid there, but has notches or holes elsewhere.
  const runs = (step: number): number => pixels.filter((pixel) => !members.has(pixel - step)).length;
  return runs(1) <= heightOf(box) + 1 && runs(width) <= widthOf(box) + 1;
}
