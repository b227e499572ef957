import type { Box, SceneText } from '../../graphics/types';
import { distinct, sortBy } from '../lists';
import { gap, high, low, middle, other, spans, Sweep, union, type Direction } from './geometry';
import { isLevel } from './sheet';
import { multiplierOf, tickValue } from './tick-value';

export type Side = 'left' | 'right' | 'top' | 'bottom';

/** How far tick labels may stand from their frame, in text heights. */
const LABEL_REACH = 3;
/** The lines of one label follow each other within this many text heights. */
const LINE_PITCH = 1.32;
const SEEDS = 4;

export function directionOf(side: Side): Direction {
  return side === 'left' || side === 'right' ? 'y' : 'x';
}

/** How far a box lies outside one side of a frame; negative when it reaches in. */
export function clearance(box: Box, frame: Box, side: Side): number {
  const across = other(directionOf(side));
  return side === 'left' || side === 'top'
    ? low(frame, across) - high(box, across)
    : low(box, across) - high(frame, across);
}

/** The rows or columns of texts along one side of a frame that could be its tick labels, the nearest first. */
export function labelRuns(texts: readonly SceneText[], frame: Box, side: Side): SceneText[][] {
  const direction = directionOf(side);
  const beside = texts.filter((text) => {
    const within =
      isSlanted(text) && direction === 'x'
        ? gap(text.box, frame, direction) < text.size / 2
        : spans(frame, direction, middle(text.box, direction), text.size * 0.45);
    return within && clearance(text.box, frame, side) > -text.size * 0.35;
  });
  const near = sortBy(beside, (text) => clearance(text.box, frame, side));
  const runs: SceneText[][] = [];
  for (const seed of near) {
    if (runs.length === SEEDS || clearance(seed.box, frame, side) > LABEL_REACH * seed.size) break;
    if (runs.some((run) => run.includes(seed))) continue;
    const run = near.filter((text) => inLine(text, seed, direction));
    runs.push(sortBy(run, (text) => middle(text.box, direction)));
  }
  return runs;
}

export function isSlanted(text: SceneText): boolean {
  return Math.abs(Math.sin((text.angle * Math.PI) / 90)) > 0.17;
}

function inLine(text: SceneText, seed: SceneText, direction: Direction): boolean {
  const alike = Math.abs(text.angle - seed.angle) < 5 && text.size < 1.6 * seed.size && seed.size < 1.6 * text.size;
  return alike && gap(text.box, seed.box, other(direction)) < -0.1 * seed.size;
}

/** Joins a label with the lines that continue it. `parts` are the texts used. */
export function withNextLines(first: SceneText, texts: readonly SceneText[]): { label: SceneText; parts: SceneText[] } {
  const parts = [first];
  for (let last = first; ;) {
    const next = texts.find((text) => !parts.includes(text) && continues(last, text));
    if (!next) break;
    parts.push((last = next));
  }
  const label = { ...first, text: parts.map(({ text }) => text).join(' '), box: union(parts.map(({ box }) => box)) };
  return { label, parts };
}

/** Whether `next` is the line after `line` in one label. */
export function continues(line: SceneText, next: SceneText): boolean {
  if (Math.abs(line.angle - next.angle) > 5 || Math.abs(line.size - next.size) > 0.12 * line.size) return false;
  if (isSlanted(line) || multiplierOf(next.text)) return false;
  const [flow, across] = isLevel(line) ? (['y', 'x'] as const) : (['x', 'y'] as const);
  const pitch = (middle(next.box, flow) - middle(line.box, flow)) * (isLevel(line) || line.angle === 90 ? 1 : -1);
  const aligned = [low, middle, high].some(
    (edge) => Math.abs(edge(line.box, across) - edge(next.box, across)) < line.size / 2,
  );
  return aligned && pitch > 0.6 * line.size && pitch <= LINE_PITCH * line.size;
}

/** Splits a text such as `100 200 300`, which crowded tick labels become, sharing its box by character. */
export function splitCrowded(text: SceneText): SceneText[] {
  const words = text.text.split(' ');
  const numbers = words.length > 1 && distinct(words).length === words.length && words.every((word) => tickValue(word));
  if (!numbers || !isLevel(text) || /^\d{1,3}( \d00)$|( 000)+$/.test(text.text)) return [text];
  const width = (text.box.right - text.box.left) / (text.text.length - (words.length - 1) / 2);
  let left = text.box.left;
  return words.map((word) => {
    const box = { ...text.box, left, right: left + width * word.length };
    left = box.right + width / 2;
    return { ...text, text: word, box };
  });
}

/** Joins a `10` with an exponent that is set apart from it. */
export function withPowersJoined(texts: readonly SceneText[]): SceneText[] {
  const integers = new Sweep(
    texts.filter(({ text }) => /^-?\d\d?$/.test(text)),
    ({ box }) => box.left,
  );
  const exponents = new Set<SceneText>();
  const joined = texts.map((base) => {
    if (base.text !== '10' || !isLevel(base)) return base;
    const exponent = integers.near(base.box.right + 0.1 * base.size, 0.25 * base.size).find(({ box, size }) => {
      const rise = (base.box.bottom - box.bottom) / base.size;
      return rise > 0.25 && rise < 1.1 && size <= base.size;
    });
    if (!exponent) return base;
    exponents.add(exponent);
    return { ...base, text: `10^{${exponent.text}}`, box: { ...base.box, right: exponent.box.right } };
  });
  return joined.filter((text) => !exponents.has(text));
}
