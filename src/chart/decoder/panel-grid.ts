import type { Box } from '../../graphics/types';
import { minBy, share } from '../lists';
import type { Frame } from './frames';
import { area, gap, length, other, overlapArea, sameBox, sameSpan, spans, type Direction } from './geometry';
import { isWhite } from './look';
import type { Ruler } from './ruler';
import type { Sheet } from './sheet';
import { directionOf } from './tick-labels';
import { anchorSets } from './tick-marks';
import { tickValue } from './tick-value';

const OVERLAP = 0.1;
/** The share of a neighbour's ticks at which a panel on the same scale has marks of its own. */
const MARKED_ALIKE = 0.75;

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

/** A panel with no labels on an axis shares those of the nearest panel in its row or column, if it is marked alike. */
export function withSharedRulers(sheet: Sheet, frames: readonly Frame[]): Frame[] {
  const shared = (frame: Frame, direction: Direction): Ruler | undefined => {
    const lenders = frames.filter(
      (lender) =>
        lender[direction] && !isLoneWord(lender[direction]) && inLine(lender.box, frame.box, direction, sheet),
    );
    const alike = lenders.filter((lender) => isMarkedLike(lender, frame, direction, sheet));
    const lent = minBy(alike, ({ box }) => gap(box, frame.box, other(direction)))?.[direction];
    return isLoneWord(frame[direction]) ? (lent ?? frame[direction]) : (frame[direction] ?? lent);
  };
  return frames.map((frame) => ({ ...frame, x: shared(frame, 'x'), y: shared(frame, 'y') }));
}

/** A panel that only hides its labels keeps the ticks or the grid of the shared axis. One on a scale of its own does not. */
function isMarkedLike(lender: Frame, { box }: Frame, direction: Direction, sheet: Sheet): boolean {
  const ruler = lender[direction];
  if (!ruler?.scale) return true;
  const side = direction === 'x' ? 'bottom' : 'left';
  const isInner = (position: number): boolean => spans(box, direction, position, -2 * sheet.slack);
  const marksOf = (frame: Box): number[] => (anchorSets(sheet, frame, side).at(-1) ?? []).filter(isInner);
  const marks = marksOf(box);
  const reach = ruler.anchored ? 2 * sheet.slack : sheet.em;
  const labelled = marksOf(lender.box).filter((mark) =>
    ruler.ticks.some(({ position }) => Math.abs(position - mark) <= reach),
  );
  const isMarked = labelled.length > 0 && (ruler.anchored || labelled.length >= ruler.ticks.length / 2);
  if (isMarked && marks.length > 0)
    return share(labelled, (tick) => marks.some((mark) => Math.abs(mark - tick) <= 2 * sheet.slack)) >= MARKED_ALIKE;
  const isTwin = Math.abs(area(box) / area(lender.box) - 1) < 0.02;
  return isTwin && (!isMarked || isFacet(box, lender.box, side, sheet));
}

/** Facets leave out the whole axis, or have only a border. An axis line without its neighbour's ticks has a scale of its own. */
function isFacet(box: Box, first: Box, side: 'left' | 'bottom', sheet: Sheet): boolean {
  const direction = directionOf(side);
  const hasAxisLine = (frame: Box): boolean =>
    sheet.rulesAt[other(direction)]
      .near(frame[side], 2 * sheet.slack)
      .some((rule) => sameSpan(rule.box, frame, direction, sheet.em));
  const hasBorder = sheet.shapes.some(
    (shape) => shape.form === 'rectangle' && !isWhite(shape.stroke) && sameBox(shape.box, box, 2 * sheet.slack),
  );
  return !hasAxisLine(box) && (hasAxisLine(first) || hasBorder);
}

/** One word under a panel may be the heading of the next. */
function isLoneWord(ruler: Ruler | undefined): boolean {
  return ruler?.ticks.length === 1 && !tickValue(ruler.ticks[0]?.label ?? '');
}
