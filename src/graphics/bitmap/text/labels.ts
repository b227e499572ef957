import { unionOf } from '../../geometry';
import type { SceneText } from '../../types';
import type { Layers } from '../layers';
import { heightOf, longerSide, median, shorterSide, widthOf } from '../patches';
import { difference, hex, type Rgb } from '../rgb';
import { findGlyphs, type Glyph, inkColour } from './glyphs';
import { findLines } from './layout';
import type { Line } from './lines';
import { isNumber, readLine } from './read-line';
import type { Reading } from './tesseract';

/** A text, and the pixels that draw it. */
export interface Label {
  readonly text: SceneText;
  readonly pixels: readonly number[];
  readonly ink: Rgb;
}

export interface Lettering {
  readonly labels: readonly Label[];
  /** What looks like text but could not be read. It must not be taken for marks. */
  readonly unread: readonly Label[];
}

/** More ink than a full page of text: noise, or a photograph. */
const MOST_GLYPHS = 9000;
/** The length of all lines read, in their own heights. It bounds the time that a page of text can take. */
const READING_BUDGET = 1100;
const COST_OF_A_LINE = 2;
const LONE_GLYPH_RANK = 12;
const FEWEST_MARKERS = 5;
/** Ticks, markers and arrowheads are read as these. */
const LOOKS_LIKE_A_MARK = /^([ijlraeoILTJOvV]|[ANVMWZvw]{2,3})$/;
/** Shares of the pixels around a line of text. */
const LEAST_BARE_GROUND = 0.25;
const BUSIEST_SURROUNDINGS = 0.3;
const SAME_INK = 50;
/** Digits and capitals are about this share of the font size. */
const CAP_HEIGHT = 0.7;

export async function readLabels(layers: Layers): Promise<Lettering> {
  const glyphs = findGlyphs(layers).filter((glyph) => liesOnField(glyph.pixels, layers));
  const largest = glyphs.sort((a, b) => b.pixels.length - a.pixels.length).slice(0, MOST_GLYPHS);
  const lines = withoutMarkers(findLines(largest, layers)).filter((line) => looksLikeText(line, layers));
  const labels: Label[] = [];
  const failed: Label[] = [];
  let budget = READING_BUDGET;
  // Short lines first, since ticks matter most; but single glyphs last, since they are often no text.
  const cost = (line: Line): number => (line.letters.length > 1 ? lengthOf(line) : LONE_GLYPH_RANK);
  for (const line of lines.sort((a, b) => cost(a) - cost(b))) {
    budget -= lengthOf(line) + COST_OF_A_LINE;
    if (budget < 0) break;
    const reading = await readLine(line, layers);
    if (isCredible(reading, line)) labels.push(labelOf(reading.text, line, layers));
    else if (line.letters.length > 1) failed.push(labelOf(reading.text, line, layers));
  }
  const isLike = (a: Label, b: Label): boolean =>
    Math.abs(a.text.size - b.text.size) < 0.25 * b.text.size && difference(a.ink, b.ink) < SAME_INK;
  return {
    labels: withCommonSizes(labels).sort(
      (a, b) => a.text.box.top - b.text.box.top || a.text.box.left - b.text.box.left,
    ),
    unread: failed.filter((line) => /\w{2}/.test(line.text.text) && labels.some((label) => isLike(line, label))),
  };
}

/** Heights are whole pixels, and depend on the letters. Lines of about one size are given the same. */
function withCommonSizes(labels: readonly Label[]): Label[] {
  const sizes = labels.map((label) => label.text.size);
  return labels.map(({ text, ...drawn }) => {
    const size = median(sizes.filter((other) => Math.abs(other - text.size) <= 0.15 * Math.max(other, text.size)));
    return { text: { ...text, size }, ...drawn };
  });
}

/** Hollow markers look like letters, but are as wide as they are high and stand about alone. */
function withoutMarkers(lines: readonly Line[]): Line[] {
  const isSquarish = ({ box }: Glyph): boolean => shorterSide(box) > 0.85 * longerSide(box);
  const lone = lines.flatMap(({ letters }) =>
    letters.length === 1 ? letters.map((letter) => letter.glyph).filter(isSquarish) : [],
  );
  const isMarker = ({ box }: Glyph): boolean =>
    lone.filter(
      (other) => Math.abs(widthOf(other.box) - widthOf(box)) <= 1 && Math.abs(heightOf(other.box) - heightOf(box)) <= 1,
    ).length >= FEWEST_MARKERS;
  return lines.filter(
    ({ letters }) =>
      !letters.every(({ glyph }) => isMarker(glyph) && shorterSide(glyph.box) > 0.8 * longerSide(glyph.box)),
  );
}

const lengthOf = (line: Line): number => widthOf(line.box) / heightOf(line.box);

/** Text has bare ground close by; a detail of a photograph does not. */
function liesOnField(pixels: readonly number[], { contrast, width, unit }: Layers): boolean {
  const reach = Math.ceil(4 * unit);
  const first = pixels[0] ?? 0;
  for (let distance = 1; distance <= reach; distance++) {
    if ([-width, -1, width, 1].some((step) => (contrast[first + step * distance] ?? 0) < 16)) return true;
  }
  return false;
}

function looksLikeText(line: Line, { contrast, width, unit }: Layers): boolean {
  const [cos, sin] = [Math.cos((line.angle * Math.PI) / 180), Math.sin((line.angle * Math.PI) / 180)];
  const contrastsAround = (margin: number): number[] => {
    const found: number[] = [];
    for (let along = line.box.left - margin; along < line.box.right + margin; along++) {
      for (const down of [line.box.top - margin, line.box.bottom + margin]) {
        const value = contrast[Math.floor(down * cos - along * sin) * width + Math.floor(along * cos + down * sin)];
        if (value !== undefined) found.push(value);
      }
    }
    return found;
  };
  const near = contrastsAround(1.5 + 0.08 * heightOf(line.box));
  const all = [...near, ...contrastsAround(4.5 * unit)];
  const mayHaveHalo = line.letters.some(({ glyph }) => Math.min(...glyph.colour) > 215);
  const isClear = mayHaveHalo || near.filter((value) => value > 40).length <= BUSIEST_SURROUNDINGS * near.length;
  return isClear && all.length > 0 && all.filter((value) => value === 0).length >= LEAST_BARE_GROUND * all.length;
}

function isCredible({ text, confidence }: Reading, line: Line): boolean {
  const characters = text.replace(/\s/g, '');
  const plain = characters.replace(/[^\p{L}\d]/gu, '');
  // A reading must fill the line that it was made from.
  const fits = characters.length >= 0.7 * lengthOf(line) && characters.length <= 3.6 * lengthOf(line) + 1;
  if (!fits || plain.length === 0) return text === '%' && confidence >= 80;
  if (isNumber(text) || text.includes('^')) return confidence >= (plain.length > 1 ? 55 : 70);
  if (plain.length < 0.5 * characters.length) return false;
  if (/^(.)\1+$/i.test(plain) || LOOKS_LIKE_A_MARK.test(plain)) return false;
  if (plain.length < 3 && line.angle % 90 !== 0 && !/^[A-Z][A-Z\d]$/.test(text)) return false;
  // Turning small text blurs it, so Tesseract is less sure of it even when right.
  if (line.angle % 90 !== 0) return confidence >= 30;
  return confidence >= (plain.length > 3 ? 55 : 80);
}

function labelOf(text: string, line: Line, layers: Layers): Label {
  const pixels = line.letters.flatMap((letter) => letter.glyph.pixels);
  const ink = inkColour(pixels, layers);
  const tallest = Math.max(...line.letters.map((letter) => heightOf(letter.box)));
  const height = Math.max(
    median(line.letters.map((letter) => heightOf(letter.box))),
    Math.min(tallest, heightOf(line.box)),
  );
  const box = unionOf(line.letters.map((letter) => letter.glyph.box));
  return {
    text: { text, box, angle: line.angle, size: height / CAP_HEIGHT, colour: hex(ink) },
    pixels,
    ink,
  };
}
