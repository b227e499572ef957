import type { Box } from '../../types';
import type { Layers } from '../layers';
import { differenceAt, type Rgb, WHITE } from '../rgb';

/** The ink of a picture that is not yet explained. Each step of measuring rubs out what it has found. */
export class Sheet {
  /** For each pixel, its contrast to the page, panel or bar under it; 0 once rubbed out. */
  readonly ink: Uint8Array;
  /** 1 where something was rubbed out, which may have hidden what lies under it. */
  readonly covered: Uint8Array;
  readonly page: Rgb;
  readonly #grounds: Rgb[] = [];
  readonly #groundAt: Uint16Array;

  constructor(readonly layers: Layers) {
    const { width, height } = layers;
    this.ink = new Uint8Array(width * height);
    this.covered = new Uint8Array(width * height);
    this.#groundAt = new Uint16Array(width * height);
    this.page = pageColour(layers);
    this.layGround({ left: 0, top: 0, right: width, bottom: height }, this.page);
  }

  pixelAt(x: number, y: number): number {
    return x < 0 || x >= this.layers.width ? -1 : Math.floor(y) * this.layers.width + Math.floor(x);
  }

  groundAt(pixel: number): Rgb {
    return this.#grounds[this.#groundAt[pixel] ?? 0] ?? this.page;
  }

  /** From now on, ink inside the box is what differs from `colour`. */
  layGround(box: Box, colour: Rgb): void {
    const index = this.#grounds.push(colour) - 1;
    this.forEach(box, (pixel) => {
      this.#groundAt[pixel] = index;
      if (!this.covered[pixel]) this.ink[pixel] = differenceAt(this.layers.rgb, pixel, colour);
    });
  }

  /** Rubs out pixels and their soft edges. */
  rubOut(pixels: readonly number[], margin = 1): void {
    const { width } = this.layers;
    for (const pixel of pixels) {
      for (let row = pixel - margin * width; row <= pixel + margin * width; row += width) {
        for (let near = row - margin; near <= row + margin; near++) this.#rub(near);
      }
    }
  }

  rubOutBox(box: Box, only: (pixel: number) => boolean = () => true): void {
    this.forEach(box, (pixel) => {
      if (only(pixel)) this.#rub(pixel);
    });
  }

  forEach(box: Box, visit: (pixel: number) => void): void {
    const { width, height } = this.layers;
    const [left, right] = [Math.max(0, Math.round(box.left)), Math.min(width, Math.round(box.right))];
    for (let y = Math.max(0, Math.round(box.top)); y < Math.min(height, Math.round(box.bottom)); y++) {
      for (let x = left; x < right; x++) visit(y * width + x);
    }
  }

  pixelsIn(box: Box): number[] {
    const pixels: number[] = [];
    this.forEach(box, (pixel) => pixels.push(pixel));
    return pixels;
  }

  /** The share of a box's pixels that pass a test. */
  share(box: Box, test: (pixel: number) => boolean): number {
    let [passed, all] = [0, 0];
    this.forEach(box, (pixel) => {
      passed += Number(test(pixel));
      all++;
    });
    return passed / Math.max(1, all);
  }

  #rub(pixel: number): void {
    this.ink[pixel] = 0;
    this.covered[pixel] = 1;
  }
}

/** The colour of the field that takes up most of the picture's rim. */
function pageColour({ width, height, fields, fieldAt }: Layers): Rgb {
  const votes = new Int32Array(fields.length);
  const vote = (x: number, y: number): void => {
    const field = fieldAt[y * width + x] ?? 0;
    votes[field] = (votes[field] ?? 0) + 1;
  };
  for (let x = 0; x < width; x++) for (const y of [0, height - 1]) vote(x, y);
  for (let y = 0; y < height; y++) for (const x of [0, width - 1]) vote(x, y);
  return fields[votes.indexOf(votes.reduce((a, b) => Math.max(a, b), 0))]?.colour ?? WHITE;
}
