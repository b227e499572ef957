import type { Box, Point } from '../../graphics/types';
import { mean, minBy } from '../lists';
import { centre, distance, length } from './geometry';
import { isMarkerSized, type Shape } from './shapes';

export interface Marker {
  readonly shape: Shape;
  /** The point that it stands for. */
  readonly at: Point;
  /** Equal for markers of one outline, whatever their size. */
  readonly symbol: string;
}

export function markerOf(shape: Shape, em: number): Marker | undefined {
  if (shape.form === 'line' || !isMarkerSized(shape.box, em)) return undefined;
  const [width, height] = [length(shape.box, 'x'), length(shape.box, 'y')];
  const middle = centre(shape.box);
  if (shape.form === 'rectangle') {
    return Math.abs(width - height) <= 0.15 * width ? { shape, at: middle, symbol: 'square' } : undefined;
  }
  if (shape.curved || shape.points.length > 16)
    return { shape, at: middle, symbol: shape.struck ? 'struck circle' : 'circle' };
  const corners = shape.form === 'cross' ? shape.points : withoutRepeats(shape.points, width / 50);
  const centroid: Point = [mean(corners.map(([x]) => x)), mean(corners.map(([, y]) => y))];

  const lean = (axis: 0 | 1): number => Math.sign(Math.round(((centroid[axis] - middle[axis]) / width) * 8));
  const upright = corners.some(
    ([x, y]) => Math.abs(x - middle[0]) < width / 10 && Math.abs(y - middle[1]) > 0.3 * height,
  );
  const symbol = `${shape.form} ${corners.length} ${lean(0)} ${lean(1)} ${upright}`;
  return { shape, at: corners.length === 3 ? triangleAnchor(shape.box, centroid) : centroid, symbol };
}

/** Where a triangle stands for its point, as a share of its height from its base, goes with its proportions. */
const TRIANGLES = [
  { aspect: 1, anchor: 1 / 2 },
  { aspect: Math.sqrt(3) / 2, anchor: 1 / 3 },
  { aspect: 0.81, anchor: 0.25 / 0.81 },
] as const;

function triangleAnchor(box: Box, centroid: Point): Point {
  const [x, y] = centre(box);
  const sides = [length(box, 'x'), length(box, 'y')];
  const aspect = Math.min(...sides) / Math.max(...sides);
  const { anchor } = minBy(TRIANGLES, (triangle) => Math.abs(triangle.aspect - aspect)) ?? TRIANGLES[0];
  // The centroid lies a sixth of the height from the middle.
  const towardsBase = (1 / 2 - anchor) * 6;
  return [x + (centroid[0] - x) * towardsBase, y + (centroid[1] - y) * towardsBase];
}

function withoutRepeats(points: readonly Point[], tolerance: number): Point[] {
  return points.filter((point, index) => points.findIndex((seen) => distance(seen, point) <= tolerance) === index);
}
