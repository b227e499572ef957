import type { Box, Point } from '../../graphics/types';

export { areaOf as area, boxAround as boundsOf, centreOf as centre, unionOf as union } from '../../graphics/geometry';

/** The direction in which an axis runs. */
export type Direction = 'x' | 'y';

export function other(direction: Direction): Direction {
  return direction === 'x' ? 'y' : 'x';
}

export function low(box: Box, direction: Direction): number {
  return direction === 'x' ? box.left : box.top;
}

export function high(box: Box, direction: Direction): number {
  return direction === 'x' ? box.right : box.bottom;
}

export function middle(box: Box, direction: Direction): number {
  return (low(box, direction) + high(box, direction)) / 2;
}

export function length(box: Box, direction: Direction): number {
  return high(box, direction) - low(box, direction);
}

export function along(point: Point, direction: Direction): number {
  return direction === 'x' ? point[0] : point[1];
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function spans(box: Box, direction: Direction, position: number, margin = 0): boolean {
  return position >= low(box, direction) - margin && position <= high(box, direction) + margin;
}

export function holds(box: Box, point: Point, margin = 0): boolean {
  return spans(box, 'x', point[0], margin) && spans(box, 'y', point[1], margin);
}

export function encloses(outer: Box, inner: Box, margin = 0): boolean {
  return holds(outer, [inner.left, inner.top], margin) && holds(outer, [inner.right, inner.bottom], margin);
}

/** The clear space between two boxes in one direction; negative where they overlap. */
export function gap(a: Box, b: Box, direction: Direction): number {
  return Math.max(low(a, direction), low(b, direction)) - Math.min(high(a, direction), high(b, direction));
}

export function overlapArea(a: Box, b: Box): number {
  return Math.max(0, -gap(a, b, 'x')) * Math.max(0, -gap(a, b, 'y'));
}

export function distanceToBox(point: Point, box: Box): number {
  const [x, y] = point;
  return Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
}

export function sameSpan(a: Box, b: Box, direction: Direction, tolerance: number): boolean {
  return (
    Math.abs(low(a, direction) - low(b, direction)) <= tolerance &&
    Math.abs(high(a, direction) - high(b, direction)) <= tolerance
  );
}

export function sameBox(a: Box, b: Box, tolerance: number): boolean {
  return sameSpan(a, b, 'x', tolerance) && sameSpan(a, b, 'y', tolerance);
}

/** Items kept in order of one coordinate, so that a search costs what it finds. */
export class Sweep<T> {
  readonly #entries: { item: T; position: number }[];

  constructor(items: readonly T[], positionOf: (item: T) => number) {
    this.#entries = items.map((item) => ({ item, position: positionOf(item) })).sort((a, b) => a.position - b.position);
  }

  near(position: number, reach: number): T[] {
    const found = this.#entries.slice(this.#countBelow(position - reach), this.#countBelow(position + reach + 1e-9));
    return found.map((entry) => entry.item);
  }

  #countBelow(position: number): number {
    let [from, to] = [0, this.#entries.length];
    while (from < to) {
      const mid = (from + to) >> 1;
      if ((this.#entries[mid]?.position ?? Infinity) < position) from = mid + 1;
      else to = mid;
    }
    return from;
  }
}
