import { unionOf } from '../geometry';
import type { SceneText } from '../types';
import { attachAccents } from './accents';
import { isMarker } from './markers';
import { GAP, piecesOf, type Piece } from './pieces';
import { DRAWN_FONT, type Run } from './run';
import { SCRIPT_RATIO, spell } from './spelling';

/** How many pieces may be painted between two neighbours. matplotlib leaves a label's drawn glyphs to the end. */
const REACH = { usual: 12, drawn: 120 };
/** In ems of the larger piece. */
const SHIFT = { none: 0.12, lowered: 0.42, raised: 0.75 };
const DEEPEST_OVERLAP = 0.3;
const DEEPEST_KERNING = 0.1;
const WIDEST_WORD_SPACE = 0.42;
const NUMBER = /^[-+]?[$€£]?[\d.,]*\d(e[-+]?\d+|\^\{.*\})?[%kKMG]?$/;

/** Joins runs into labels, and sets aside the characters that are the markers of a plot. */
export function joinLabels(runs: readonly Run[]): { texts: SceneText[]; markers: Run[] } {
  const pieces = attachAccents(runs).flatMap(piecesOf);
  const standsAlone = (piece: Piece): boolean => piece.glyphs.every(isMarker);
  const letters = withoutOverprints(pieces.filter((piece) => !standsAlone(piece)));

  const words = groupsOf(letters, touches);
  const wordOf = new Map(words.flatMap((word) => word.map((piece) => [piece, word] as const)));
  const numbers = new Set(words.filter((word) => NUMBER.test(spell(word))).flat());
  const labels = groupsOf(
    letters,
    (left, right) =>
      wordOf.get(left) === wordOf.get(right) || (!(numbers.has(left) && numbers.has(right)) && follows(left, right)),
  );
  return {
    texts: labels.flatMap(labelOf),
    markers: pieces.filter(standsAlone).map(({ run, glyphs }) => ({ ...run, glyphs })),
  };
}

/** Halos and false bold paint the same text twice; the last is the one on top. */
function withoutOverprints(pieces: readonly Piece[]): Piece[] {
  const painted = new Map<string, Piece[]>();
  const isOnTop = (piece: Piece): boolean => {
    // Copies lie in one band, unless its edge falls between them; the next band is searched for that.
    const band = piece.baseline / piece.run.size;
    const keys = [Math.floor(band), Math.floor(band) + 1].map((index) => `${piece.text} ${piece.run.angle} ${index}`);
    const coincides = (other: Piece): boolean =>
      Math.hypot(other.start - piece.start, other.baseline - piece.baseline) < piece.run.size / 10;
    if (keys.some((key) => painted.get(key)?.some(coincides))) return false;
    for (const key of keys) painted.set(key, [piece, ...(painted.get(key) ?? []).slice(0, REACH.drawn)]);
    return true;
  };
  return pieces.toReversed().filter(isOnTop).reverse();
}

/** The connected groups of pieces, in painting order, each sorted along its baseline. */
function groupsOf(pieces: readonly Piece[], linked: (left: Piece, right: Piece) => boolean): Piece[][] {
  const parents = pieces.map((_, index) => index);
  const rootOf = (index: number): number => {
    let root = index;
    while (parents[root] !== root) root = parents[root] ?? root;
    return (parents[index] = root);
  };
  pieces.forEach((piece, i) => {
    const reach = piece.run.font === DRAWN_FONT ? REACH.drawn : REACH.usual;
    for (let j = Math.max(0, i - reach); j < i; j++) {
      const earlier = pieces[j];
      if (!earlier || Math.abs(earlier.run.angle - piece.run.angle) > 1) continue;
      if (earlier.start <= piece.start ? linked(earlier, piece) : linked(piece, earlier))
        parents[rootOf(i)] = rootOf(j);
    }
  });
  const groups = new Map<number, Piece[]>();
  pieces.forEach((piece, index) => {
    const group = groups.get(rootOf(index));
    if (group) group.push(piece);
    else groups.set(rootOf(index), [piece]);
  });
  return [...groups.values()].map((group) => group.sort((a, b) => a.start - b.start));
}

/** The gap between two pieces in ems, or Infinity when they are not on one line. */
function gapBetween(left: Piece, right: Piece): number {
  const em = Math.max(left.run.size, right.run.size);
  const ratio = Math.min(left.run.size, right.run.size) / em;
  const [small, large] = left.run.size < right.run.size ? [left, right] : [right, left];
  const rise = (small.baseline - large.baseline) / em;
  const gap = (right.start - left.end) / em;
  const isScript = ratio < SCRIPT_RATIO && rise < SHIFT.raised && rise > -SHIFT.lowered;
  const onOneLine = ratio > 0.4 && (isScript || Math.abs(rise) < SHIFT.none);
  return onOneLine && gap > -DEEPEST_OVERLAP ? gap : Infinity;
}

function isSameStyle(left: Piece, right: Piece): boolean {
  return left.run.font === right.run.font && left.run.size === right.run.size;
}

function touches(left: Piece, right: Piece): boolean {
  const gap = gapBetween(left, right);
  if (gap >= GAP.space) return false;
  // Crowded tick labels may touch, but they do not abut as the parts of one number do.
  const wholeNumbers = [left, right].every((piece) => piece.glyphs.length > 1 && NUMBER.test(piece.text));
  return !(wholeNumbers && isSameStyle(left, right) && Math.abs(gap) > 0.02) && !collide(left, right);
}

/** Two words that run into each other are crowded labels: kerning does not go so deep. */
function collide(left: Piece, right: Piece): boolean {
  const areWords = [left, right].every(({ glyphs }) => glyphs.length > 3) && left.run !== right.run;
  return areWords && isSameStyle(left, right) && gapBetween(left, right) < -DEEPEST_KERNING;
}

function follows(left: Piece, right: Piece): boolean {
  // A writer seldom breaks off within one font, unless it places each glyph by itself.
  const apart = isSameStyle(left, right) && left.glyphs.length > 1 && right.glyphs.length > 1;
  return gapBetween(left, right) < (apart ? WIDEST_WORD_SPACE : GAP.label) && !collide(left, right);
}

function labelOf(pieces: readonly Piece[]): SceneText[] {
  const { angle, size, colour } = pieces.reduce((a, b) => (b.run.size > a.run.size ? b : a)).run;
  const text = spell(pieces);
  const box = unionOf(pieces.flatMap((piece) => piece.glyphs.map((glyph) => glyph.box)));
  return text ? [{ text, box, angle, size, colour }] : [];
}
