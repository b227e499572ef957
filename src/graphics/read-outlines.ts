import { recognize } from './bitmap/text/tesseract';
import { draw } from './draw';
import { compose, rotation, scaling, transform, translation, unionOf, type Matrix } from './geometry';
import { boxOfOutlines } from './pen';
import { CAPITAL_HEIGHT } from './text/metrics';
import type { OutlinedLabel } from './text/outlined';
import type { Box, Mark, SceneText } from './types';

/** The line that OCR is given, in pixels. */
const LINE = { height: 36, textHeight: 24, margin: 6, digitGap: 4, longest: 3000 };
const MAX_LABELS = 200;
const LEAST_CONFIDENCE = 50;
const LONGEST_NUMBER = 14;
/** In heights of a digit. */
const WIDEST_DIGIT_GAP = 0.5;

/** Reads labels that are drawn as shapes. Each is set level, in black and by itself, which OCR reads far better. */
export async function readOutlines(labels: readonly OutlinedLabel[]): Promise<Map<OutlinedLabel, SceneText>> {
  const texts = new Map<OutlinedLabel, SceneText>();
  for (const label of labels.slice(0, MAX_LABELS)) {
    const { box, angle, marks } = label;
    const glyphs = marks.map((mark) => moved(mark, rotation(-angle))).sort((a, b) => a.box.left - b.box.left);
    const line = unionOf(glyphs.map((glyph) => glyph.box));
    const plain = await readLine(glyphs);
    if (!/\p{L}/u.test(plain) && isCrowd(glyphs, line)) continue;
    const text = /\p{L}{3}/u.test(plain) ? plain : ((await readNumber(glyphs, plain)) ?? ifComplete(plain, glyphs));
    const colour = marks[0]?.fill?.colour ?? '#000000';
    if (text) texts.set(label, { text, box, angle, size: heightOf(line) / CAPITAL_HEIGHT, colour });
  }
  return texts;
}

/** Tick labels that stand close together look like one number, but for the gaps. */
function isCrowd(glyphs: readonly Mark[], line: Box): boolean {
  return glyphs.some(
    ({ box }, index) => box.left - (glyphs[index - 1]?.box.right ?? box.left) > WIDEST_DIGIT_GAP * heightOf(line),
  );
}

/** A short label must have a character for each of its shapes: a number with one missing is a wrong number. */
function ifComplete(text: string, glyphs: readonly Mark[]): string {
  const isOneShape = glyphs.length === 1 && !/^10\d/.test(text);
  return (isOneShape || text.replaceAll(' ', '').length === glyphs.length) && /[\p{L}\d]/u.test(text) ? text : '';
}

/** OCR drops points and signs and flattens exponents. So it is asked only for the digits, and the shapes tell the rest. */
async function readNumber(glyphs: readonly Mark[], plain: string): Promise<string | null> {
  if (glyphs.length > LONGEST_NUMBER || !/\d|^$/.test(plain)) return null;
  const tallest = glyphs.reduce((a, b) => (heightOf(b.box) > heightOf(a.box) ? b : a)).box;
  const signs = glyphs.map(({ box, outlines }) => (outlines.length === 1 ? signOf(box, tallest) : undefined));
  const shapes = glyphs.filter((_, index) => !signs[index]);
  const digits = [...(await readLine(inOneRow(shapes))).replaceAll(' ', '')];
  if (digits.length !== shapes.length || digits.some((digit) => !/\d/.test(digit))) return null;
  const characters = signs.map((sign) => sign ?? digits.shift());
  // The sign of an exponent is raised as far as its digits are.
  const isRaised = ({ box }: Mark): boolean => box.bottom < tallest.bottom - heightOf(tallest) / 3;
  const firstRaised = glyphs.findIndex((glyph, index) => !signs[index] && isRaised(glyph));
  if (firstRaised < 0) return characters.join('');
  const start = signs[firstRaised - 1] === '-' ? firstRaised - 1 : firstRaised;
  return `${characters.slice(0, start).join('')}^{${characters.slice(start).join('')}}`;
}

function signOf(box: Box, digit: Box): string | undefined {
  const [height, width] = [heightOf(box) / heightOf(digit), (box.right - box.left) / heightOf(digit)];
  if (height > 0.5) return undefined;
  if (width > 2 * height) return '-';
  return box.bottom > digit.bottom + heightOf(digit) / 10 ? ',' : height < 0.3 ? '.' : undefined;
}

/** The glyphs at one height on one baseline. */
function inOneRow(glyphs: readonly Mark[]): Mark[] {
  let x = 0;
  return glyphs.map((glyph) => {
    const placed = moved(glyph, fitting(glyph.box, x, 0));
    x = placed.box.right + LINE.digitGap;
    return placed;
  });
}

async function readLine(glyphs: readonly Mark[]): Promise<string> {
  const matrix = fitting(unionOf(glyphs.map(({ box }) => box)), LINE.margin, LINE.margin);
  const marks = glyphs.map((glyph) => moved(glyph, matrix));
  const width = Math.ceil(Math.max(...marks.map(({ box }) => box.right))) + LINE.margin;
  if (!(width < LINE.longest)) return '';
  const { rgb, ...size } = await draw(
    'The figure',
    { width, height: LINE.height, marks, texts: [] },
    Math.max(width, LINE.height),
  );
  const { text, confidence } = await recognize({ ...size, grey: rgb.filter((_, index) => index % 3 === 0) });
  return confidence >= LEAST_CONFIDENCE ? text : '';
}

/** Brings a box to the height of a line's text, with its top left corner at x, y. */
function fitting(box: Box, x: number, y: number): Matrix {
  return [translation(x, y), scaling(LINE.textHeight / heightOf(box)), translation(-box.left, -box.top)].reduce(
    compose,
  );
}

function moved(mark: Mark, matrix: Matrix): Mark {
  const outlines = mark.outlines.map((outline) => ({
    ...outline,
    points: outline.points.map((point) => transform(matrix, ...point)),
  }));
  return { outlines, box: boxOfOutlines(outlines), fill: { colour: '#000000', opacity: 1 }, stroke: null, clip: null };
}

function heightOf({ top, bottom }: Box): number {
  return bottom - top;
}
