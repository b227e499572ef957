import { resizeImage } from '../resize';
import type { Image } from '../types';
import type { VisionConfig } from './config';

type Tiling = Pick<VisionConfig, 'imageSize' | 'patchSize' | 'patchesPerSide'>;

/** The image as one square tile, scaled to [-1, 1], a row for each patch in the order channel, y, x. */
export function imagePatches(image: Image, { imageSize, patchSize, patchesPerSide }: Tiling): Float32Array {
  const { rgb } = resizeImage(image, imageSize, imageSize);
  const patches = new Float32Array(3 * (patchesPerSide * patchSize) ** 2);
  let next = 0;
  for (let patch = 0; patch < patchesPerSide ** 2; patch++) {
    const corner = (Math.floor(patch / patchesPerSide) * imageSize + (patch % patchesPerSide)) * patchSize;
    for (let channel = 0; channel < 3; channel++) {
      for (let y = 0; y < patchSize; y++) {
        for (let x = 0; x < patchSize; x++) {
          patches[next++] = (rgb[(corner + y * imageSize + x) * 3 + channel] ?? 0) / 127.5 - 1;
        }
      }
    }
  }
  return patches;
}
