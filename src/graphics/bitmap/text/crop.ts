import { groundAt, type Layers } from '../layers';
import { heightOf, widthOf } from '../patches';
import { rgbAt, unmix } from '../rgb';
import { inkColour } from './glyphs';
import type { Line } from './lines';

/** Rows of 8-bit grey, dark on white. */
export interface Crop {
  readonly width: number;
  readonly height: number;
  readonly grey: Uint8Array;
}

/** Tesseract scales each line to this height, so a crop of just this height is resampled only once. */
const CROP_HEIGHT = 36;
const MARGIN = 6;

export interface CropStyle {
  /** The height of the text in the crop. */
  readonly textHeight: number;
  /** Widens the text, which helps with narrow digits. */
  readonly stretch: number;
  readonly upsideDown?: boolean;
}

/** A line alone, turned level, enlarged, and dark on white whatever its colours. */
export function cropLine(line: Line, layers: Layers, { textHeight, stretch, upsideDown }: CropStyle): Crop {
  const coverage = coverageOf(line, layers);
  const scale = textHeight / heightOf(line.box);
  const width = Math.ceil(widthOf(line.box) * scale * stretch) + 2 * MARGIN;
  const [cos, sin] = [Math.cos((line.angle * Math.PI) / 180), Math.sin((line.angle * Math.PI) / 180)];
  const grey = new Uint8Array(width * CROP_HEIGHT);
  for (let row = 0; row < CROP_HEIGHT; row++) {
    const down = (line.box.top + line.box.bottom) / 2 + (row + 0.5 - CROP_HEIGHT / 2) / scale;
    for (let column = 0; column < width; column++) {
      const along = line.box.left + (column + 0.5 - MARGIN) / (scale * stretch);
      const ink = sample(coverage, along * cos + down * sin - 0.5, down * cos - along * sin - 0.5);
      grey[row * width + column] = 255 * (1 - Math.min(1, Math.max(0, ink)));
    }
  }
  return { width, height: CROP_HEIGHT, grey: upsideDown ? grey.reverse() : grey };
}

type Coverage = (x: number, y: number) => number;

/** How much ink each pixel holds, counting only the line's own glyphs and their soft edges. */
function coverageOf(line: Line, layers: Layers): Coverage {
  const pixels = line.letters.flatMap((letter) => letter.glyph.pixels);
  const ink = inkColour(pixels, layers);
  const [left, top] = [
    Math.min(...line.letters.map(({ glyph }) => glyph.box.left)) - 1,
    Math.min(...line.letters.map(({ glyph }) => glyph.box.top)) - 1,
  ];
  const columns = Math.max(...line.letters.map(({ glyph }) => glyph.box.right)) + 1 - left;
  const rows = Math.max(...line.letters.map(({ glyph }) => glyph.box.bottom)) + 1 - top;
  const cells = new Float32Array(columns * rows);
  for (const pixel of pixels) {
    const ground = groundAt(layers, pixel);
    const cell = (Math.floor(pixel / layers.width) - top) * columns + (pixel % layers.width) - left;
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        const near = pixel + dy * layers.width + dx;
        if (!layers.contrast[near] || cells[cell + dy * columns + dx]) continue;
        cells[cell + dy * columns + dx] = Math.max(0, unmix(rgbAt(layers.rgb, near), ground, ink).coverage);
      }
    }
  }
  return (x, y) =>
    x < left || x >= left + columns || y < top || y >= top + rows ? 0 : (cells[(y - top) * columns + x - left] ?? 0);
}

/** Catmull-Rom interpolation. */
function sample(coverage: Coverage, x: number, y: number): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const across = (at: number): number =>
    cubic(
      coverage(column - 1, at),
      coverage(column, at),
      coverage(column + 1, at),
      coverage(column + 2, at),
      x - column,
    );
  return cubic(across(row - 1), across(row), across(row + 1), across(row + 2), y - row);
}

function cubic(a: number, b: number, c: number, d: number, t: number): number {
  return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}
