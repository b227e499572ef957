import type { Box, SceneText } from '../../graphics/types';
import { cluster, extent, groupBy, mean, median, minBy, sortBy, spread } from '../lists';
import { gap, length, middle, other, type Direction } from './geometry';
import { steps } from './scale';
import type { Sheet } from './sheet';
import { clearance, directionOf, isSlanted, type Side } from './tick-labels';

export interface Placing {
  /** One a label; undefined where it has no mark. */
  readonly positions: readonly (number | undefined)[];
  readonly anchored: boolean;
}

/** The positions of tick marks and of grid lines, a set for each style, so that minor ticks stay apart from major. */
export function anchorSets(sheet: Sheet, frame: Box, side: Side): number[][] {
  const direction = directionOf(side);
  const across = other(direction);
  const rules = sheet.rulesAt[direction].near(middle(frame, direction), length(frame, direction) / 2 + sheet.em / 4);
  const anchors = rules.filter(({ box }) => {
    const long = length(box, across);
    if (long > 1.5 * sheet.em) return -gap(box, frame, across) > 0.7 * length(frame, across);
    const outside = clearance(box, frame, side);
    return outside < 1.5 * sheet.em && outside > -long - sheet.em / 4;
  });
  const styles = groupBy(anchors, ({ stroke }) => `${stroke.colour} ${stroke.width.toFixed(2)}`);
  const sets = styles.flatMap((style) => cluster(style, ({ box }) => length(box, across), sheet.slack));
  return [...sortBy(sets, (set) => set.length), anchors].map((set) => set.map(({ box }) => middle(box, direction)));
}

/** A slanted label points at its tick with its middle or with its upper end. */
function labelPositions(run: readonly SceneText[], direction: Direction): number[][] {
  const middles = run.map(({ box }) => middle(box, direction));
  if (direction === 'y' || !run.some(isSlanted)) return [middles];
  const ends = run.map(({ box, angle, size }) => {
    const inset = (size * Math.abs(Math.sin((angle * Math.PI) / 180))) / 2;
    return Math.tan((angle * Math.PI) / 180) > 0 ? box.right - inset : box.left + inset;
  });
  const unevenness = (positions: number[]): number => Math.round((spread(steps(positions)) * 4) / (run[0]?.size ?? 1));
  return sortBy([ends, middles], unevenness);
}

/** The ways to place a run of labels on the axis, the likeliest first. */
export function placings(run: readonly SceneText[], anchors: readonly number[][], side: Side): Placing[] {
  const guesses = labelPositions(run, directionOf(side));
  const size = median(run.map((text) => text.size));
  const snapped = guesses.flatMap((guess) => {
    const reach = Math.min(size * (run.some(isSlanted) ? 1.2 : 0.6), 0.4 * (median(steps(guess)) || Infinity));
    return anchors.map((set) => {
      const positions = guess.map((at) => {
        const anchor = minBy(set, (position) => Math.abs(position - at));
        return anchor !== undefined && Math.abs(anchor - at) <= reach ? anchor : undefined;
      });
      const misses = positions.flatMap((position, index) =>
        position === undefined ? [] : Math.abs(position - (guess[index] ?? 0)),
      );
      return { positions, anchored: true, found: misses.length, miss: Math.round((mean(misses) / size) * 2) };
    });
  });
  const enough = snapped.filter(({ found }) => found >= Math.min(2, run.length) && found >= 0.6 * run.length);
  enough.sort((a, b) => b.found - a.found || a.miss - b.miss);
  return [...enough, ...guesses.map((positions) => ({ positions, anchored: false }))];
}

/** Whether the minor ticks between two labels crowd towards one of them. */
export function hasLogTicks(
  positions: readonly (number | undefined)[],
  marks: readonly number[],
  sheet: Sheet,
): boolean {
  const [from, to] = positions.filter((position) => position !== undefined);
  if (from === undefined || to === undefined) return false;
  const between = cluster(
    marks.filter((mark) => mark > from - sheet.slack && mark < to + sheet.slack),
    (mark) => mark,
    sheet.slack,
  );
  const gaps = steps(between.map(mean));
  const [narrowest, widest] = extent(gaps);
  return gaps.length >= 8 && widest > 3 * narrowest;
}
