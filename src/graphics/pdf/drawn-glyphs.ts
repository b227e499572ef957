import { inflateSync } from 'node:zlib';
import { angleOf, IDENTITY, scaleOf, transform, transformBox } from '../geometry';
import { boxOfOutlines } from '../pen';
import { characterNamed } from '../text/glyph-names';
import { DRAWN_FONT, UNKNOWN, type Run } from '../text/run';
import { matrixOf, OBJECT, outlinesOf, paintOf, type Setting } from './objects';
import type { Page } from './page';

/** Glyphs are drawn a thousand units to the em, so their forms are scaled far down. */
const UNITS_PER_EM = 1000;
const LARGEST_GLYPH_SCALE = 0.25;
const MAX_GLYPHS = 500;
const MAX_GLYPH_BYTES = 100_000;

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
    this.#characters ??= charactersByShape(plainSource(this.#page));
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

/** The file as text, saved afresh if its dictionaries are packed into object streams. */
function plainSource({ pdfium, bytes, document }: Page): string {
  if (!bytes.includes('/ObjStm')) return bytes.toString('latin1');
  const { api } = pdfium;
  const writer = api.PDFiumExt_OpenFileWriter();
  api.PDFiumExt_SaveAsCopy(document, writer);
  const length = api.PDFiumExt_GetFileWriterSize(writer);
  const address = pdfium.allocate(length + 1);
  api.PDFiumExt_GetFileWriterData(writer, address, length);
  const source = Buffer.from(pdfium.bytes(address, length)).toString('latin1');
  pdfium.free(address);
  api.PDFiumExt_CloseFileWriter(writer);
  return source;
}

function charactersByShape(source: string): Map<string, string> {
  const names = new Map<string, string>();
  for (const [, name = '', object = ''] of source.matchAll(
    /\/[A-Za-z][\w-]{2,80}-([A-Za-z][\w.]{0,40})\s+(\d+) 0 R/g,
  )) {
    if (names.size < MAX_GLYPHS) names.set(object, name);
  }
  const characters = new Map<string, string>();
  if (names.size === 0) return characters;
  for (const match of source.matchAll(/\s(\d{1,9}) 0 obj/g)) {
    const name = names.get(match[1] ?? '');
    if (!name) continue;
    const moves = streamIn(source.slice(match.index, match.index + MAX_GLYPH_BYTES)).matchAll(
      /(?<!\S)(\S+)\s+(\S+)\s+m\s/g,
    );
    const key = shapeKey([...moves].flatMap(([, x, y]) => [Number(x), Number(y)]));
    const character = characterNamed(name) ?? UNKNOWN;
    if (key) characters.set(key, (characters.get(key) ?? character) === character ? character : UNKNOWN);
  }
  return characters;
}

function streamIn(object: string): string {
  const [, dictionary = '', data = ''] = /^([^]*?)stream\r?\n([^]*?)endstream/.exec(object) ?? [];
  if (!dictionary.includes('/FlateDecode')) return data;
  try {
    return inflateSync(Buffer.from(data, 'latin1'), { maxOutputLength: MAX_GLYPH_BYTES }).toString('latin1');
  } catch {
    // The form then stays a mark.
    return '';
  }
}
