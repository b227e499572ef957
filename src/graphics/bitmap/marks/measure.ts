import { contains } from '../../geometry';
import type { Box, Scene } from '../../types';
import type { Layers } from '../layers';
import { grow, shorterSide } from '../patches';
import { difference, type Rgb } from '../rgb';
import type { Lettering } from '../text/labels';
import { likelyBars, mend, rectanglesOf, sharpen } from './bars';
import { takeBoxes } from './boxes';
import { curveMarks, withoutRims } from './curves';
import { findRules } from './find-rules';
import { findInks } from './inks';
import { leftovers } from './leftovers';
import { findOutlinedBlocks } from './outlines';
import { findPies } from './pies';
import { endsOf } from './rules';
import { isDarkLine, isPageBorder, isSpeck, takeLines } from './scaffold';
import { polyline, rectangle } from './shapes';
import { Sheet } from './sheet';
import { type Block, findBackdrops, findSolids, SAME_PAINT } from './solids';
import { strayHatching } from './stray-hatching';
import { takeSwatches } from './swatches';

/** Below this share of flat colour a picture is a photograph or a rendering. */
const LEAST_FLAT_SHARE = 0.45;

/** Finds the marks that a vector file of the same picture would hold. What they do not explain is given as images. */
export function measureMarks(layers: Layers, { labels, unread }: Lettering): Pick<Scene, 'marks' | 'images'> {
  const flat = [...layers.fields, ...layers.slivers].reduce((sum, area) => sum + area.pixels.length, 0);
  if (flat < LEAST_FLAT_SHARE * layers.width * layers.height) return { marks: [], images: [] };
  const sheet = new Sheet(layers);
  const snap = newPalette();
  const texts = labels.map((label) => label.text);
  for (const { pixels } of [...labels, ...unread]) sheet.rubOut(pixels, Math.round(layers.unit));

  const backdrops = findBackdrops(sheet);
  for (const { box, colour } of backdrops) sheet.layGround(box, colour);
  const boxes = takeBoxes(
    sheet,
    texts.flatMap(({ text, box }) => (text.length > 2 ? box : [])),
    snap,
  );
  const solids = findSolids(sheet, backdrops).filter(
    (solid) => !boxes.some(({ box }) => contains(grow(box, 3 * layers.unit), solid.box)),
  );
  const pies = findPies(solids, sheet);
  const slices = new Set(pies.flatMap((pie) => pie.solids));
  const pieces = solids.filter((solid) => !slices.has(solid)).flatMap((solid) => rectanglesOf(solid, sheet));
  const bars = likelyBars(mend(pieces, sheet), layers.unit).map((bar) => sharpen(bar, sheet));
  for (const { box, colour } of bars) sheet.layGround(box, colour);

  const swatches = takeSwatches(texts, [...bars, ...pies.flatMap((pie) => pie.solids)], sheet);
  const rules = findRules(sheet).filter((rule) => !isPageBorder(rule, layers) && !isSpeck(rule, sheet));
  const outlined = findOutlinedBlocks(
    rules,
    bars,
    texts.map((text) => text.box),
    sheet,
  );
  const lines = takeLines(rules, [...bars, ...outlined], sheet);
  for (const { box } of [...backdrops, ...bars]) rubOutRim(box, sheet);
  for (const { box } of outlined) sheet.rubOutBox(grow(box, 2 * layers.unit));

  const dark = lines.filter((rule) => isDarkLine(rule, layers));
  const curves = findInks(sheet).map((ink) => ({
    ink,
    marks: curveMarks(ink, snap(ink.colour), texts, dark, sheet),
  }));
  for (const { ink, marks } of curves) if (marks.length > 0) sheet.rubOut(ink.pixels);

  const marks = [
    ...backdrops.map(({ box, colour }) => rectangle(box, { fill: colour })),
    ...bars.toSorted(inPaintingOrder).map(({ box, colour }) => rectangle(box, { fill: snap(colour) })),
    ...swatches.map(({ box, colour }) => rectangle(box, { fill: snap(colour) })),
    ...outlined
      .toSorted(inPaintingOrder)
      .map(({ box, colour }) => rectangle(box, { fill: snap(colour), stroke: snap([0, 0, 0]) })),
    ...boxes,
    ...pies.flatMap((pie) => pie.wedges),
    ...lines.map((rule) => polyline(endsOf(rule), { stroke: snap(rule.colour) })),
    ...withoutRims(curves.map((curve) => curve.marks)),
  ];
  const filled = [...bars, ...boxes.map(({ box }) => ({ box, colour: sheet.page }))];
  return { marks, images: leftovers(sheet, strayHatching(filled, outlined, rules, sheet)) };
}

/** Gives colours that differ only by noise one value, so that equal styles compare equal. */
function newPalette(): (colour: Rgb) => Rgb {
  const known: Rgb[] = [];
  return (colour) => {
    const same = known.find((other) => difference(other, colour) < SAME_PAINT);
    if (!same) known.push(colour);
    return same ?? colour;
  };
}

/** Tools paint series from left to right, and stacks from the bottom up. */
function inPaintingOrder({ box: a }: Block, { box: b }: Block): number {
  if (Math.abs(a.left - b.left) > 2) return a.left - b.left;
  return Math.abs(a.right - b.right) > 2 ? a.top - b.top : b.top - a.top;
}

/** The rim of a bar is a blend with what lies beside it, or an outline. */
function rubOutRim(box: Box, sheet: Sheet): void {
  const reach = 1.8 * sheet.layers.unit;
  const inner = grow(box, -Math.min(reach, shorterSide(box) / 2));
  const outer = grow(box, reach);
  for (const strip of [{ bottom: inner.top }, { top: inner.bottom }, { right: inner.left }, { left: inner.right }])
    sheet.rubOutBox({ ...outer, ...strip });
}
