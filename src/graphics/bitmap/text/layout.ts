import type { Box } from '../../types';
import type { Layers } from '../layers';
import { enclose, heightOf, longerSide, median, widthOf } from '../patches';
import type { Glyph } from './glyphs';
import { chain, type Letter, type Line, lineOf, SMALLEST_TEXT, turn } from './lines';

const TURNED_ANGLES = [90, 45, 30, 60, 20, 70, -45, -30, -60];
/** How far the tops of a row of slanted ticks differ. */
const ROW_LEEWAY = 5;
/** In glyphs. */
const LONGEST_TICK = 6;

/** Groups glyphs into lines of text, level or turned. */
export function findLines(glyphs: readonly Glyph[], layers: Layers): Line[] {
  const turned = turnedLines(glyphs, layers);
  const taken = new Set(turned.flatMap((line) => line.letters.map((letter) => letter.glyph)));
  const level = chain(
    glyphs.filter((glyph) => !taken.has(glyph)),
    0,
    layers,
  );
  return [...level.map(withoutTickMark), ...turned];
}

/** With no axis line to hang from, a tick mark stands free behind its label like a dash. */
function withoutTickMark(line: Line): Line {
  const last = line.letters.at(-1);
  const height = heightOf(line.box);
  const isDash =
    last &&
    heightOf(last.box) < 0.4 * height &&
    last.box.bottom < line.box.bottom - 0.2 * height &&
    last.box.top > line.box.top + 0.2 * height;
  return isDash && line.letters.length > 1 ? lineOf(line.letters.slice(0, -1), line.angle) : line;
}

/**
 * Rows form by chance at every angle, across the lines of a paragraph or a run of slanted ticks.
 * A true one holds the nearest neighbour of most of its glyphs.
 */
function turnedLines(glyphs: readonly Glyph[], layers: Layers): Line[] {
  const nearest = nearestNeighbours(
    glyphs.filter((glyph) => longerSide(glyph.box) >= SMALLEST_TEXT),
    layers,
  );
  const isHeld = (line: Line): boolean => {
    const members = new Set(line.letters.map((letter) => letter.glyph));
    const voters = [...members].flatMap((glyph) => nearest.get(glyph) ?? []);
    return members.size === 1
      ? voters.length === 0
      : voters.filter((glyph) => members.has(glyph)).length > 0.6 * voters.length;
  };
  const isTrue = (line: Line): boolean => {
    const upright = line.letters.map((letter) => letter.glyph.box).reduce(enclose);
    const isLong = widthOf(line.box) >= (line.letters.length > 1 ? 1.5 : 2.5) * heightOf(line.box);
    return isLong && isHeld(line) && heightOf(line.box) < 0.75 * heightOf(upright);
  };
  const isStraight = ({ letters, box }: Line): boolean =>
    letters.some((letter) => heightOf(letter.box) > 0.67 * heightOf(box));
  const level = chain(glyphs, 0, layers).filter(
    (line) => line.letters.length > 2 && widthOf(line.box) > 2 * heightOf(line.box) && isStraight(line) && isHeld(line),
  );
  const settled = new Set(
    level.flatMap(({ letters }) =>
      letters.map(({ glyph }) => glyph).filter((glyph, _, own) => own.includes(nearest.get(glyph) ?? glyph)),
    ),
  );
  const loose = glyphs.filter((glyph) => !settled.has(glyph));
  const slenderness = (line: Line): number => widthOf(line.box) / heightOf(line.box);
  const candidates = TURNED_ANGLES.flatMap((angle) => chain(loose, angle, layers).filter(isTrue));
  const best = disjoint(candidates.sort((a, b) => slenderness(b) - slenderness(a)));

  // Slanted ticks share one angle, which the long ones show best.
  const votes = (angle: number): number =>
    best.reduce((sum, line) => sum + (line.angle === angle ? slenderness(line) : 0), 0);
  const slant = TURNED_ANGLES.filter((angle) => angle !== 90).reduce((a, b) => (votes(b) > votes(a) ? b : a));
  const slanted =
    best.filter((line) => line.angle !== 90).length > 1 ? candidates.filter((line) => line.angle === slant) : [];
  return disjoint([
    ...lyingColumn(loose, layers),
    ...best.filter((line) => line.angle === 90 && line.letters.length > 5),
    ...wholeRow(slanted, glyphs, layers),
    ...best.filter((line) => line.angle === 90),
    ...slanted,
  ]);
}

/** R turns the numbers of a y axis on their sides. Each is too short to show it, but they lie in one column at even steps. */
function lyingColumn(glyphs: readonly Glyph[], layers: Layers): Line[] {
  const { unit } = layers;
  // Pieces of grid lines would join the numbers to each other.
  const lines = chain(
    glyphs.filter(({ box }) => widthOf(box) < 6 * heightOf(box)),
    90,
    layers,
  );
  const lies = ({ box }: Letter): boolean => heightOf(box) > 1.1 * widthOf(box) && heightOf(box) < 4 * widthOf(box);
  const numbers = lines.filter(
    ({ letters }) => letters.length <= LONGEST_TICK && letters.filter(lies).length >= letters.length / 2,
  );
  const columns = numbers.map(({ box }) =>
    numbers.filter(
      (other) => Math.max(Math.abs(other.box.top - box.top), Math.abs(other.box.bottom - box.bottom)) <= 1.5 * unit,
    ),
  );
  const isAxis = (column: readonly Line[]): boolean => {
    const places = column.map(({ box }) => (box.left + box.right) / 2).sort((a, b) => a - b);
    const steps = places.slice(1).map((place, index) => place - (places[index] ?? 0));
    const even = steps.filter((step) => Math.abs(step - median(steps)) <= 3 * unit);
    // Two level digits that touch are as wide as one that lies.
    return (
      even.length >= Math.max(2, 0.6 * steps.length) &&
      column.filter(({ letters }) => letters.filter(lies).length > 1).length >= column.length / 2
    );
  };
  return columns.filter(isAxis).flat();
}

/** Crowded slanted ticks are nearer to each other than their letters are. A few clear ones show where the whole row hangs. */
function wholeRow(clear: readonly Line[], glyphs: readonly Glyph[], layers: Layers): Line[] {
  const topOf = (line: Line): number => Math.min(...line.letters.map(({ glyph }) => glyph.box.top));
  const hangFrom = (top: number, lines: readonly Line[]): Line[] =>
    lines.filter((line) => Math.abs(topOf(line) - top) <= ROW_LEEWAY * layers.unit);
  const row = clear.map((line) => hangFrom(topOf(line), clear)).reduce((a, b) => (b.length > a.length ? b : a), []);
  const [first] = row;
  if (!first || row.length < 3) return [];
  const reach = 3 * median(row.map((line) => heightOf(line.box)));
  // Pieces of labels can hang lower than the row does.
  const top = Math.min(...row.map(topOf));
  const lines = chain(
    glyphs.filter(({ box }) => box.top > top - reach),
    first.angle,
    layers,
  ).filter((line) => widthOf(line.box) > 1.3 * heightOf(line.box));
  return lines
    .map((line) => hangFrom(topOf(line), lines))
    .filter((each) => each.some((line) => topOf(line) <= top + 1))
    .reduce((a, b) => (b.length > a.length ? b : a), []);
}

function disjoint(lines: readonly Line[]): Line[] {
  const taken = new Set<Glyph>();
  return lines.filter((line) => {
    if (line.letters.some((letter) => taken.has(letter.glyph))) return false;
    for (const letter of line.letters) taken.add(letter.glyph);
    return true;
  });
}

function nearestNeighbours(glyphs: readonly Glyph[], { width, unit }: Layers): Map<Glyph, Glyph> {
  const reach = 8 * unit;
  const shapes = glyphs
    .map((glyph) => ({ glyph, slanted: turn(glyph, 45, width).box }))
    .sort((a, b) => a.glyph.box.left - b.glyph.box.left);
  const gap = (a: Box, b: Box): number =>
    Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
  const nearest = new Map<Glyph, Glyph>();
  const distances = new Map<Glyph, number>();
  const offer = (glyph: Glyph, other: Glyph, distance: number): void => {
    if (distance >= (distances.get(glyph) ?? reach)) return;
    distances.set(glyph, distance);
    nearest.set(glyph, other);
  };
  shapes.forEach((a, index) => {
    for (
      let next = index + 1, b = shapes[next];
      b && b.glyph.box.left < a.glyph.box.right + reach;
      b = shapes[++next]
    ) {
      const distance = Math.max(gap(a.glyph.box, b.glyph.box), gap(a.slanted, b.slanted));
      offer(a.glyph, b.glyph, distance);
      offer(b.glyph, a.glyph, distance);
    }
  });
  return nearest;
}
