import { distinct, median, share, sum } from '../lists';
import type { ChartPanel } from '../types';
import { area, encloses, length, middle, overlapArea, spans } from './geometry';
import type { Plot } from './plot';
import { tickValue } from './tick-value';

/** Shares of a plot's area: what measuring could not explain, and the rectangles of a heat map. */
const MOST_UNEXPLAINED = 0.035;
const MOST_TILED = 0.93;
/** A narrower frame is a colour bar. */
const NARROWEST = 0.15;
const FEWEST_UNLABELLED = 5;
const FEWEST_SCATTERED = 3;
const LIKE_A_MULTIPLIER = /^[1lI]e\S{1,8}$|^[x×*] ?10/;

/** The panel of a bitmap, or only its labels if there are signs that measuring has gone wrong. */
export function withoutDoubtfulNumbers(panel: ChartPanel, plot: Plot): ChartPanel {
  if (plot.sheet.exact || !(isPicture(plot) || hasLostMultiplier(plot) || isScraps(panel, plot))) return panel;
  const names = distinct(panel.series.flatMap(({ name }) => (panel.kind === 'box' ? [] : (name ?? []))));
  return {
    ...panel,
    kind: 'other',
    horizontal: undefined,
    stacked: undefined,
    series: names.map((name) => ({ name, points: [] })),
  };
}

/** Boxes that hold words, by a row of numbers that no axis or tick goes with: an array, a log, a timeline. */
export function isDiagram({ frame: { drawn, x, y }, sheet, shapes }: Plot): boolean {
  if (!sheet.exact || drawn || x?.anchored || y?.anchored) return false;
  const words = sheet.texts.filter(({ text }) => !tickValue(text));
  const boxes = shapes.filter(({ form, box }) => form === 'rectangle' && area(box) > sheet.em ** 2);
  return boxes.length > 2 && share(boxes, ({ box }) => words.some((word) => encloses(box, word.box))) > 0.5;
}

/** A heat map, a colour bar, a cloud of points, contours or a photograph between axes. */
function isPicture({ frame: { box }, sheet, shapes }: Plot): boolean {
  const tiles = shapes.filter((shape) => shape.form === 'rectangle' && area(shape.box) < 0.8 * area(box));
  return (
    length(box, 'x') < NARROWEST * length(box, 'y') ||
    sum(sheet.images.map((image) => overlapArea(image, box))) > MOST_UNEXPLAINED * area(box) ||
    sum(tiles.map((tile) => overlapArea(tile.box, box))) > MOST_TILED * area(box)
  );
}

/** Something like `1e14` stands over the y axis, but did not go into its scale. */
function hasLostMultiplier({ frame: { box, y }, sheet }: Plot): boolean {
  return sheet.texts.some(
    (text) =>
      LIKE_A_MULTIPLIER.test(text.text) &&
      spans(text.box, 'x', box.left, 2 * sheet.em) &&
      Math.abs(middle(text.box, 'y') - box.top) < 2 * sheet.em &&
      !(y?.scale?.kind === 'linear' && y.texts.includes(text)),
  );
}

/** A few marks that no label accounts for. */
function isScraps({ kind, series, x, horizontal }: ChartPanel, { frame }: Plot): boolean {
  const sizes = series.map(({ points }) => points.length);
  const places = distinct(series.flatMap(({ points }) => points.map(([place]) => place)));
  if (places.length === 0) return false;
  if (kind === 'scatter')
    return x.scale === 'category'
      ? places.length === 1 && sum(sizes) > series.length
      : median(sizes) < FEWEST_SCATTERED;
  if (kind === 'box') return places.length < 0.4 * ((horizontal ? frame.y : frame.x)?.ticks.length ?? 0);
  return (
    kind === 'bar' &&
    places.every((place) => place === '') &&
    Math.max(...sizes) < FEWEST_UNLABELLED &&
    series.every(({ name }) => name === null)
  );
}
