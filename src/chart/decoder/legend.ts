import type { Box, Point, SceneText } from '../../graphics/types';
import { cluster, distinct, extent, groupBy, median, minBy, sortBy, spread } from '../lists';
import { centre, distance, encloses, gap, length, middle, sameSpan, Sweep, union } from './geometry';
import { colourDistance, lookKey, paintKey, type Look } from './look';
import { steps } from './scale';
import type { Shape } from './shapes';
import { isLevel, type Sheet } from './sheet';
import { candidateFor, RAGGED_REACH, SWATCH, type Candidate } from './swatch';
import { continues, withNextLines } from './tick-labels';
import { tickValue } from './tick-value';

export interface LegendEntry {
  readonly name: string;
  readonly look: Look;
  readonly texts: readonly SceneText[];
  /** The sample drawn beside the name, which is not data. */
  readonly swatch: readonly Shape[];
  readonly box: Box;
}

/** More words than this beside marks, in no row or column, label the marks themselves. */
const MOST_STRAYS = 24;

/** The entries of all legends of a picture. `texts` are those that are no tick labels. */
export function findLegend(sheet: Sheet, texts: readonly SceneText[]): LegendEntry[] {
  const small = sheet.shapes.filter(
    ({ box }) => length(box, 'x') <= 2 * SWATCH.width * sheet.em && length(box, 'y') <= 2 * SWATCH.height * sheet.em,
  );
  const index = new Sweep(small, ({ box }) => middle(box, 'y'));
  const level = texts.filter(isLevel);
  const onLine = cornerTest(sheet);
  const [before, after] = ([1, -1] as const).map((side) => {
    const candidates = level.flatMap((text) => candidateFor(text, side, index, sheet) ?? []);
    return confirmed(
      candidates.filter(({ look }) => !look.marker || look.line || !onLine(look.marker.at)),
      sheet,
    );
  }) as [Candidate[], Candidate[]];
  // In a legend of one row, each name has a swatch on both sides: the side that serves more names is the right one.
  const chosen = after.length > before.length && (before.length < 2 || after.every(isClose)) ? after : before;
  const rest = level.filter((text) => !chosen.some((entry) => entry.text === text));
  return chosen.map(({ text, swatch, key, look }) => {
    const head = rest.find(
      (above) => continues(above, text) && middle(key, 'y') < middle(text.box, 'y') - text.size / 3,
    );
    const { label, parts } = withNextLines(head ?? text, head ? [text, ...rest] : rest);
    return { name: label.text, look, texts: parts, swatch, box: union([key, label.box]) };
  });
}

/** Tells whether a point is a corner of a long line, where a marker is data whatever is written beside it. */
function cornerTest(sheet: Sheet): (point: Point) => boolean {
  const long = sheet.shapes.filter(({ form, box }) => form === 'line' && length(box, 'x') > SWATCH.width * sheet.em);
  const corners = new Sweep(
    long.flatMap(({ points }) => (points.length > 2 ? points : [])),
    ([x]) => x,
  );
  return (point) => corners.near(point[0], sheet.slack).some((corner) => distance(corner, point) <= sheet.slack);
}

function isClose({ text, key }: Candidate): boolean {
  return gap(text.box, key, 'x') < SWATCH.reach * text.size;
}

/** Keeps the candidates that stand in a column or a row of like entries, or alone with a swatch that cannot be data. */
function confirmed(candidates: readonly Candidate[], sheet: Sheet): Candidate[] {
  const owners = groupBy(candidates, ({ swatch }) => swatch[0]).flatMap(
    (rivals) =>
      minBy(rivals, ({ text, key }) => Math.abs(middle(text.box, 'y') - middle(key, 'y')) + gap(text.box, key, 'x')) ??
      [],
  );
  const tolerance = Math.max(sheet.slack, 0.15 * sheet.em);
  const columns = cluster(owners, ({ key }) => middle(key, 'x'), tolerance).flatMap((column) =>
    cluster(column, ({ key }) => middle(key, 'y'), 4 * sheet.em),
  );
  const close = owners.filter(isClose);
  const rows = cluster(close, ({ key }) => middle(key, 'y'), tolerance).flatMap(unbroken);
  const listed = new Set([...columns, ...rows].filter(isList).flat());
  const strays = close.filter((entry) => !listed.has(entry));
  const alone = strays.length > MOST_STRAYS ? [] : strays.filter((entry) => standsAlone(entry, close, sheet));
  return sortBy([...listed, ...alone], ({ swatch }) => swatch[0]?.order ?? 0);
}

/** Splits a row where its entries stand too far apart to be one legend. */
function unbroken(row: readonly Candidate[]): Candidate[][] {
  const runs: Candidate[][] = [];
  for (const entry of sortBy(row, ({ key }) => key.left)) {
    const last = runs.at(-1)?.at(-1);
    const space = last ? gap(union([last.key, last.text.box]), union([entry.key, entry.text.box]), 'x') : Infinity;
    if (space > RAGGED_REACH * entry.text.size) runs.push([]);
    runs.at(-1)?.push(entry);
  }
  return runs;
}

function isList(entries: readonly Candidate[]): boolean {
  if (entries.length < 2 || distinct(entries.map(({ text }) => text.text)).length < 2) return false;
  const edges = (['left', 'right'] as const).map((edge) =>
    spread(entries.map(({ text }) => text.box[edge] / text.size)),
  );
  if (!entries.every(isClose) && Math.min(...edges) > 0.3) return false;
  const varied = distinct(entries.map(({ look }) => lookKey(look))).length > entries.length / 2;
  const width = median(entries.map(({ key }) => length(key, 'x')));
  const even = entries.every(({ key, text }) => Math.abs(length(key, 'x') - width) < text.size / 5);
  const numbers = entries.every(({ text }) => tickValue(text.text));
  return numbers ? varied && even : varied || (even && entries.every(({ look }) => look.patch && !look.marker));
}

function standsAlone(entry: Candidate, all: readonly Candidate[], sheet: Sheet): boolean {
  const { text, key, look, swatch } = entry;
  if (tickValue(text.text)) return false;
  // A line that ends in a head is an arrow, and a patch that is no rectangle or marker is one too.
  if (swatch.some((shape) => shape.form === 'area' && shape.points.length < 6 && !isCentredOn(shape, key)))
    return false;
  if (look.line) return length(key, 'x') > text.size && length(key, 'y') < 1.5 * text.size;
  const { patch } = look;
  if (
    !patch ||
    (patch.form === 'area' && !look.marker) ||
    all.some((rival) => rival !== entry && rival.text.text !== text.text && lookKey(rival.look) === lookKey(look))
  )
    return false;
  const alike = sheet.shapes.filter((shape) => !swatch.includes(shape) && paintKey(shape) === paintKey(patch));
  if (sheet.exact && look.marker && isPaintedApart(patch, alike)) return true;
  // A marker beside a word is often a labelled point.
  const labelled =
    look.marker &&
    (look.marker.symbol !== 'square' ||
      alike.every(({ box }) => Math.abs(length(box, 'y') - length(key, 'y')) < sheet.slack)) &&
    (alike.length < 5 ||
      alike.some(({ box }) => distance(centre(box), centre(key)) < 2 * text.size) ||
      gap(text.box, key, 'x') < 0.4 * text.size);
  return (
    !labelled && alike.length > 1 && !alike.some(({ box }) => !look.marker && sameSpan(box, key, 'x', sheet.slack))
  );
}

/** A plot paints the markers of a series in one go, and its legend's sample later. */
function isPaintedApart(sample: Shape, alike: readonly Shape[]): boolean {
  const orders = alike.filter(({ form }) => form === sample.form).map(({ order }) => order);
  const [, longestPause] = extent(steps(orders));
  return orders.length > 1 && sample.order - (orders.at(-1) ?? Infinity) > longestPause + 2;
}

/** Whether a text heads a legend, standing just before its first swatch or just over it. */
export function headsLegend(text: SceneText, legend: readonly LegendEntry[]): boolean {
  return legend.some(({ box, texts }) => {
    const before =
      text.box.right < box.left &&
      gap(text.box, box, 'x') < 1.5 * text.size &&
      gap(text.box, box, 'y') < -text.size / 3;
    const over =
      text.box.bottom < box.top &&
      gap(text.box, box, 'y') < text.size &&
      Math.abs(text.box.left - box.left) < text.size / 2;
    return isLevel(text) && text.size < 1.5 * (texts[0]?.size ?? 0) && (before || over);
  });
}

/** Whether a shape is the box around a legend. */
export function framesLegend({ box, fill, form, curved }: Shape, legend: readonly LegendEntry[], em: number): boolean {
  const roomy = length(box, 'x') > 2 * em && length(box, 'y') < (2.5 * legend.length + 3) * em;
  if (!roomy || (form !== 'rectangle' && !curved) || (fill && colourDistance(fill.colour, '#ffffff') > 40))
    return false;
  const held = legend.filter((entry) => encloses(box, entry.box)).map((entry) => entry.box);
  return held.length > 0 && sameSpan(union(held), box, 'x', 4 * em);
}

function isCentredOn({ box }: Shape, key: Box): boolean {
  return Math.abs(middle(box, 'x') - middle(key, 'x')) < length(key, 'x') / 4;
}
