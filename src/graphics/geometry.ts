import type { Box, Point } from './types';

/** As in PDF and SVG: x' = ax + cy + e, y' = bx + dy + f. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export function transform([a, b, c, d, e, f]: Matrix, x: number, y: number): Point {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** The matrix that applies `inner`, then `outer`. */
export function compose(outer: Matrix, inner: Matrix): Matrix {
  const [a, b, c, d] = outer;
  return [
    a * inner[0] + c * inner[1],
    b * inner[0] + d * inner[1],
    a * inner[2] + c * inner[3],
    b * inner[2] + d * inner[3],
    ...transform(outer, inner[4], inner[5]),
  ];
}

export function translation(x: number, y: number): Matrix {
  return [1, 0, 0, 1, x, y];
}

export function scaling(x: number, y: number = x): Matrix {
  return [x, 0, 0, y, 0, 0];
}

/** Anticlockwise, where y grows downwards. */
export function rotation(degrees: number): Matrix {
  const radians = (degrees * Math.PI) / 180;
  // Rounding keeps quarter turns exact.
  const cos = Math.round(Math.cos(radians) * 1e12) / 1e12;
  const sin = Math.round(Math.sin(radians) * 1e12) / 1e12;
  return [cos, -sin, sin, cos, 0, 0];
}

/** The factor by which lengths grow, on average over all directions. */
export function scaleOf([a, b, c, d]: Matrix): number {
  return Math.sqrt(Math.abs(a * d - b * c));
}

/** The direction of the matrix's x axis: whole degrees, anticlockwise, above -180 and up to 180. */
export function angleOf([a, b]: Matrix): number {
  const degrees = Math.round((Math.atan2(-b, a) * 180) / Math.PI);
  return degrees === -180 ? 180 : degrees || 0;
}

export function boxAround(points: Iterable<Point>): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

export function cornersOf({ left, top, right, bottom }: Box): Point[] {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

export function centreOf(box: Box): Point {
  return [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
}

export function transformBox(matrix: Matrix, box: Box): Box {
  return boxAround(cornersOf(box).map(([x, y]) => transform(matrix, x, y)));
}

export function unionOf(boxes: readonly Box[]): Box {
  return boxAround(boxes.flatMap(cornersOf));
}

/** Narrows a clip, null being no clip. Boxes that do not meet give an inside-out box, which overlaps nothing. */
export function narrowClip(clip: Box | null, box: Box | null): Box | null {
  if (!clip || !box) return clip ?? box;
  return {
    left: Math.max(clip.left, box.left),
    top: Math.max(clip.top, box.top),
    right: Math.min(clip.right, box.right),
    bottom: Math.min(clip.bottom, box.bottom),
  };
}

export function overlaps(a: Box, b: Box, margin = 0): boolean {
  return (
    Math.max(a.left, b.left) <= Math.min(a.right, b.right) + margin &&
    Math.max(a.top, b.top) <= Math.min(a.bottom, b.bottom) + margin
  );
}

export function contains(outer: Box, inner: Box): boolean {
  return (
    outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right && outer.bottom >= inner.bottom
  );
}

export function areaOf(box: Box): number {
  return Math.max(0, box.right - box.left) * Math.max(0, box.bottom - box.top);
}
