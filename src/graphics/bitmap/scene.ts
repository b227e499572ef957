import type { Pixels, Scene } from '../types';
import { withoutHatching } from './hatching';
import { separateLayers } from './layers';
import { measureMarks } from './marks/measure';
import { readLabels } from './text/labels';
import { atWorkingSize } from './working-size';

/** The texts and marks of a bitmap, by OCR and by measuring. A large one is measured, and given, at a smaller size. */
export async function bitmapScene(pixels: Pixels): Promise<Scene> {
  const drawn = separateLayers(await atWorkingSize(pixels));
  const plain = withoutHatching(drawn);
  const layers = plain ? separateLayers(plain) : drawn;
  const lettering = await readLabels(layers);
  const { width, height } = layers;
  return {
    width,
    height,
    exact: false,
    texts: lettering.labels.map((label) => label.text),
    ...measureMarks(layers, lettering),
  };
}
