import { areaOf, overlaps, unionOf } from '../../geometry';
import type { Box } from '../../types';
import type { Field } from '../layers';
import { clusters, connectedPatches, heightOf, longerSide, shorterSide, widthOf } from '../patches';
import { brightness, difference, type Rgb } from '../rgb';
import type { Sheet } from './sheet';

/** A filled rectangle: a bar, a swatch, or the ground of a panel. */
export interface Block {
  readonly box: Box;
  readonly colour: Rgb;
}

/** Colours nearer than this are taken for one. */
export const SAME_PAINT = 16;
const PAGE_TINT = 9;
/** A darker area around a label is its outline. */
const DARKEST_BAR = 20;
/** The brightness below which a colour is that of axes and outlines. */
export const BLACK = 70;
/** Old versions of Excel give plots a silver ground. */
const DARKEST_BACKDROP = 180;
const PALEST_BAR = 215;
/** Past this many, the areas are the pixels of a heat map or a photograph. */
const MOST_SOLIDS = 1500;

/** Tinted panels. Their grid lines and curves cut them into many fields. */
export function findBackdrops({ layers, page }: Sheet): Block[] {
  const pale = layers.fields.filter(
    ({ colour }) => brightness(colour) > DARKEST_BACKDROP && difference(colour, page) > PAGE_TINT,
  );
  if (pale.length > MOST_SOLIDS) return [];
  return clusters(
    pale,
    (a, b) => difference(a.colour, b.colour) < PAGE_TINT && overlaps(a.box, b.box, 5 * layers.unit),
  ).flatMap((group) => {
    const box = unionOf(group.map((field) => field.box));
    const filled = group.reduce((sum, field) => sum + field.pixels.length, 0) / areaOf(box);
    const isLarge = areaOf(box) > 0.35 * layers.width * layers.height;
    // Silver is a colour of bars too, but no bar is as wide as its plot.
    const isPale = brightness(group[0]?.colour ?? page) > PALEST_BAR;
    const isPanel =
      shorterSide(box) > 80 * layers.unit &&
      (isPale
        ? filled > 0.25 && (group.length >= 6 || isLarge)
        : filled > 0.45 && isLarge && group.some((field) => widthOf(field.box) > 0.9 * widthOf(box)));
    return isPanel && group[0] ? [{ box, colour: group[0].colour }] : [];
  });
}

/** The painted areas, less the thin lines of the same colour that join them. */
export function findSolids(sheet: Sheet, backdrops: readonly Block[]): Field[] {
  const { fields, slivers, width, height, unit } = sheet.layers;
  const isGround = ({ colour, box }: Field): boolean =>
    difference(colour, sheet.page) <= PAGE_TINT ||
    backdrops.some((backdrop) => difference(colour, backdrop.colour) <= PAGE_TINT && overlaps(box, backdrop.box));
  const isDrawn = (sliver: Field): boolean =>
    longerSide(sliver.box) >= 5 * unit &&
    sliver.pixels.filter((pixel) => (sheet.ink[pixel] ?? 0) > 20).length > sliver.pixels.length / 2;
  const isMargin = ({ colour, box }: Field): boolean =>
    brightness(colour) > PALEST_BAR &&
    (Math.min(box.left, box.top) === 0 || box.right === width || box.bottom === height);
  const isHalo = ({ colour, box }: Field): boolean =>
    Math.max(...colour) < DARKEST_BAR &&
    shorterSide(box) < 16 * unit &&
    sheet.share(box, (pixel) => sheet.covered[pixel] === 1) > 0.3;
  const areas = [...fields, ...slivers.filter(isDrawn)].filter(
    (area) => !isGround(area) && !isMargin(area) && !isHalo(area),
  );
  if (areas.length > MOST_SOLIDS) return [];
  return areas.flatMap((area) => {
    if (area.pixels.length > 0.97 * areaOf(area.box)) return shorterSide(area.box) >= 3 * unit ? [area] : [];
    // Black bars stand on a black axis, which some tools draw very thick.
    const thick = brightness(area.colour) < BLACK ? opened(area, width, Math.round(6.4 * unit)) : [];
    const pieces = connectedPatches(
      thick.length > 0.3 * area.pixels.length ? thick : opened(area, width, Math.round(3.4 * unit)),
      width,
    );
    return pieces.map((piece) => ({ ...piece, colour: area.colour }));
  });
}

/** The pixels that lie in some square of the given side within the area. */
function opened({ pixels, box }: Field, width: number, side: number): number[] {
  const stride = widthOf(box) + 1;
  const cellOf = (pixel: number): number =>
    (Math.floor(pixel / width) - box.top + 1) * stride + (pixel % width) - box.left + 1;
  // The side of the largest square that has its lower right corner in each cell.
  const square = new Uint8Array(stride * (heightOf(box) + 2) + 1);
  for (const pixel of pixels) square[cellOf(pixel)] = 1;
  for (let cell = stride + 1; cell < square.length; cell++) {
    if (square[cell])
      square[cell] = Math.min(
        side,
        1 + Math.min(square[cell - 1] ?? 0, square[cell - stride] ?? 0, square[cell - stride - 1] ?? 0),
      );
  }
  // Each full square then spreads back over its cells, counting down.
  for (let cell = square.length - 1; cell >= 0; cell--) {
    if (!square[cell] || square[cell] === side) continue;
    square[cell] = Math.max(1, square[cell + 1] ?? 0, square[cell + stride] ?? 0, square[cell + stride + 1] ?? 0) - 1;
  }
  return pixels.filter((pixel) => (square[cellOf(pixel)] ?? 0) > 0);
}
