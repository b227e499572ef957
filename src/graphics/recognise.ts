import { bitmapScene } from './bitmap/scene';
import { bitmapTexts } from './bitmap/texts';
import { scaleText } from './bitmap/working-size';
import { areaOf, contains, overlaps } from './geometry';
import { isLegible } from './text/run';
import type { Mark, Pixels, Scene, SceneText } from './types';

/** The longer edge of the picture that OCR is given, in pixels. */
export const OCR_EDGE = 2000;
/** With this many numbers as text, a picture has its tick labels. */
const ENOUGH_NUMBERS = 3;
const BITMAP_SHARE = 0.35;
const FEWEST_GLYPHS = 8;
/** The largest outlined glyph, as a share of the picture's shorter side. */
const LARGEST_GLYPH = 0.1;

/** What only OCR can get from a picture: `all` of it when it is a bitmap, or its `texts` when they are outlines. */
export function leftToRecognise(scene: Scene): 'all' | 'texts' | null {
  const legible = scene.texts.filter(({ text }) => isLegible(text));
  if (legible.filter(({ text }) => /^\W?\d[\d\W]*$/.test(text)).length >= ENOUGH_NUMBERS) return null;
  const glyphs = scene.marks.filter((mark) => mayBeGlyph(mark, scene)).length;
  const letters = legible.reduce((sum, { text }) => sum + text.length, 0);
  if (scene.texts.length > 2 * legible.length || (glyphs >= FEWEST_GLYPHS && glyphs > letters)) return 'texts';
  const covered = scene.images.reduce((sum, box) => sum + areaOf(box), 0) / (scene.width * scene.height);
  return covered >= BITMAP_SHARE ? 'all' : null;
}

/** Completes a scene from its picture. What the file holds exactly is kept: its texts, and its marks if it has them. */
export async function recognise(scene: Scene, pixels: Pixels): Promise<Scene> {
  const scale = pixels.width / scene.width;
  const exact = scene.texts.filter(({ text }) => isLegible(text));
  if (leftToRecognise(scene) === 'all') {
    const measured = await bitmapScene(pixels);
    const known = exact.map((text) => scaleText(text, measured.width / scene.width));
    return { ...measured, texts: merged(known, measured.texts) };
  }
  const read = (await bitmapTexts(pixels)).map((text) => scaleText(text, 1 / scale));
  const isLetter = (mark: Mark): boolean => !mark.stroke && read.some((text) => holds(text, mark));
  return { ...scene, texts: merged(exact, read), marks: scene.marks.filter((mark) => !isLetter(mark)) };
}

/** A glyph is a small filled shape with more corners or curves than a marker has. */
function mayBeGlyph({ outlines, box, fill, stroke }: Mark, { width, height }: Scene): boolean {
  const points = outlines.reduce((sum, outline) => sum + outline.points.length, 0);
  const thickness = Math.min(box.right - box.left, box.bottom - box.top);
  return fill !== null && stroke === null && points > 34 && thickness < LARGEST_GLYPH * Math.min(width, height);
}

function holds({ box, size }: SceneText, mark: Mark): boolean {
  const margin = size / 5;
  return contains(
    { left: box.left - margin, top: box.top - margin, right: box.right + margin, bottom: box.bottom + margin },
    mark.box,
  );
}

function merged(exact: readonly SceneText[], read: readonly SceneText[]): SceneText[] {
  return [...exact, ...read.filter((text) => !exact.some(({ box }) => overlaps(box, text.box)))];
}
