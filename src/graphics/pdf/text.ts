import { angleOf, centreOf, compose, transform, transformBox, type Matrix } from '../geometry';
import { alongAndUp, type Glyph, type Run } from '../text/run';
import { decodeCharacter } from './encodings';
import { clipOf, paintOf, returnedMatrix, type Setting } from './objects';
import type { Page } from './page';
import type { Pdfium } from './pdfium';

const RENDER_MODE = { stroke: 1, invisible: 3, clipOnly: 7 };

type Lettering = Pick<Run, 'angle' | 'size' | 'font'> & { readonly glyphs: Glyph[] };

/** The characters of a page, by the text object that paints them. */
export class PageText {
  readonly #pdfium: Pdfium;
  readonly #letterings = new Map<number, Lettering>();

  constructor({ pdfium, handle, matrix }: Page) {
    this.#pdfium = pdfium;
    const { api } = pdfium;
    const text = api.FPDFText_LoadPage(handle);
    const count = api.FPDFText_CountChars(text);
    for (let index = 0; index < count; index++) {
      const object = api.FPDFText_IsGenerated(text, index) ? 0 : api.FPDFText_GetTextObject(text, index);
      if (!object) continue;
      const lettering = this.#letterings.get(object) ?? letteringAt(pdfium, text, index, object, matrix);
      this.#letterings.set(object, lettering);
      lettering.glyphs.push(glyphAt(pdfium, text, index, lettering, matrix));
    }
    api.FPDFText_ClosePage(text);
  }

  /** Null when the object paints nothing. */
  runOf(object: number, setting: Setting, order: number): Run | null {
    const pdfium = this.#pdfium;
    const lettering = this.#letterings.get(object);
    const mode = pdfium.api.FPDFTextObj_GetTextRenderMode(object);
    if (!lettering?.size || mode === RENDER_MODE.invisible || mode === RENDER_MODE.clipOnly) return null;
    const stroked = mode === RENDER_MODE.stroke;
    const paint = paintOf(pdfium, object, stroked ? 'stroke' : 'fill', setting);
    if (!paint) return null;
    // R's open circle is its filled one, stroked.
    const glyphs = lettering.glyphs.map((glyph) => (stroked && glyph.text === '●' ? { ...glyph, text: '○' } : glyph));
    return { ...lettering, glyphs, colour: paint.colour, clip: clipOf(pdfium, object, setting), order };
  }
}

function letteringAt(pdfium: Pdfium, text: number, index: number, object: number, page: Matrix): Lettering {
  const { api, out } = pdfium;
  api.FPDFText_GetMatrix(text, index, out);
  const matrix = compose(page, returnedMatrix(pdfium));
  const height = Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]) / Math.hypot(matrix[0], matrix[1]);
  const font = api.FPDFTextObj_GetFont(object);
  return {
    glyphs: [],
    angle: angleOf(matrix),
    size: Math.abs(api.FPDFText_GetFontSize(text, index)) * height,
    font: pdfium.string((buffer, capacity) => api.FPDFFont_GetBaseFontName(font, buffer, capacity)) || `#${font}`,
  };
}

function glyphAt(pdfium: Pdfium, text: number, index: number, { angle, font }: Lettering, page: Matrix): Glyph {
  const { api, out } = pdfium;
  api.FPDFText_GetCharOrigin(text, index, out, out + 8);
  const origin = transform(page, pdfium.double(0), pdfium.double(1));
  api.FPDFText_GetCharBox(text, index, out, out + 8, out + 16, out + 24);
  const ink = { left: pdfium.double(0), right: pdfium.double(1), bottom: pdfium.double(2), top: pdfium.double(3) };
  api.FPDFText_GetLooseCharBox(text, index, out);
  const cell = { left: pdfium.float(0), top: pdfium.float(1), right: pdfium.float(2), bottom: pdfium.float(3) };
  // Of a rotated cell only the bounds are given, but their centre is the cell's own.
  const middle = alongAndUp(transform(page, ...centreOf(cell)), angle)[0];
  const mapped = api.FPDFText_HasUnicodeMapError(text, index) !== 1;
  return {
    text:
      api.FPDFText_IsHyphen(text, index) === 1
        ? '-'
        : decodeCharacter(api.FPDFText_GetUnicode(text, index), font, mapped),
    origin,
    advance: Math.max(0, 2 * (middle - alongAndUp(origin, angle)[0])),
    box: transformBox(page, ink),
  };
}
