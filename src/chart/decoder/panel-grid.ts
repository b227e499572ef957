import type { Box } from '../../graphics/types';
import { minBy } from '../lists';
import type { Frame } from './frames';
import { area, gap, length, other, overlapArea, sameSpan, type Direction } from './geometry';
import type { Ruler } from './ruler';
import type { Sheet } from './sheet';
import { tickValue } from './tick-value';

const OVERLAP = 0.1;

export function collide(a: Box, b: Box): boolean {
  return overlapArea(a, b) > OVERLAP * Math.min(area(a), area(b));
}

function inLine(a: Box, b: Box, direction: Direction, sheet: Sheet): boolean {
  return sameSpan(a, b, direction, 2 * sheet.slack);
}

/** Adds the unlabelled panels of a grid, which line up with a labelled one and are of like size. */
export function withSiblings(sheet: Sheet, frames: readonly Frame[], boxes: readonly Box[]): Frame[] {
  const all = [...frames];
  for (const { box: known } of all) {
    for (const box of boxes) {
      const sibling = (['x', 'y'] as const).some((direction) => {
        const ratio = length(box, other(direction)) / length(known, other(direction));
        return inLine(box, known, direction, sheet) && ratio > 0.4 && ratio < 2.5;
      });
      if (sibling && all.every((frame) => !collide(frame.box, box))) all.push({ box, drawn: true, insets: [] });
    }
  }
  return all;
}

/** A panel with no labels on an axis shares those of the nearest panel in its row or column. */
export function withSharedRulers(sheet: Sheet, frames: readonly Frame[]): Frame[] {
  const shared = (frame: Frame, direction: Direction): Ruler | undefined => {
    const lenders = frames.filter(
      (lender) =>
        lender[direction] && !isLoneWord(lender[direction]) && inLine(lender.box, frame.box, direction, sheet),
    );
    const lent = minBy(lenders, ({ box }) => gap(box, frame.box, other(direction)))?.[direction];
    return isLoneWord(frame[direction]) ? (lent ?? frame[direction]) : (frame[direction] ?? lent);
  };
  return frames.map((frame) => ({ ...frame, x: shared(frame, 'x'), y: shared(frame, 'y') }));
}

/** One word under a panel may be the heading of the next. */
function isLoneWord(ruler: Ruler | undefined): boolean {
  return ruler?.ticks.length === 1 && !tickValue(ruler.ticks[0]?.label ?? '');
}
