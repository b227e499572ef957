import { heightAt } from '../../graphics/bitmap/polyline';
import { cluster, distinct, maxBy, minBy, spread } from '../lists';
import type { Frame } from './frames';
import { gap, length, middle, spans, union } from './geometry';
import { colourDistance } from './look';
import { printedIn } from './printed-values';
import { readRuler } from './ruler';
import { fitScale } from './scale';
import type { Sheet } from './sheet';

const FEWEST_VALUES = 4;
const AGREEMENT = 0.55;
/** In text heights: the shortest line, how far a value stands from it, and how far off the scale it may be. */
const SHORTEST_LINE = 5;
const REACH = 2.2;
const TOLERANCE = 0.3;
const SAME_COLOUR = 60;

/** The frame of lines that have values written along them instead of a value axis. Those values give the scale. */
export function printedFrame(sheet: Sheet): Frame | undefined {
  const { em } = sheet;
  const lines = sheet.shapes.filter(
    ({ form, box }) => form === 'line' && length(box, 'x') > SHORTEST_LINE * em && length(box, 'y') > 0,
  );
  const samples = printedIn(sheet.texts).flatMap(({ text, value }) => {
    const x = middle(text.box, 'x');
    const offers = lines
      .filter(({ box }) => spans(box, 'x', x, REACH * em))
      .map(({ points, stroke }) => {
        const corner = minBy(points, (point) => Math.abs(point[0] - x));
        const position = corner && Math.abs(corner[0] - x) < em ? corner[1] : heightAt(points, x);
        const isInColour = colourDistance(text.colour, stroke?.colour ?? '') < SAME_COLOUR;
        return { value, position, remoteness: Math.abs(position - middle(text.box, 'y')) - (isInColour ? em : 0) };
      });
    return (
      minBy(
        offers.filter(({ remoteness }) => remoteness < REACH * em),
        ({ remoteness }) => remoteness,
      ) ?? []
    );
  });
  const fit = fitScale(samples, TOLERANCE * em);
  const values = fit?.samples.map(({ value }) => value) ?? [];
  if (
    !fit ||
    fit.scale.slope > 0 ||
    distinct(values).length < FEWEST_VALUES - 1 ||
    values.length < Math.max(FEWEST_VALUES, AGREEMENT * samples.length)
  )
    return undefined;

  const drawn = union(lines.map(({ box }) => box));
  const under = sheet.texts.filter(({ box }) => box.top > drawn.bottom && gap(box, drawn, 'x') < em);
  const rows = cluster(under, ({ box }) => box.top, em / 2).filter(
    (row) => row.length > 1 && spread(row.map(({ box }) => middle(box, 'x'))) > length(drawn, 'x') / 2,
  );
  const isValues = (row: typeof under): boolean =>
    printedIn(row).filter(({ value }) => values.includes(value)).length > row.length / 2;
  const ticks = maxBy(rows.filter((row) => !isValues(row)).slice(0, 1), (row) => row.length);
  const bottom = ticks ? Math.min(...ticks.map(({ box }) => box.top)) - sheet.slack : drawn.bottom + em;
  const box = { left: drawn.left - 2 * em, right: drawn.right + 2 * em, top: drawn.top - 2 * em, bottom };
  const y = { ticks: [], scale: fit.scale, unit: '', anchored: false, texts: [] };
  return { box, drawn: true, x: ticks && readRuler(sheet, sheet.texts, box, 'bottom'), y, insets: [] };
}
