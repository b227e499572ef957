import type { Box, SceneText } from '../../graphics/types';
import { cluster, distinct, groupBy, maxBy, median, minBy, sortBy, sum } from '../lists';
import type { ChartPanel, Series } from '../types';
import { centre, gap, holds, length, low, middle, other, spans, union, type Direction } from './geometry';
import { findLegend, type LegendEntry } from './legend';
import { colourDistance, inkOf, isWhite, paintKey } from './look';
import { legendNames } from './naming';
import { labels, printedIn, type Printed } from './printed-values';
import { tidy } from './scale';
import type { Shape } from './shapes';
import type { Sheet } from './sheet';
import { blocksOfLines } from './text-blocks';

interface ValuedBar {
  readonly shape: Shape;
  readonly printed?: Printed;
}

interface Reading {
  readonly grow: Direction;
  readonly bars: readonly ValuedBar[];
  /** The value of one pixel of length. */
  readonly rate: number;
}

/** The share of bars whose length must be in proportion to the number written at them. */
const AGREEMENT = 0.6;
const LENGTH_ERROR = 2.5;
const RELATIVE_ERROR = 0.03;
const MOST_BARS = 300;
const SAME_COLOUR = 60;

/** Bars with no value axis, whose values are written on them, as in newspapers and survey reports. */
export function readPrintedBars(sheet: Sheet): ChartPanel | undefined {
  const numbers = printedIn(sheet.texts);
  const rectangles = sheet.shapes.filter(
    ({ form, fill, stroke }) => form === 'rectangle' && (!isWhite(fill) || stroke),
  );
  if (rectangles.length > MOST_BARS) return undefined;
  const readings = (['x', 'y'] as const).flatMap((grow) => proportional(rectangles, numbers, grow, sheet) ?? []);
  const reading = maxBy(readings, ({ bars }) => bars.filter(({ printed }) => printed).length);
  if (!reading) return undefined;

  const { grow, bars, rate } = reading;
  const values = new Set(bars.map(({ printed }) => printed?.text));
  const shapes = new Set(bars.map(({ shape }) => shape));
  const free = sheet.texts.filter((text) => !values.has(text));
  const legend = findLegend({ ...sheet, shapes: sheet.shapes.filter((shape) => !shapes.has(shape)) }, free);
  const words = free.filter((text) => !legend.some((entry) => entry.texts.includes(text)));
  const categories = categoriesOf(reading, words, sheet);
  const series = seriesOf(reading, categories).map((set, _, sets): Series => {
    const colours = set.map(({ shape }) => inkOf(shape));
    return {
      name: sets.length > 1 ? nameOf(set, reading, legend, words, sheet) : null,
      points: set.map((bar) => [
        categories.get(bar)?.text ?? '',
        bar.printed?.value ?? tidy(rate * length(bar.shape.box, grow), rate),
      ]),
      ...(distinct(colours).length > 1 ? { pointColours: colours } : { colour: colours[0] }),
    };
  });
  const unit = bars.find(({ printed }) => printed?.unit)?.printed?.unit;
  return {
    title: null,
    kind: 'bar',
    x: { label: null, scale: 'category' },
    y: { label: null, scale: 'linear', unit, resolution: Number(rate.toPrecision(2)) },
    horizontal: grow === 'x' || undefined,
    stacked: isStacked(reading, sheet) || undefined,
    series,
  };
}

/** The bars of the commonest thickness, if one rate turns most of their lengths into their numbers. */
function proportional(
  rectangles: readonly Shape[],
  numbers: readonly Printed[],
  grow: Direction,
  sheet: Sheet,
): Reading | undefined {
  const alike = cluster(rectangles, ({ box }) => length(box, other(grow)), 1.5 * sheet.slack);
  const shapes =
    maxBy(alike, (set) => sum(set.map(({ box }) => Number(numbers.some(({ text }) => labels(text, box, grow)))))) ?? [];
  const offers = shapes.flatMap((shape) =>
    numbers.filter(({ text }) => labels(text, shape.box, grow)).map((printed) => ({ shape, printed })),
  );
  const agreeing = (rate: number): typeof offers =>
    offers.filter(({ shape, printed: { value, rounding } }) => {
      const error = Math.abs(Math.abs(value) - rate * length(shape.box, grow));
      return (
        error <= Math.min(rounding, 3 * rate * LENGTH_ERROR) + rate * LENGTH_ERROR + RELATIVE_ERROR * Math.abs(value)
      );
    });
  const rates = offers
    .map(({ shape, printed }) => Math.abs(printed.value) / length(shape.box, grow))
    .filter((rate) => rate > 0 && rate < Infinity);
  const best = agreeing(maxBy(rates, (rate) => distinct(agreeing(rate).map(({ shape }) => shape)).length) ?? NaN);
  const rate =
    sum(best.map(({ printed }) => Math.abs(printed.value))) / sum(best.map(({ shape }) => length(shape.box, grow)));
  const bars = shapes.map((shape) => ({
    shape,
    printed: minBy(
      best.filter((offer) => offer.shape === shape),
      ({ printed: { text } }) => gap(text.box, shape.box, grow),
    )?.printed,
  }));
  const read = bars.filter(({ printed }) => printed);
  const isVaried = distinct(read.map(({ printed }) => printed?.value)).length >= 2;
  // Swatches can be as thick as the bars, but stand in no row of them.
  const listed = bars.filter(
    (bar) =>
      bar.printed ??
      (length(bar.shape.box, grow) > 1.5 * length(bar.shape.box, other(grow)) ||
        read.some(({ shape }) => gap(shape.box, bar.shape.box, other(grow)) < 0)),
  );
  const inOrder = cluster(listed, ({ shape }) => middle(shape.box, other(grow)), 2 * sheet.slack).flatMap((row) =>
    sortBy(row, ({ shape }) => (grow === 'x' ? shape.box.left : -shape.box.bottom)),
  );
  return isVaried && read.length >= AGREEMENT * listed.length ? { grow, bars: inOrder, rate } : undefined;
}

/** The label to the left of each level bar, or under each upright one. */
function categoriesOf(
  { grow, bars }: Reading,
  words: readonly SceneText[],
  sheet: Sheet,
): Map<ValuedBar, SceneText | undefined> {
  const across = other(grow);
  const whole = union(bars.map(({ shape }) => shape.box));
  const rowOf = (box: Box): Box =>
    union([box, ...bars.map(({ shape }) => shape.box).filter((bar) => gap(bar, box, across) < 0)]);
  const outside = words.filter(({ box }) => {
    const isBefore = grow === 'x' ? middle(box, 'x') < whole.left + sheet.em : box.top > whole.bottom - sheet.slack;
    return (
      isBefore &&
      spans(whole, across, middle(box, across), sheet.em) &&
      !bars.some(({ shape }) => holds(shape.box, centre(box)))
    );
  });
  const places = distinct(bars.map(({ shape }) => Math.round(middle(shape.box, across))));
  const blocks = blocksOfLines(
    outside,
    (line, next) =>
      grow === 'y' ||
      ![line, next].every(({ box, size }) => places.some((place) => Math.abs(place - middle(box, 'y')) < size / 3)),
  );
  const nearest = Math.min(...blocks.map(({ box }) => gap(box, whole, grow)));
  const names = blocks.filter(({ box }) => gap(box, whole, grow) < nearest + (grow === 'y' ? 1 : 12) * sheet.em);
  const remoteness = (name: SceneText, box: Box): number =>
    Math.max(0, gap(name.box, box, across)) +
    Math.abs(middle(name.box, across) - middle(box, across)) / 2 +
    gap(name.box, rowOf(box), grow) / 50;
  return new Map(bars.map((bar) => [bar, minBy(names, (name) => remoteness(name, bar.shape.box))]));
}

/** By colour, or by place in the row where colours repeat. One bar a category is one series, whatever its colours. */
function seriesOf({ bars }: Reading, categories: ReadonlyMap<ValuedBar, SceneText | undefined>): ValuedBar[][] {
  const rows = groupBy(bars, (bar) => categories.get(bar));
  const ranks = new Map(rows.flatMap((row) => row.map((bar, rank) => [bar, rank] as const)));
  const byRank = groupBy(bars, (bar) => ranks.get(bar));
  const byColour = groupBy(bars, ({ shape }) => paintKey(shape));
  const isOneARow = byColour.every((set) => distinct(set.map((bar) => categories.get(bar))).length === set.length);
  return isOneARow && byColour.length <= byRank.length + 1 && rows.some((row) => row.length !== byRank.length)
    ? byColour
    : byRank;
}

/** From the legend, or else from the heading over the series' column. */
function nameOf(
  set: readonly ValuedBar[],
  { grow, bars }: Reading,
  legend: readonly LegendEntry[],
  words: readonly SceneText[],
  sheet: Sheet,
): string | null {
  const whole = union(bars.map(({ shape }) => shape.box));
  const [first] = set;
  const [keyed] = legendNames([{ patch: first?.shape }], legend, whole, sheet);
  if (keyed || !first) return keyed ?? null;
  const { box } = first.shape;
  const beside = words.filter((text) =>
    grow === 'x'
      ? text.box.bottom < box.top + sheet.slack && text.box.bottom > whole.top - 7 * sheet.em
      : gap(text.box, whole, 'y') < 0 && gap(text.box, whole, 'x') > 0,
  );
  const headings = blocksOfLines(beside, () => true).filter(
    (text) =>
      length(text.box, 'x') < 0.7 * length(sheet.page, 'x') &&
      (grow === 'y' || text.box.bottom > whole.top - 3 * sheet.em),
  );
  const column = median(set.map(({ shape }) => middle(shape.box, grow)));
  const isInColour = (text: SceneText): boolean => colourDistance(text.colour, inkOf(first.shape)) < SAME_COLOUR;
  return (
    minBy(
      headings,
      (text) =>
        Math.abs(middle(text.box, grow) - (column + middle(box, grow)) / 2) - (isInColour(text) ? 3 * sheet.em : 0),
    )?.text ?? null
  );
}

function isStacked({ grow, bars }: Reading, sheet: Sheet): boolean {
  const carried = bars.filter(({ shape: { box } }) =>
    bars.some(
      ({ shape }) =>
        low(shape.box, grow) < low(box, grow) &&
        Math.abs(gap(shape.box, box, grow)) <= 2 * sheet.slack &&
        gap(shape.box, box, other(grow)) < 0,
    ),
  );
  return carried.length >= bars.length / 3;
}
