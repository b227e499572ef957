import type { Layers } from '../layers';
import { heightOf, widthOf } from '../patches';
import { cropLine, type CropStyle } from './crop';
import { type Letter, type Line, lineOf } from './lines';
import { type Reading, recognize } from './tesseract';

const FIRST_STYLE: CropStyle = { textHeight: 23, stretch: 1.2 };
const SECOND_STYLE: CropStyle = { textHeight: 19, stretch: 1.1 };
const UNREAD: Reading = { text: '', confidence: 0 };
const SURE = 85;
const DIGITS = '0123456789.,%- ';
/** Tesseract's habits, in the order in which they are undone. */
const MISREADINGS: readonly (readonly [RegExp, string])[] = [
  [/[—–−]/g, '-'],
  [/[‘’]/g, "'"],
  [/[“”]/g, '"'],
  // The margins of the crop, and a marker or an icon beside the label.
  [/^["'_|.,~\s]+(?=[^\d.])|[_|~\s]+$/g, ''],
  [/^[©®@«»¢=•]+ | [©®@«»¢=•]+$/g, ''],
  [/(?<=\d%?)[,;:.]$/, ''],
  [/(?<=\p{L},? )\|(?= \p{Ll})/gu, 'I'],
  [/\bQ[lI]\b/, 'Q1'],
  [/ ?["']+(?=\d\d$)/, " '"],
  [/\bUS\.(?= |$)|^[uU]\.?[sS]\.$|^U\.S$/, 'U.S.'],
];
const NUMBER = /^-?[$€£]?\d[\d .,]*[%kKMB]?$/;
/** What Tesseract makes of digits when it has no context. */
const NEARLY_NUMBER = /^[\d.,%\sOoQDSsBlI|\]()°-]+$/;

/** matplotlib's `1e14` above an axis. */
const NEARLY_MULTIPLIER = /^[1lI]e[-+]?([\dlISOBb]\w?|\W\w)$/;

export const isNumber = (text: string): boolean => NUMBER.test(text);

/** Reads a line. Tesseract drops signs and flattens exponents, so those are taken from the glyphs' places. */
export async function readLine(line: Line, layers: Layers): Promise<Reading> {
  const power = await readPower(line, layers);
  if (power) return power;
  const unsigned = withoutMinus(line);
  const reading = await readPlain(unsigned ?? line, layers);
  if (isFlattenedPower(reading.text, unsigned ?? line)) return UNREAD;
  return unsigned && isNumber(reading.text) ? { ...reading, text: `-${reading.text.replace(/^-/, '')}` } : reading;
}

/** An exponent that touches its base cannot be split off, and 10³ must not pass for 103. */
function isFlattenedPower(text: string, { letters: [first], box }: Line): boolean {
  return /^10\S{1,3}$/.test(text) && first !== undefined && first.box.top - box.top > 0.17 * heightOf(box);
}

async function readPlain(line: Line, layers: Layers): Promise<Reading> {
  const read = async (style: CropStyle, alphabet?: string): Promise<Reading> =>
    tidy(await recognize(cropLine(line, layers, style), alphabet), line);
  const first = await read(FIRST_STYLE);
  if (NEARLY_MULTIPLIER.test(first.text)) {
    const multiplier = await read(SECOND_STYLE, '0123456789e-+');
    if (/^1e[-+]?\d+$/.test(multiplier.text)) return { text: multiplier.text, confidence: SURE };
  }
  if (NEARLY_NUMBER.test(first.text) && !isNumber(first.text) && (/\d/.test(first.text) || first.text.length === 1)) {
    const digits = await read(SECOND_STYLE, DIGITS);
    const count = (text: string): number => text.replace(/\W/g, '').length;
    const isSameLength = [
      line.letters.filter((letter) => isTall(letter, line)).length,
      Math.max(3, count(first.text)),
    ].includes(count(digits.text));
    if (isNumber(digits.text) && isSameLength && !/^\(.\)$/.test(first.text))
      return { ...digits, confidence: Math.max(digits.confidence, first.confidence) };
  }
  if (first.confidence >= SURE || first.text.length > 30) return first;
  const second = await read(SECOND_STYLE);
  if (second.text === first.text)
    return { text: first.text, confidence: Math.max(first.confidence, second.confidence) + 15 };
  const readings = [first, second];
  // Turned titles may run either way.
  if (line.angle === 90 && Math.max(first.confidence, second.confidence) < 60)
    readings.push(await read({ ...FIRST_STYLE, upsideDown: true }));
  return readings.reduce((a, b) => (b.confidence > a.confidence ? b : a));
}

function tidy({ text, confidence }: Reading, line: Line): Reading {
  const clean = MISREADINGS.reduce((read, [wrong, right]) => read.replace(wrong, right), text);
  return { text: isNumber(clean) ? withDecimalPoint(clean, line) : clean, confidence };
}

const isTall = (letter: Letter, line: Line): boolean => heightOf(letter.box) > 0.55 * heightOf(line.box);

/** Puts back a point that stands between two digits of the picture but is missing from the reading. */
function withDecimalPoint(text: string, line: Line): string {
  if (/[.,]/.test(text)) return text;
  const height = heightOf(line.box);
  const tall = line.letters.filter((letter) => isTall(letter, line));
  const baseline = Math.max(...tall.map((letter) => letter.box.bottom));
  const point = line.letters.find(
    ({ box }) =>
      widthOf(box) < 0.4 * height &&
      box.top > baseline - 0.35 * height &&
      box.bottom < baseline + 0.1 * height &&
      tall.every((digit) => digit.box.right <= box.left + 1 || digit.box.left >= box.right - 1),
  );
  const before = tall.filter((letter) => point && letter.box.left < point.box.left).length;
  const digits = text.replace(/\s/g, '');
  const areApart = tall.slice(0, before).every((letter) => widthOf(letter.box) < height);
  return before > 0 && areApart && /^\d/.test(digits.slice(before))
    ? `${digits.slice(0, before)}.${digits.slice(before)}`
    : text;
}

/** The rest of a line that starts with a dash at half its height. */
function withoutMinus(line: Line): Line | undefined {
  const [first, ...others] = line.letters;
  if (!first || others.length === 0) return undefined;
  const rest = lineOf(others, line.angle);
  const height = heightOf(rest.box);
  const level = ((first.box.top + first.box.bottom) / 2 - rest.box.top) / height;
  const isDash =
    heightOf(first.box) < 0.35 * height &&
    widthOf(first.box) >= 1.4 * heightOf(first.box) &&
    widthOf(first.box) > 0.2 * height;
  return isDash && level > 0.3 && level < 0.8 ? rest : undefined;
}

/** A number with a raised exponent, as on a log axis. */
async function readPower(line: Line, layers: Layers): Promise<Reading | undefined> {
  const base = line.letters.find((letter) => isTall(letter, line));
  if (!base) return undefined;
  const isRaised = ({ box }: Letter): boolean => box.bottom < base.box.bottom - 0.25 * heightOf(base.box);
  const start = line.letters.findLastIndex((letter) => !isRaised(letter)) + 1;
  const raised = line.letters.slice(start);
  if (start === 0 || raised.length === 0 || raised.length > 4) return undefined;
  const exponent = lineOf(raised, line.angle);
  if (exponent.box.top > base.box.top || heightOf(exponent.box) < 0.55 * heightOf(base.box)) return undefined;

  const lower = await readPlain(lineOf(line.letters.slice(0, start), line.angle), layers);
  if (!/(^2|10)$/.test(lower.text) || /^\d{3,}$/.test(lower.text)) return undefined;
  const unsigned = withoutMinus(exponent);
  const upper = await recognize(cropLine(unsigned ?? exponent, layers, FIRST_STYLE), '0123456789');
  // A flattened power would be a false number, so one that cannot be read is given up.
  if (!/^\d+$/.test(upper.text)) return UNREAD;
  return { text: `${lower.text}^{${unsigned ? '-' : ''}${upper.text}}`, confidence: lower.confidence };
}
