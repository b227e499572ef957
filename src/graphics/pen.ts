import { boxAround, transform, type Matrix } from './geometry';
import type { Box, Colour, Outline, Point } from './types';

/** A curve becomes this many straight steps. */
export const CURVE_STEPS = 4;

/** Collects the segments of a path as flattened outlines, in the space that `matrix` leads to. */
export class Pen {
  readonly #matrix: Matrix;
  readonly #outlines: { points: Point[]; closed: boolean; curved: boolean }[] = [];
  /** Where the last segment ended, before the matrix. */
  #at: Point = [0, 0];

  constructor(matrix: Matrix) {
    this.#matrix = matrix;
  }

  /** Less those that are a move alone, which paint nothing. */
  get outlines(): Outline[] {
    return this.#outlines.filter((outline) => outline.points.length > 1);
  }

  moveTo(x: number, y: number): void {
    this.#at = [x, y];
    this.#outlines.push({ points: [transform(this.#matrix, x, y)], closed: false, curved: false });
  }

  lineTo(x: number, y: number): void {
    this.#at = [x, y];
    this.#open()?.points.push(transform(this.#matrix, x, y));
  }

  curveTo(first: Point, second: Point, last: Point): void {
    const outline = this.#open();
    const from = outline?.points.at(-1);
    if (!outline || !from) return;
    const a = transform(this.#matrix, ...first);
    const b = transform(this.#matrix, ...second);
    const to = transform(this.#matrix, ...last);
    for (let step = 1; step < CURVE_STEPS; step++) {
      const t = step / CURVE_STEPS;
      const s = 1 - t;
      const at = (i: 0 | 1): number => s * s * s * from[i] + 3 * s * t * (s * a[i] + t * b[i]) + t * t * t * to[i];
      outline.points.push([at(0), at(1)]);
    }
    outline.points.push(to);
    outline.curved = true;
    this.#at = last;
  }

  quadraticTo([x, y]: Point, last: Point): void {
    const towards = ([endX, endY]: Point): Point => [(endX + 2 * x) / 3, (endY + 2 * y) / 3];
    this.curveTo(towards(this.#at), towards(last), last);
  }

  /** A closed outline does not repeat its first point. */
  close(): void {
    const outline = this.#outlines.at(-1);
    const [first, last] = [outline?.points[0], outline?.points.at(-1)];
    if (!outline || !first || !last || outline.closed) return;
    outline.closed = true;
    if (outline.points.length > 2 && first[0] === last[0] && first[1] === last[1]) outline.points.pop();
  }

  /** Drawing on after a close begins a new outline at the same start. */
  #open(): { points: Point[]; curved: boolean } | undefined {
    const last = this.#outlines.at(-1);
    if (last?.closed) this.#outlines.push({ points: last.points.slice(0, 1), closed: false, curved: false });
    return this.#outlines.at(-1);
  }
}

export function boxOfOutlines(outlines: readonly Outline[]): Box {
  return boxAround(outlines.length === 1 ? (outlines[0]?.points ?? []) : outlines.flatMap((outline) => outline.points));
}

export function colourOf(red: number, green: number, blue: number): Colour {
  return `#${((1 << 24) | (red << 16) | (green << 8) | blue).toString(16).slice(1)}`;
}
