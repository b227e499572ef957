import type { Point } from '../types';

/** The y of a left-to-right polyline at `x`; level beyond its ends. */
export function heightAt(points: readonly Point[], x: number): number {
  const next = points.findIndex((point) => point[0] >= x);
  const [before, after] = [points[next - 1], points.at(next)];
  if (!after || !before) return after?.[1] ?? NaN;
  return before[1] + ((after[1] - before[1]) * (x - before[0])) / (after[0] - before[0]);
}
