import { scaling, transformBox } from '../geometry';
import { imageOf, pixelsOf } from '../raster';
import type { Pixels, SceneText } from '../types';

/** Time grows with the area, and a figure that is legible on a page is legible at this size. */
const MOST_PIXELS = 1_600_000;

export async function atWorkingSize(pixels: Pixels): Promise<Pixels> {
  const scale = Math.sqrt(MOST_PIXELS / (pixels.width * pixels.height));
  if (scale >= 1) return pixels;
  const [width, height] = [pixels.width, pixels.height].map((side) => Math.max(1, Math.round(side * scale)));
  // Lanczos would ring around every edge.
  return pixelsOf((await imageOf(pixels)).resize(width, height, { fit: 'fill', kernel: 'mitchell' }));
}

export function scaleText(text: SceneText, scale: number): SceneText {
  return { ...text, box: transformBox(scaling(scale), text.box), size: text.size * scale };
}
