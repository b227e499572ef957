import type { Image } from './types';

const LOBES = 3;
const PRECISION_BITS = 22;

/** Gives the same bytes as Pillow's Lanczos filter, which made the pictures that the model was trained on. */
export function resizeImage(image: Image, width: number, height: number): Image {
  if (image.width === width && image.height === height) return image;
  return resizeAndTranspose(resizeAndTranspose(image, width), height);
}

function lanczos(x: number): number {
  if (x === 0) return 1;
  const angle = Math.PI * x;
  return Math.abs(x) < LOBES ? (LOBES * Math.sin(angle) * Math.sin(angle / LOBES)) / angle ** 2 : 0;
}

function tapsAt(position: number, scale: number, length: number): { first: number; taps: Int32Array } {
  const [centre, stretch] = [(position + 0.5) * scale, Math.max(scale, 1)];
  const first = Math.max(Math.round(centre - LOBES * stretch), 0);
  const end = Math.min(Math.round(centre + LOBES * stretch), length);
  const weights = Array.from({ length: end - first }, (_, tap) => lanczos((first + tap + 0.5 - centre) / stretch));
  const total = weights.reduce((sum, weight) => sum + weight);
  return { first, taps: Int32Array.from(weights, (weight) => Math.round((weight / total) * 2 ** PRECISION_BITS)) };
}

/** Resizes the rows and writes them as columns, so that a second pass does the other direction. */
function resizeAndTranspose({ width, height, rgb }: Image, length: number): Image {
  const result = new Uint8ClampedArray(length * height * 3);
  const half = 2 ** (PRECISION_BITS - 1);
  for (let x = 0; x < length; x++) {
    const { first, taps } = tapsAt(x, width / length, width);
    for (let y = 0; y < height; y++) {
      let red = half;
      let green = half;
      let blue = half;
      for (let tap = 0, source = (y * width + first) * 3; tap < taps.length; tap++, source += 3) {
        const weight = taps[tap] ?? 0;
        red = (red + Math.imul(weight, rgb[source] ?? 0)) | 0;
        green = (green + Math.imul(weight, rgb[source + 1] ?? 0)) | 0;
        blue = (blue + Math.imul(weight, rgb[source + 2] ?? 0)) | 0;
      }
      const target = (x * height + y) * 3;
      result[target] = red >> PRECISION_BITS;
      result[target + 1] = green >> PRECISION_BITS;
      result[target + 2] = blue >> PRECISION_BITS;
    }
  }
  return { width: height, height: length, rgb: new Uint8Array(result.buffer) };
}
