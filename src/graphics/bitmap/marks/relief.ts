import { areaOf } from '../../geometry';
import type { Point } from '../../types';
import { grow, type Patch, widthOf } from '../patches';

/** A patch with its small holes filled, and for each cell the distance to its outside. */
export class Relief {
  readonly depths: Float32Array;
  readonly holes: Uint8Array;
  readonly #frame;
  readonly #stride: number;

  constructor({ pixels, box }: Patch, width: number, largestHole: number) {
    this.#frame = grow(box, 1);
    this.#stride = widthOf(this.#frame);
    this.depths = new Float32Array(areaOf(this.#frame));
    this.holes = new Uint8Array(this.depths.length);
    for (const pixel of pixels) this.depths[this.cellAt([pixel % width, pixel / width])] = Infinity;
    this.#fillHoles(largestHole);
    this.#measureDepths();
  }

  cellAt([x, y]: Point): number {
    const column = Math.floor(x) - this.#frame.left;
    return column < 0 || column >= this.#stride ? -1 : (Math.floor(y) - this.#frame.top) * this.#stride + column;
  }

  pointOf(cell: number): Point {
    return [this.#frame.left + (cell % this.#stride) + 0.5, this.#frame.top + Math.floor(cell / this.#stride) + 0.5];
  }

  depthAt(point: Point): number {
    return this.depths[this.cellAt(point)] ?? 0;
  }

  /** The cells along the middle of strokes and at the middle of blobs, deepest first. */
  ridge(): number[] {
    const { depths } = this;
    const cells: number[] = [];
    depths.forEach((depth, cell) => {
      if (
        depth > 0 &&
        [1, this.#stride].every((step) => depth + 0.3 >= Math.max(depths[cell - step] ?? 0, depths[cell + step] ?? 0))
      )
        cells.push(cell);
    });
    return cells.sort((a, b) => (depths[b] ?? 0) - (depths[a] ?? 0));
  }

  #fillHoles(largestHole: number): void {
    const seen = new Uint8Array(this.depths.length);
    const steps = [1, -1, this.#stride, -this.#stride];
    for (let seed = 0; seed < seen.length; seed++) {
      if (seen[seed] || this.depths[seed] !== 0) continue;
      const cells = [seed];
      seen[seed] = 1;
      for (const cell of cells) {
        for (const step of steps) {
          if (seen[cell + step] !== 0 || this.depths[cell + step] !== 0) continue;
          seen[cell + step] = 1;
          cells.push(cell + step);
        }
      }
      if (seed === 0 || cells.length > largestHole ** 2) continue;
      for (const cell of cells) [this.depths[cell], this.holes[cell]] = [Infinity, 1];
    }
  }

  #measureDepths(): void {
    const { depths } = this;
    const relax = (cell: number, back: number): void => {
      if (!depths[cell]) return;
      const row = cell + back * this.#stride;
      const straight = Math.min(depths[cell + back] ?? 0, depths[row] ?? 0) + 1;
      depths[cell] = Math.min(
        depths[cell] ?? 0,
        straight,
        Math.min(depths[row - 1] ?? 0, depths[row + 1] ?? 0) + Math.SQRT2,
      );
    };
    for (let cell = 0; cell < depths.length; cell++) relax(cell, -1);
    for (let cell = depths.length - 1; cell >= 0; cell--) relax(cell, 1);
  }
}
