import type { Pixels, Scene } from '../types';
import { bitmapTexts } from './texts';

/** The texts and marks of a bitmap, by OCR and by measuring. */
export async function bitmapScene(pixels: Pixels): Promise<Scene> {
  return {
    width: pixels.width,
    height: pixels.height,
    exact: false,
    texts: await bitmapTexts(pixels),
    marks: [],
    images: [],
  };
}
