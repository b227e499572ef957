import type { Image } from '../types';
import type { Preprocessing } from './config';

export interface Patches {
  readonly rows: number;
  readonly columns: number;
  /** Row by row; within a patch, pixel by pixel. */
  readonly values: Float32Array;
}

/** PyTorch's antialiased bilinear filter: resizes the rows, and writes them as columns for a second pass. */
function resizeAndTranspose(pixels: ArrayLike<number>, width: number, length: number): Float32Array {
  const height = pixels.length / 3 / width;
  const [scale, result] = [width / length, new Float32Array(length * height * 3)];
  const reach = Math.max(scale, 1);
  for (let x = 0; x < length; x++) {
    const centre = (x + 0.5) * scale;
    const [first, end] = [Math.max(Math.round(centre - reach), 0), Math.min(Math.round(centre + reach), width)];
    const taps = Array.from({ length: end - first }, (_, tap) => 1 - Math.abs(first + tap + 0.5 - centre) / reach);
    const total = taps.reduce((sum, tap) => sum + tap);
    for (let y = 0; y < height; y++) {
      for (let channel = 0; channel < 3; channel++) {
        let sum = 0;
        for (let tap = 0; tap < taps.length; tap++) {
          sum += (taps[tap] ?? 0) * (pixels[(y * width + first + tap) * 3 + channel] ?? 0);
        }
        result[(x * height + y) * 3 + channel] = sum / total;
      }
    }
  }
  return result;
}

function moments(levels: Uint8Array): { mean: number; deviation: number } {
  let [sum, squares] = [0, 0];
  for (const level of levels) {
    sum += level;
    squares += level * level;
  }
  const mean = sum / levels.length;
  return { mean, deviation: Math.sqrt(Math.max(squares / levels.length - mean ** 2, 1 / levels.length)) };
}

/** Scales the image, at its own aspect, to as many patches as are allowed. It is normalised by its own contrast. */
export function imagePatches({ width, height, rgb }: Image, { maxPatches, patch }: Preprocessing): Patches {
  const scale = Math.sqrt(maxPatches * (patch.height / height) * (patch.width / width));
  const fitting = (count: number): number => Math.max(Math.min(Math.floor(count), maxPatches), 1);
  const [rows, columns] = [fitting((scale * height) / patch.height), fitting((scale * width) / patch.width)];
  const pixels = resizeAndTranspose(resizeAndTranspose(rgb, width, columns * patch.width), height, rows * patch.height);
  const { mean, deviation } = moments(rgb);
  const values = new Float32Array(pixels.length);
  const run = 3 * patch.width;
  for (let y = 0; y < rows * patch.height; y++) {
    for (let column = 0; column < columns; column++) {
      const place = (Math.floor(y / patch.height) * columns + column) * patch.height + (y % patch.height);
      const start = (y * columns + column) * run;
      values.set(pixels.subarray(start, start + run), place * run);
    }
  }
  return { rows, columns, values: values.map((level) => (level - mean) / deviation) };
}
