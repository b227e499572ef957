import { angleOf, IDENTITY, scaleOf, transform, transformBox } from '../geometry';
import { boxOfOutlines } from '../pen';
import { characterNamed } from '../text/glyph-names';
import { DRAWN_FONT, UNKNOWN, type Run } from '../text/run';
import { matrixOf, OBJECT, outlinesOf, paintOf, type Setting } from './objects';
import type { Page } from './page';
import { PdfSource } from './source';

/** Glyphs are drawn a thousand units to the em, so their forms are scaled far down. */
const UNITS_PER_EM = 1000;
const LARGEST_GLYPH_SCALE = 0.25;
const MAX_GLYPHS = 500;

/**
 * matplotlib draws each character beyond Latin-1 as a form with a name such as `F1-DejaVuSans-minus`.
 * PDFium hides those names, so they are read from the file and matched to the forms by their outlines.
 */
export class DrawnGlyphs {
  readonly #page: Page;
  #characters: Map<string, string> | undefined;

  constructor(page: Page) {
    this.#page = page;
  }

  /** The form as text, if it is a glyph. `setting` is that of the form's content. */
  runOf(form: number, setting: Setting, order: number): Run | null {
    const { pdfium } = this.#page;
    const { api } = pdfium;
    if (scaleOf(setting.matrix) > LARGEST_GLYPH_SCALE || api.FPDFFormObj_CountObjects(form) !== 1) return null;
    const path = api.FPDFFormObj_GetObject(form, 0);
    if (api.FPDFPageObj_GetType(path) !== OBJECT.path) return null;
    const outlines = outlinesOf(pdfium, path, IDENTITY);
    this.#characters ??= charactersByShape(new PdfSource(this.#page));
    const text = this.#characters.get(shapeKey(outlines.flatMap((outline) => outline.points.slice(0, 1).flat())));
    const paint = paintOf(pdfium, path, 'fill', setting);
    if (text === undefined || !paint) return null;
    const matrix = matrixOf(pdfium, path, setting);
    const [ink, scale] = [boxOfOutlines(outlines), scaleOf(matrix)];
    // The form has no advance width: take the two side bearings to be equal.
    const advance = Math.max(0, ink.left + ink.right) * scale;
    return {
      glyphs: [{ text, origin: transform(matrix, 0, 0), advance, box: transformBox(matrix, ink) }],
      angle: angleOf(matrix),
      size: scale * UNITS_PER_EM,
      font: DRAWN_FONT,
      colour: paint.colour,
      clip: setting.clip,
      order,
    };
  }
}

/** Where each outline starts tells the glyphs of one file apart. */
function shapeKey(starts: readonly number[]): string {
  return starts.map(Math.round).join(' ');
}

function charactersByShape(source: PdfSource): Map<string, string> {
  const characters = new Map<string, string>();
  for (const [name, object] of source.namedObjects()) {
    const glyph = /^[A-Za-z].*-([A-Za-z][\w.]*)$/.exec(name)?.[1];
    if (!glyph || characters.size >= MAX_GLYPHS) continue;
    const moves = source.stream(object).matchAll(/(?<!\S)(\S+)\s+(\S+)\s+m\s/g);
    const key = shapeKey([...moves].flatMap(([, x, y]) => [Number(x), Number(y)]));
    const character = characterNamed(glyph) ?? UNKNOWN;
    if (key) characters.set(key, (characters.get(key) ?? character) === character ? character : UNKNOWN);
  }
  return characters;
}
