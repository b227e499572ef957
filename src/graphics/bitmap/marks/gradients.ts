import type { Box } from '../../types';
import { grow, transpose } from '../patches';
import { difference, meanColour, type Rgb } from '../rgb';
import type { Sheet } from './sheet';
import { type Block, SAME_PAINT } from './solids';

/** Bands of a gradient that are thinner than this may not be found. */
const WIDEST_LOST_BAND = 12;

/** A bar with a gradient falls into bands of colour, but unlike the segments of a stack they have no edge between them. */
export function shadesInto(a: Block, b: Block, sheet: Sheet): boolean {
  const { rgb, unit } = sheet.layers;
  const apart = difference(a.colour, b.colour);
  if (apart < SAME_PAINT / 2 || apart > 4 * SAME_PAINT) return false;
  return [(box: Box): Box => box, transpose].some((turn) => {
    const [upper, lower] = [turn(a.box), turn(b.box)].sort((one, other) => one.top - other.top) as [Box, Box];
    const inLine = Math.abs(upper.left - lower.left) + Math.abs(upper.right - lower.right) <= 6 * unit;
    if (!inLine || Math.abs(lower.top - upper.bottom) > WIDEST_LOST_BAND * unit) return false;
    const row = (top: number): Rgb =>
      meanColour(rgb, sheet.pixelsIn(turn({ ...grow(upper, -1), top, bottom: top + 1 })));
    const [from, to] = [Math.min(upper.bottom, lower.top) - 3, Math.max(upper.bottom, lower.top) + 1];
    const steps = Array.from({ length: to - from }, (_, index) => difference(row(from + index), row(from + index + 2)));
    return Math.max(...steps) < Math.min(0.6 * apart, SAME_PAINT);
  });
}
