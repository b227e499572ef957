import type { Point } from '../../types';
import { middleOf, type Slice } from './trace';

interface Fit {
  readonly slope: number;
  readonly intercept: number;
}

const LONG_STRETCH = 13;

/** The points between which a traced path runs straight. */
export function cornersOf(path: readonly Slice[], thickness: number, unit: number): Point[] {
  const points = path.map(middleOf);
  const turns = turnsOf(points, 0, points.length - 1, Math.max(1.1 * unit, 0.4 * thickness));
  // The stroke rounds each corner off, so a corner is placed where the straight stretches on its two sides meet.
  const trim = Math.ceil(thickness) + 1;
  const straight = straightStretches(points, turns, trim, unit);
  if (straight) return straight;
  const fits = turns
    .slice(1)
    .map((end, index) => fitLine(points.slice((turns[index] ?? 0) + trim, Math.max(0, end - trim + 1))));
  return turns.map((turn, index): Point => {
    const point = points[turn] ?? [0, 0];
    const [before, after] = [fits[index - 1], fits[index]];
    const only = index === 0 ? after : index === turns.length - 1 ? before : undefined;
    if (only) {
      const x = point[0] + ((index === 0 ? 1 : -1) * thickness) / 2;
      return [x, only.intercept + only.slope * x];
    }
    if (!before || !after) return point;
    const x = (after.intercept - before.intercept) / (before.slope - after.slope);
    return Math.abs(x - point[0]) <= 2 * trim ? [x, before.intercept + before.slope * x] : point;
  });
}

/** Whether most of a path lies on one straight line, or on two where it changes over at their crossing. */
export function isMostlyStraight(path: readonly Slice[], unit: number): boolean {
  const points = path.map(middleOf);
  const fifth = Math.ceil(points.length / 5);
  const fits = [0, 1, 2, 3, 4].flatMap((part) => fitLine(points.slice(part * fifth, (part + 1) * fifth)) ?? []);
  const on = fits
    .map(({ slope, intercept }) => points.filter(([x, y]) => Math.abs(intercept + slope * x - y) <= 2.5 * unit))
    .sort((a, b) => b.length - a.length);
  return on.some((other) => new Set([...(on[0] ?? []), ...other]).size > 0.75 * points.length);
}

/** The corners of a path that is mostly long straight stretches, less the kinks where something crosses it. */
function straightStretches(
  points: readonly Point[],
  turns: readonly number[],
  trim: number,
  unit: number,
): Point[] | undefined {
  const stretches = turns.slice(1).flatMap((end, index) => {
    const own = points.slice(turns[index], end + 1);
    const fit = fitLine(own.slice(trim, -trim));
    const [from = 0, to = 0] = [own[0]?.[0], own.at(-1)?.[0]];
    return fit && to - from >= LONG_STRETCH * unit ? { ...fit, from, to } : [];
  });
  const [first = 0, last = 0] = [points[0]?.[0], points.at(-1)?.[0]];
  if (stretches.reduce((sum, { from, to }) => sum + to - from, 0) < 0.7 * (last - first)) return undefined;
  const on = (fit: Fit, x: number): Point => [x, fit.intercept + fit.slope * x];
  const turnsBetween = (from: number, to: number): Point[] =>
    turns.flatMap((turn) => points.slice(turn, turn + 1)).filter(([x]) => x >= from && x <= to);
  const isNear = (fit: Fit, [x, y]: Point): boolean =>
    Math.abs(on(fit, x)[1] - y) <= 2 * unit * Math.hypot(1, fit.slope);
  const isShort = (from: number, to: number): boolean => to - from < LONG_STRETCH * unit;
  return stretches.flatMap((stretch, index): Point[] => {
    const [before, isLast] = [stretches[index - 1], index === stretches.length - 1];
    const end = !isLast
      ? []
      : isShort(stretch.to, last)
        ? [on(stretch, last - trim / 3)]
        : turnsBetween(stretch.to, last);
    if (!before)
      return [
        ...(isShort(first, stretch.from) ? [on(stretch, first + trim / 3)] : turnsBetween(first, stretch.from)),
        ...end,
      ];
    if (
      isNear(before, on(stretch, stretch.from)) &&
      isNear(before, on(stretch, stretch.to)) &&
      isShort(before.to, stretch.from)
    )
      return end;
    const x = (stretch.intercept - before.intercept) / (before.slope - stretch.slope);
    const meet =
      x > before.to - 2 * trim && x < stretch.from + 2 * trim && stretch.from - before.to < 1.5 * LONG_STRETCH * unit;
    return [...(meet ? [on(before, x)] : turnsBetween(before.to, stretch.from)), ...end];
  });
}

/** Ramer, Douglas and Peucker's simplification, as indices. */
function turnsOf(points: readonly Point[], first: number, last: number, tolerance: number): number[] {
  const [[x, y], [endX, endY]] = [points[first] ?? [0, 0], points[last] ?? [0, 0]];
  let [furthest, most] = [first, tolerance * Math.hypot(endX - x, endY - y)];
  for (let index = first + 1; index < last; index++) {
    const [atX, atY] = points[index] ?? [x, y];
    const off = Math.abs((atX - x) * (endY - y) - (atY - y) * (endX - x));
    if (off > most) [furthest, most] = [index, off];
  }
  if (furthest === first) return [first, last];
  return [...turnsOf(points, first, furthest, tolerance), ...turnsOf(points, furthest, last, tolerance).slice(1)];
}

function fitLine(points: readonly Point[]): Fit | undefined {
  if (points.length < 4) return undefined;
  const mean = (of: (point: Point) => number): number =>
    points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [meanX, meanY] = [mean(([x]) => x), mean(([, y]) => y)];
  const slope = mean(([x, y]) => (x - meanX) * (y - meanY)) / mean(([x]) => (x - meanX) ** 2);
  return { slope, intercept: meanY - slope * meanX };
}
