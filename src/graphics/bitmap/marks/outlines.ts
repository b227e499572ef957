import { areaOf, centreOf, contains, narrowClip } from '../../geometry';
import type { Box } from '../../types';
import { clusters, enclose, grow, heightOf, longerSide, shorterSide, transpose, widthOf } from '../patches';
import { difference, meanColour, type Rgb } from '../rgb';
import { lengthOf, type Rule } from './rules';
import type { Sheet } from './sheet';
import type { Block } from './solids';

/** A white or hatched bar or box, which shows only by its outline. */
export interface OutlinedBlock extends Block {
  readonly outline: Rgb;
}

const FAINTEST_OUTLINE = 70;
/** Smaller ones are hollow markers. */
const SMALLEST_BLOCK = 12;
/** A share of the picture. A longer line is an axis or a grid line, and the end of no bar. */
const WIDEST_BLOCK = 0.45;
const WIDEST_STRIPE = 10;
const MOST_RULES = 1200;

export function findOutlinedBlocks(
  all: readonly Rule[],
  filled: readonly Block[],
  labels: readonly Box[],
  sheet: Sheet,
): OutlinedBlock[] {
  const { unit, rgb, width, height } = sheet.layers;
  const rules = all.filter((rule) => rule.strength >= FAINTEST_OUTLINE);
  if (rules.length > MOST_RULES) return [];
  // A dark bar swallows the side that it shares with a white one.
  const sides = [...rules, ...filled.flatMap(sidesOf)];
  const found: OutlinedBlock[] = [];
  const cells = rules
    .filter((cap) => lengthOf(cap) < WIDEST_BLOCK * (cap.upright ? height : width))
    .flatMap((cap) => [1, -1].flatMap((side) => cellUnder(cap, side, sides, unit) ?? []));
  for (const { box, outline } of cells.sort((a, b) => areaOf(a.box) - areaOf(b.box))) {
    const shared = [...filled, ...found].reduce((sum, block) => sum + areaOf(narrowClip(block.box, box) ?? box), 0);
    const isTaken = shared > 0.2 * areaOf(box);
    const isFrame =
      areaOf(box) > 0.2 * sheet.ink.length ||
      labels.some((label) => contains(box, label) && longerSide(label) > 3 * shorterSide(label));
    if (isTaken || isFrame || longerSide(box) < SMALLEST_BLOCK * unit) continue;
    const inside = sheet.pixelsIn(grow(box, -Math.min(2.5 * unit, shorterSide(box) / 2 - 0.5)));
    const isHatched = inside.filter((pixel) => (sheet.ink[pixel] ?? 0) > 50).length > 0.14 * inside.length;
    // The mean of a hatching varies with the size of the bar, so all hatchings of one ink get one tint.
    const tint = meanColour(
      rgb,
      inside.filter((pixel) => (sheet.ink[pixel] ?? 0) <= 50),
    );
    found.push({ box, outline, colour: isHatched ? darkened(tint, 0.7) : tint });
  }
  return joinHalves(joinStripes(found, unit), filled, rules, unit);
}

/** Level or upright hatching cuts a bar into many thin cells, which are no stack. */
function joinStripes(blocks: readonly OutlinedBlock[], unit: number): OutlinedBlock[] {
  const follows = (a: Box, b: Box): boolean =>
    Math.max(heightOf(a), heightOf(b)) < WIDEST_STRIPE * unit &&
    Math.abs(a.left - b.left) + Math.abs(a.right - b.right) < 3 * unit &&
    Math.max(a.top - b.bottom, b.top - a.bottom) < 2 * WIDEST_STRIPE * unit;
  const areStripes = ({ box: a }: Block, { box: b }: Block): boolean =>
    follows(a, b) || follows(transpose(a), transpose(b));
  return clusters(blocks, areStripes).flatMap((stripes) => {
    const [first] = stripes;
    if (!first || stripes.length < 3) return stripes;
    // Two directions of hatching are two series.
    const colour = darkened(first.colour, widthOf(first.box) > heightOf(first.box) ? 0.55 : 0.4);
    return { ...first, colour, box: stripes.map(({ box }) => box).reduce(enclose) };
  });
}

const darkened = ([red, green, blue]: Rgb, share: number): Rgb => [share * red, share * green, share * blue];

function sidesOf({ box, colour }: Block): Rule[] {
  return [false, true].flatMap((upright) => {
    const { left, top, right, bottom } = upright ? transpose(box) : box;
    return [top, bottom].map((at) => ({
      upright,
      at,
      from: left,
      to: right,
      thickness: 1,
      colour,
      strength: FAINTEST_OUTLINE,
    }));
  });
}

/** The rectangle between a rule that caps two sides and the next rule across them. */
function cellUnder(
  cap: Rule,
  side: number,
  rules: readonly Rule[],
  unit: number,
): { box: Box; outline: Rgb } | undefined {
  const slack = 2 * unit + cap.thickness / 2;
  const passes = (rule: Rule, at: number): boolean => rule.from <= at + slack && rule.to >= at - slack;
  const [first, last] = [cap.from, cap.to].map((end) =>
    rules.find(
      (rule) =>
        rule.upright !== cap.upright &&
        Math.abs(rule.at - end) <= slack &&
        passes(rule, cap.at) &&
        passes(rule, cap.at + side * (slack + 2)),
    ),
  );
  if (!first || !last || last.at - first.at < 3 * unit) return undefined;
  // A side may go on as the side of a shorter bar next to it.
  const reaches = (rule: Rule, at: number): boolean =>
    rules.some(
      (next) =>
        next.upright === rule.upright &&
        Math.abs(next.at - rule.at) <= slack &&
        passes(next, at) &&
        (passes(rule, next.from) || passes(rule, next.to)),
    );
  const [floor] = rules
    .filter(
      (rule) =>
        rule.upright === cap.upright &&
        (rule.at - cap.at) * side > 2 * unit &&
        passes(rule, first.at) &&
        passes(rule, last.at),
    )
    .filter((rule) => reaches(first, rule.at) && reaches(last, rule.at))
    .sort((a, b) => (a.at - b.at) * side);
  if (!floor) return undefined;
  const box = { left: first.at, right: last.at, top: Math.min(cap.at, floor.at), bottom: Math.max(cap.at, floor.at) };
  return { box: cap.upright ? transpose(box) : box, outline: cap.colour };
}

/** The median cuts the box of a box plot in two. Unlike a stack, it stands on no axis. */
function joinHalves(
  blocks: readonly OutlinedBlock[],
  filled: readonly Block[],
  rules: readonly Rule[],
  unit: number,
): OutlinedBlock[] {
  const abuts = (a: Box, b: Box): boolean =>
    Math.abs(a.left - b.left) + Math.abs(a.right - b.right) < 2 * unit &&
    Math.min(Math.abs(a.bottom - b.top), Math.abs(a.top - b.bottom)) < 2 * unit;
  const touch = (a: Block, b: Block): boolean => abuts(a.box, b.box) || abuts(transpose(a.box), transpose(b.box));
  return clusters(blocks, touch).flatMap((group) => {
    const [one, other] = group;
    if (!one || !other || group.length > 2 || difference(one.colour, other.colour) > 30) return group;
    const box = enclose(one.box, other.box);
    const [x, y] = centreOf(box);
    const isWhisker = (rule: Rule): boolean => {
      const frame = rule.upright ? box : transpose(box);
      return (
        Math.abs(rule.at - (rule.upright ? x : y)) < 2 * unit &&
        lengthOf(rule) > 3 * unit &&
        rule.from <= frame.bottom + 4 * unit &&
        rule.to >= frame.top - 4 * unit
      );
    };
    return rules.some(isWhisker) && !filled.some((block) => touch(block, one) || touch(block, other))
      ? [{ ...one, box }]
      : group;
  });
}
