import type { Pixels, SceneText } from '../types';
import { separateLayers } from './layers';
import { readLabels } from './text/labels';
import { atWorkingSize, scaleText } from './working-size';

/** The texts of a picture by OCR, without its marks. */
export async function bitmapTexts(pixels: Pixels): Promise<SceneText[]> {
  const picture = await atWorkingSize(pixels);
  const { labels } = await readLabels(separateLayers(picture));
  return labels.map((label) => scaleText(label.text, pixels.width / picture.width));
}
