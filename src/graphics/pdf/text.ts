import { angleOf, centreOf, compose, scaling, transform, transformBox, type Matrix } from '../geometry';
import { CAPITAL_HEIGHT } from '../text/metrics';
import { alongAndUp, UNKNOWN, type Glyph, type Run } from '../text/run';
import { hasFalseMap, isArbitraryCode, mappedCharacter, unmappedCharacter } from './encodings';
import { clipOf, paintOf, returnedMatrix, type Setting } from './objects';
import type { Page } from './page';
import type { Pdfium } from './pdfium';

const RENDER_MODE = { stroke: 1, invisible: 3, clipOnly: 7 };

interface Font {
  readonly name: string;
  /** Its codes are neither mapped to Unicode nor those of any known layout. */
  arbitrary: boolean;
  /** The ink of its tallest letter or digit, in ems. */
  tallest: number;
}

interface Character extends Omit<Glyph, 'text'> {
  readonly code: number;
  readonly mapped: boolean;
}

interface Lettering {
  readonly font: Font;
  readonly angle: number;
  readonly size: number;
  readonly characters: Character[];
}

/** The characters of a page, by the text object that paints them. */
export class PageText {
  readonly #pdfium: Pdfium;
  readonly #letterings = new Map<number, Lettering>();
  readonly #fonts = new Map<number, Font>();

  constructor({ pdfium, handle, matrix }: Page) {
    this.#pdfium = pdfium;
    const { api } = pdfium;
    const text = api.FPDFText_LoadPage(handle);
    const count = api.FPDFText_CountChars(text);
    for (let index = 0; index < count; index++) {
      const object = api.FPDFText_IsGenerated(text, index) ? 0 : api.FPDFText_GetTextObject(text, index);
      if (!object) continue;
      const lettering = this.#letterings.get(object) ?? {
        ...poseAt(pdfium, text, index, matrix),
        font: this.#fontOf(object),
        characters: [],
      };
      this.#letterings.set(object, lettering);
      const character = characterAt(pdfium, text, index, lettering.angle, matrix);
      lettering.characters.push(character);
      noteInFont(lettering, character);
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
    const { font, angle } = lettering;
    const glyphs = lettering.characters.map((character) => {
      const text = textOf(character, font);
      // R's open circle is its filled one, stroked.
      return {
        text: stroked && text === '●' ? '○' : text,
        origin: character.origin,
        advance: character.advance,
        box: character.box,
      };
    });
    // A Type 3 font may have any scale of its own, which PDFium leaves out of the size.
    const scale = font.tallest > 2 || (font.tallest > 0 && font.tallest < 0.2) ? font.tallest / CAPITAL_HEIGHT : 1;
    const clip = clipOf(pdfium, object, setting);
    return { glyphs, angle, size: lettering.size * scale, font: font.name, colour: paint.colour, clip, order };
  }

  #fontOf(object: number): Font {
    const { api } = this.#pdfium;
    const handle = api.FPDFTextObj_GetFont(object);
    const font = this.#fonts.get(handle) ?? {
      name: this.#pdfium.string((buffer, capacity) => api.FPDFFont_GetBaseFontName(handle, buffer, capacity)),
      arbitrary: false,
      tallest: 0,
    };
    this.#fonts.set(handle, font);
    return font;
  }
}

function noteInFont({ font, angle, size }: Lettering, { code, mapped, box }: Character): void {
  font.arbitrary ||= !mapped && isArbitraryCode(code, font.name);
  if (angle % 90 !== 0 || !size || !/[A-Za-z\d]/.test(String.fromCharCode(code))) return;
  font.tallest = Math.max(font.tallest, (angle % 180 === 0 ? box.bottom - box.top : box.right - box.left) / size);
}

function textOf({ code, mapped }: Character, font: Font): string {
  if (mapped && !(code < 0x100 && hasFalseMap(font.name))) return mappedCharacter(code);
  return font.arbitrary ? UNKNOWN : unmappedCharacter(code, font.name);
}

function poseAt(pdfium: Pdfium, text: number, index: number, page: Matrix): Pick<Lettering, 'angle' | 'size'> {
  pdfium.api.FPDFText_GetMatrix(text, index, pdfium.out);
  const matrix = compose(page, returnedMatrix(pdfium));
  const height = Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]) / Math.hypot(matrix[0], matrix[1]);
  const size = pdfium.api.FPDFText_GetFontSize(text, index);
  return { angle: angleOf(size < 0 ? compose(matrix, scaling(-1)) : matrix), size: Math.abs(size) * height };
}

function characterAt(pdfium: Pdfium, text: number, index: number, angle: number, page: Matrix): Character {
  const { api, out } = pdfium;
  api.FPDFText_GetCharOrigin(text, index, out, out + 8);
  const origin = transform(page, pdfium.double(0), pdfium.double(1));
  api.FPDFText_GetCharBox(text, index, out, out + 8, out + 16, out + 24);
  const ink = { left: pdfium.double(0), right: pdfium.double(1), bottom: pdfium.double(2), top: pdfium.double(3) };
  api.FPDFText_GetLooseCharBox(text, index, out);
  const cell = { left: pdfium.float(0), top: pdfium.float(1), right: pdfium.float(2), bottom: pdfium.float(3) };
  // Of a rotated cell only the bounds are given, but their centre is the cell's own.
  const middle = alongAndUp(transform(page, ...centreOf(cell)), angle)[0];
  // PDFium gives a hyphen at the end of a line a code of its own.
  const hyphen = api.FPDFText_IsHyphen(text, index) === 1;
  const code = hyphen ? '-'.charCodeAt(0) : api.FPDFText_GetUnicode(text, index);
  return {
    code,
    mapped: hyphen || (code !== 0 && api.FPDFText_HasUnicodeMapError(text, index) !== 1),
    origin,
    advance: Math.max(0, 2 * (middle - alongAndUp(origin, angle)[0])),
    box: transformBox(page, ink),
  };
}
