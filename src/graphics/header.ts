import { draw } from './draw';
import { imageOf, pixelsOf } from './raster';
import { CAPITAL_HEIGHT, estimatedWidth } from './text/metrics';
import type { Pixels, SceneText } from './types';

/** Pix2Struct's header is black Arial. PDFium's Helvetica has the same widths. All in pixels. */
const SIZE = 36;
const ASCENT = 33;
const LEADING = 37;
const PADDING = 5;
const HEADER_COLUMNS = 80;
const FEWEST_COLUMNS = 20;
/** So many characters are as wide as a line is tall. */
const COLUMNS_A_LINE = 2.2;
const WHITE = 255;

/** The font lacks these. */
function plainText(text: string): string {
  return text.normalize('NFKC').replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[–—]/g, '-');
}

function wrapped(text: string, columns: number): string[] {
  const line = new RegExp(`\\S.{0,${columns - 1}}(?= |$)|\\S{${columns}}`, 'gu');
  return text.split('\n').flatMap((paragraph) => paragraph.replace(/\s+/g, ' ').trim().match(line) ?? []);
}

/** Widths are only estimated, so the lines are drawn with room to spare and cut where their ink ends. */
async function drawLines(lines: readonly string[]): Promise<Pixels> {
  const texts = lines.map((text, index): SceneText => {
    const [bottom, right] = [PADDING + ASCENT + index * LEADING, PADDING + SIZE * estimatedWidth(text)];
    const box = { left: PADDING, right, top: bottom - SIZE * CAPITAL_HEIGHT, bottom };
    return { text, box, angle: 0, size: SIZE, colour: '#000000' };
  });
  const width = Math.ceil(1.25 * Math.max(0, ...texts.map(({ box }) => box.right))) + SIZE;
  const height = (lines.length + 1) * LEADING;
  const page = await draw('The question', { width, height, marks: [], texts }, Math.max(width, height));
  let [right, bottom] = [0, 0];
  page.rgb.forEach((level, at) => {
    if (level === WHITE) return;
    right = Math.max(right, Math.floor(at / 3) % width);
    bottom = Math.floor(at / 3 / width);
  });
  const inked = { width: Math.min(right + 2 + PADDING, width), height: Math.min(bottom + 1 + PADDING, height) };
  return pixelsOf((await imageOf(page)).extract({ left: 0, top: 0, ...inked }));
}

async function widened(picture: Pixels, width: number): Promise<Pixels> {
  const height = Math.floor((picture.height * width) / picture.width);
  return pixelsOf((await imageOf(picture)).resize(width, height, { fit: 'fill', kernel: 'cubic' }));
}

/** The text above the picture, the narrower of the two enlarged to the width of the other, as Pix2Struct was trained. */
export async function withHeader(picture: Pixels, text: string): Promise<Pixels> {
  const header = await drawLines(wrapped(plainText(text), HEADER_COLUMNS));
  const width = Math.max(header.width, picture.width);
  const [top, rest] = [await widened(header, width), await widened(picture, width)];
  return { width, height: top.height + rest.height, rgb: Buffer.concat([top.rgb, rest.rgb]) };
}

/** The text alone, in a block near enough to a square that a model which stretches its picture to one can read it. */
export async function textPicture(text: string): Promise<Pixels> {
  const columns = Math.max(FEWEST_COLUMNS, Math.round(Math.sqrt(COLUMNS_A_LINE * text.length)));
  const { width, height, rgb } = await drawLines(wrapped(plainText(text), columns));
  const blankRows = Math.max(0, Math.round(width / 2) - height);
  return { width, height: height + blankRows, rgb: Buffer.concat([rgb, Buffer.alloc(3 * width * blankRows, WHITE)]) };
}
