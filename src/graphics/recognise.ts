import { bitmapScene } from './bitmap/scene';
import { bitmapTexts } from './bitmap/texts';
import { scaleText } from './bitmap/working-size';
import { overlaps } from './geometry';
import type { Picture } from './picture';
import { readOutlines } from './read-outlines';
import { outlinedLabels } from './text/outlined';
import { isLegible } from './text/run';
import type { Scene, SceneText } from './types';
import { leftToRecognise } from './unread';

/** The longer edge of the picture that OCR is given, in pixels. */
const OCR_EDGE = 2000;

/** Completes a picture's scene by OCR. What the file holds exactly is kept: its texts, and its marks if it has them. */
export async function recognise(scene: Scene, picture: Picture): Promise<Scene> {
  const left = leftToRecognise(scene);
  const exact = scene.texts.filter(({ text }) => isLegible(text));
  if (left === 'outlines') {
    const labels = outlinedLabels(scene);
    const read = await readOutlines(labels);
    // A lone shape that reads as nothing may be a marker, such as a star.
    const letters = new Set(
      labels.filter((label) => read.has(label) || label.marks.length > 1).flatMap(({ marks }) => marks),
    );
    return {
      ...scene,
      texts: merged(exact, [...read.values()]),
      marks: scene.marks.filter((mark) => !letters.has(mark)),
    };
  }
  const pixels = await picture.render(OCR_EDGE);
  if (left === 'glyphs') {
    const read = (await bitmapTexts(pixels)).map((text) => scaleText(text, scene.width / pixels.width));
    const isPainted = ({ box }: SceneText): boolean => scene.texts.some((text) => overlaps(text.box, box));
    return { ...scene, texts: merged(exact, read.filter(isPainted)) };
  }
  const measured = await bitmapScene(pixels);
  const known = exact.map((text) => scaleText(text, measured.width / scene.width));
  return { ...measured, texts: merged(known, measured.texts) };
}

function merged(exact: readonly SceneText[], read: readonly SceneText[]): SceneText[] {
  return [...exact, ...read.filter((text) => !exact.some(({ box }) => overlaps(box, text.box)))];
}
