import type { Point } from '../../types';
import { middleOf, type Slice } from './trace';

interface Fit {
  readonly slope: number;
  readonly intercept: number;
}

/** The points between which a traced path runs straight. */
export function cornersOf(path: readonly Slice[], thickness: number, unit: number): Point[] {
  const points = path.map(middleOf);
  const turns = turnsOf(points, 0, points.length - 1, Math.max(1.1 * unit, 0.4 * thickness));
  // The stroke rounds each corner off, so a corner is placed where the straight stretches on its two sides meet.
  const trim = Math.ceil(thickness) + 1;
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

/** The y of a left-to-right polyline at `x`; level beyond its ends. */
export function heightAt(points: readonly Point[], x: number): number {
  const next = points.findIndex((point) => point[0] >= x);
  const [before, after] = [points[next - 1], points.at(next)];
  if (!after || !before) return after?.[1] ?? NaN;
  return before[1] + ((after[1] - before[1]) * (x - before[0])) / (after[0] - before[0]);
}
