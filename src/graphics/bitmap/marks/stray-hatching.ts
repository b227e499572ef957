import { overlaps } from '../../geometry';
import type { Box } from '../../types';
import { clusters, grow, heightOf, widthOf } from '../patches';
import { difference, meanColour } from '../rgb';
import { rhythmicStretches } from '../rhythm';
import { boxOf, lengthOf, type Rule } from './rules';
import type { Sheet } from './sheet';
import { type Block, SAME_PAINT } from './solids';

const FAINTEST_HATCH = 60;
/** A share of the picture's width. A longer line belongs to a grid. */
const WIDEST_STRIPE = 0.3;
const FEWEST_SLICES = 3;
const OTHER_INK = 60;

/**
 * 1 for each pixel of hatching that lies in no bar that was found, or has been taken for many small bars.
 * Its strokes pass for curves, markers and stacks, and would give numbers that mean nothing.
 */
export function strayHatching(
  filled: readonly Block[],
  outlined: readonly Block[],
  rules: readonly Rule[],
  sheet: Sheet,
): Uint8Array {
  const blocks = [...filled, ...outlined];
  const { width, height, unit, contrast } = sheet.layers;
  const ink = contrast.slice();
  const grid = rules.filter((rule) => !rule.upright && lengthOf(rule) > WIDEST_STRIPE * width).map(boxOf);
  for (const box of [...blocks.map((block) => block.box), ...grid]) {
    sheet.forEach(grow(box, 2 * unit), (pixel) => (ink[pixel] = 0));
  }
  const stray = new Uint8Array(width * height);
  const mark = (box: Box): void => sheet.forEach(box, (pixel) => (stray[pixel] = 1));
  // Not along rows, where markers and error bars recur too.
  for (let x = 0; x < width; x++) {
    const isInk = (y: number): boolean => (ink[y * width + x] ?? 0) >= FAINTEST_HATCH;
    for (const stretch of rhythmicStretches({ top: 0, bottom: height }, isInk, unit)) {
      mark({ ...stretch, left: x, right: x + 1 });
    }
  }
  for (const { box } of [...slices(blocks, unit), ...outlined.filter((block) => hasTwoInks(block, sheet))])
    mark(grow(box, unit));
  return stray;
}

/** A stack whose parts are hatched in different colours, and were taken for one bar. */
function hasTwoInks({ box }: Block, sheet: Sheet): boolean {
  const { contrast, rgb, unit } = sheet.layers;
  const inner = grow(box, -3 * unit);
  const [across, up] = [widthOf(inner) / 4, heightOf(inner) / 4];
  const inkIn = (end: Partial<Box>): number[] | null => {
    const pixels = sheet.pixelsIn({ ...inner, ...end });
    const inked = pixels.filter((pixel) => (contrast[pixel] ?? 0) >= FAINTEST_HATCH);
    return inked.length > Math.max(40 * unit, 0.02 * pixels.length) ? inked : null;
  };
  return [
    [inkIn({ right: inner.left + across }), inkIn({ left: inner.right - across })],
    [inkIn({ bottom: inner.top + up }), inkIn({ top: inner.bottom - up })],
  ].some(([one, other]) => one && other && difference(meanColour(rgb, one), meanColour(rgb, other)) > OTHER_INK);
}

/** Blocks of one size and colour that touch. */
function slices(blocks: readonly Block[], unit: number): Block[] {
  const areTwins = (a: Block, b: Block): boolean =>
    Math.abs(widthOf(a.box) - widthOf(b.box)) <= 2 * unit &&
    Math.abs(heightOf(a.box) - heightOf(b.box)) <= 2 * unit &&
    difference(a.colour, b.colour) < SAME_PAINT &&
    overlaps(a.box, b.box, 3 * unit);
  return clusters(blocks, areTwins)
    .filter(({ length }) => length >= FEWEST_SLICES)
    .flat();
}
