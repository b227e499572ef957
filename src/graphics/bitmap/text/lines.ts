import type { Box } from '../../types';
import type { Layers } from '../layers';
import { enclose, heightOf, widthOf } from '../patches';
import { difference, unmix } from '../rgb';
import type { Glyph } from './glyphs';

/** A glyph with its box in a frame that is turned so that the text runs from left to right. */
export interface Letter {
  readonly glyph: Glyph;
  readonly box: Box;
}

/** Glyphs that stand in a row. Boxes are in the turned frame. */
export interface Line {
  readonly angle: number;
  readonly letters: readonly Letter[];
  readonly box: Box;
}

export const SMALLEST_TEXT = 5;
/** Gaps, in heights of the line. A legend's handle stands further from its label than a word from the next. */
const WORD_GAP = 0.8;
const PUNCTUATION_GAP = 0.5;
const OTHER_INK = 55;

export function lineOf(letters: readonly Letter[], angle: number): Line {
  return {
    angle,
    letters: letters.toSorted((a, b) => a.box.left - b.box.left),
    box: letters.map((letter) => letter.box).reduce(enclose),
  };
}

export function turn(glyph: Glyph, angle: number, width: number): Letter {
  if (angle === 0) return { glyph, box: glyph.box };
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const pixel of glyph.pixels) {
    const x = (pixel % width) + 0.5;
    const y = Math.floor(pixel / width) + 0.5;
    left = Math.min(left, x * cos - y * sin);
    right = Math.max(right, x * cos - y * sin);
    top = Math.min(top, x * sin + y * cos);
    bottom = Math.max(bottom, x * sin + y * cos);
  }
  return { glyph, box: { left: left - 0.5, top: top - 0.5, right: right + 0.5, bottom: bottom + 0.5 } };
}

/** Strings glyphs into the rows that they form at one angle. */
export function chain(glyphs: readonly Glyph[], angle: number, { width }: Layers): Line[] {
  const singles = glyphs.map((glyph) => lineOf([turn(glyph, angle, width)], angle));
  const isTall = (line: Line): boolean => heightOf(line.box) >= SMALLEST_TEXT - 1;
  const words = join(singles.filter(isTall));
  // A decimal point or an exponent's sign can bridge two pieces, so they are joined once more.
  return join(punctuate([...words, ...singles.filter((line) => !isTall(line))])).filter(
    (line) => heightOf(line.box) >= SMALLEST_TEXT,
  );
}

function join(pieces: readonly Line[]): Line[] {
  const done: Line[] = [];
  let open: Line[] = [];
  for (const piece of pieces.toSorted((a, b) => a.box.left - b.box.left)) {
    const isPast = (line: Line): boolean => piece.box.left - line.box.right > 2 * heightOf(line.box);
    if (open.some(isPast)) {
      done.push(...open.filter(isPast));
      open = open.filter((line) => !isPast(line));
    }
    const [line] = open
      .filter((other) => continues(other, piece))
      .sort((a, b) => overlap(b.box, piece.box) - overlap(a.box, piece.box));
    if (line) open[open.indexOf(line)] = lineOf([...line.letters, ...piece.letters], line.angle);
    else open.push(piece);
  }
  return [...done, ...open];
}

const overlap = (a: Box, b: Box): number => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);

function continues(line: Line, piece: Line): boolean {
  const lower = Math.min(heightOf(line.box), heightOf(piece.box));
  const shared = overlap(line.box, piece.box);
  if (shared < 0.3 * lower) return false;
  const higher = Math.max(heightOf(line.box), heightOf(piece.box));
  const gap = piece.box.left - line.box.right - bearing(line.letters.at(-1)) - bearing(piece.letters[0]);
  if (higher > 2.7 * lower || heightOf(enclose(line.box, piece.box)) > 1.55 * higher) return false;
  const reach = shared > 0.6 * lower ? WORD_GAP * Math.min(higher, 1.5 * lower) : 0.35 * higher;
  return gap <= reach && (gap <= 0.25 * lower || sameInk(line.letters.at(-1), piece.letters[0]));
}

/** A 1 is set as wide as the other digits, which leaves room at its sides. */
function bearing(letter: Letter | undefined): number {
  return letter
    ? Math.min(0.15 * heightOf(letter.box), Math.max(0, 0.7 * heightOf(letter.box) - widthOf(letter.box)) / 2)
    : 0;
}

function sameInk(a: Letter | undefined, b: Letter | undefined): boolean {
  if (!a || !b || difference(a.glyph.ground, b.glyph.ground) > OTHER_INK) return false;
  const { ground } = a.glyph;
  return (
    Math.min(unmix(a.glyph.colour, ground, b.glyph.colour).error, unmix(b.glyph.colour, ground, a.glyph.colour).error) <
    OTHER_INK
  );
}

/** Gives dots, commas, dashes and accents to the line that they stand in. */
function punctuate(pieces: readonly Line[]): Line[] {
  const hosts = pieces.filter((piece) => heightOf(piece.box) >= SMALLEST_TEXT);
  const guests = new Map<Line, Letter[]>(hosts.map((host) => [host, []]));
  const housed = new Set<Line>();
  for (const piece of pieces) {
    const [host] = hosts
      .filter((line) => punctuates(piece, line))
      .sort((a, b) => overlap(b.box, piece.box) - overlap(a.box, piece.box));
    if (!host) continue;
    guests.get(host)?.push(...piece.letters);
    housed.add(piece);
  }
  return hosts
    .filter((host) => !housed.has(host))
    .map((host) => lineOf([...host.letters, ...(guests.get(host) ?? [])], host.angle));
}

function punctuates({ box, letters }: Line, line: Line): boolean {
  const height = heightOf(line.box);
  if (box.top < line.box.top - 0.45 * height || box.bottom > line.box.bottom + 0.35 * height) return false;
  if (heightOf(box) > 0.6 * height || widthOf(box) > 1.4 * height) return false;
  const isTickMark = box.bottom <= line.box.top && heightOf(box) > 1.5 * widthOf(box) + 0.5;
  if (isTickMark) return false;
  const gap = Math.max(box.left - line.box.right, line.box.left - box.right);
  if (gap > PUNCTUATION_GAP * height) return false;
  const [own, host] = [letters[0]?.glyph, line.letters[0]?.glyph];
  // The dots of a grid line are fainter than the text that they pass.
  const isFaint = own && host && difference(own.colour, own.ground) < 0.35 * difference(host.colour, host.ground);
  return !isFaint && (gap < 0 || sameInk(letters[0], line.letters[0]));
}
