import { areaOf } from './geometry';
import { outlinedLabels } from './text/outlined';
import { isLegible } from './text/run';
import type { Scene } from './types';

/** With this many numbers as text, a picture has its tick labels. */
const ENOUGH_NUMBERS = 3;
const BITMAP_SHARE = 0.35;
const FEWEST_OUTLINED_LABELS = 3;

/** What only OCR can read: a whole `bitmap`, text drawn as `outlines`, or `glyphs` that the file does not name. */
export function leftToRecognise(scene: Scene): 'bitmap' | 'outlines' | 'glyphs' | null {
  const legible = scene.texts.filter(({ text }) => isLegible(text));
  if (legible.filter(({ text }) => /^\W?\d[\d\W]*$/.test(text)).length >= ENOUGH_NUMBERS) return null;
  if (scene.texts.length > 2 * legible.length) return 'glyphs';
  const words = outlinedLabels(scene).filter(({ marks }) => marks.length > 1 || marks[0]?.outlines[2]);
  if (words.length >= FEWEST_OUTLINED_LABELS && words.length > legible.length) return 'outlines';
  const covered = scene.images.reduce((sum, box) => sum + areaOf(box), 0) / (scene.width * scene.height);
  return covered >= BITMAP_SHARE ? 'bitmap' : null;
}
