import { contains, overlaps } from '../../geometry';
import type { Box } from '../../types';
import type { Layers } from '../layers';
import { connectedPatches, grow, heightOf, longerSide, shorterSide, transpose, widthOf } from '../patches';
import { chroma, difference } from '../rgb';
import { boxOf, isGridLine, lengthOf, rubOutRule, type Rule } from './rules';
import type { Sheet } from './sheet';
import type { Block } from './solids';
import { ticksOf } from './ticks';

const SHORTEST_AXIS = 45;
const SHORTEST_WHISKER = 11;
const LARGEST_SPECK = 18;
const DARKEST_GRID = 100;
/** Fainter short lines are JPEG's echoes of edges. */
const FAINTEST_WHISKER = 45;
/** A long rule with more chroma than this is a level series. */
const GREYEST_SERIES = 40;

/** Takes the axes, grid lines, ticks, whiskers and medians off the sheet. Other rules are level stretches of curves. */
export function takeLines(all: readonly Rule[], blocks: readonly Block[], sheet: Sheet): Rule[] {
  const { unit } = sheet.layers;
  const rules = all.filter((rule) => !blocks.some(({ box }) => isSideOf(rule, box, unit)));
  const grid = rules.filter((rule) => isGridLine(rule, rules, sheet));
  const isLong = (rule: Rule): boolean =>
    lengthOf(rule) >= SHORTEST_AXIS * unit &&
    (chroma(rule.colour) < GREYEST_SERIES ||
      grid.some(({ colour }) => difference(colour, rule.colour) < GREYEST_SERIES));
  const whiskers = rules.filter(
    (rule) =>
      rule.upright && !isLong(rule) && rule.strength >= FAINTEST_WHISKER && lengthOf(rule) >= SHORTEST_WHISKER * unit,
  );
  const isWithin = (rule: Rule): boolean =>
    blocks.some(
      ({ box }) =>
        contains(grow(box, 3 * unit), boxOf(rule)) &&
        lengthOf(rule) > 0.8 * (rule.upright ? heightOf(box) : widthOf(box)),
    );
  const stems = rules.filter((rule) => rule.upright);
  const isCap = (rule: Rule): boolean =>
    !rule.upright &&
    stems.some(
      (stem) =>
        Math.abs(stem.at - (rule.from + rule.to) / 2) <= 1.5 * unit &&
        [stem.from, stem.to].some((end) => Math.abs(end - rule.at) <= 2.5 * unit),
    );
  const axes = rules.filter(isLong);
  const ticks = axes.flatMap((axis) => ticksOf(axis, sheet));
  for (const rule of [...ticks, ...axes]) rubOutRule(rule, sheet);
  // With the grid gone, the markers that lay on it stand alone.
  const short = rules.filter(
    (rule) => !isLong(rule) && (isWithin(rule) || ((whiskers.includes(rule) || isCap(rule)) && !isSpeck(rule, sheet))),
  );
  for (const rule of short) rubOutRule(rule, sheet);
  return [...axes, ...short, ...ticks];
}

/** Whether a rule is only a side of a small marker that stands alone. */
export function isSpeck(rule: Rule, sheet: Sheet): boolean {
  const { unit, width } = sheet.layers;
  const largest = LARGEST_SPECK * unit;
  if (lengthOf(rule) > largest) return false;
  const box = boxOf(rule);
  const near = sheet.pixelsIn(grow(box, largest + 1)).filter((pixel) => (sheet.ink[pixel] ?? 0) >= FAINTEST_WHISKER);
  const own = connectedPatches(near, width).filter((patch) => overlaps(patch.box, box));
  return (
    own.length === 1 &&
    own.every((patch) => longerSide(patch.box) <= largest && shorterSide(patch.box) > 0.6 * longerSide(patch.box))
  );
}

/** The faint edge or shadow of a screenshot. */
export function isPageBorder({ upright, at, strength }: Rule, { width, height, unit }: Layers): boolean {
  return strength < DARKEST_GRID && Math.min(at, (upright ? width : height) - at) < 14 * unit;
}

function isSideOf(rule: Rule, block: Box, unit: number): boolean {
  const box = rule.upright ? transpose(block) : block;
  const overhang = 3 * unit + rule.thickness;
  const isAlong =
    Math.min(Math.abs(rule.at - box.top), Math.abs(rule.at - box.bottom)) <= 2 * unit + rule.thickness / 2;
  return isAlong && rule.from >= box.left - overhang && rule.to <= box.right + overhang;
}

/** An error bar, or a line that can pass for part of a curve that it crosses. */
export function isDarkLine(rule: Rule, { unit }: Layers): boolean {
  return rule.strength > DARKEST_GRID && lengthOf(rule) >= SHORTEST_WHISKER * unit;
}
