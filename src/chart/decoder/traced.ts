import { heightAt } from '../../graphics/bitmap/polyline';
import type { Point } from '../../graphics/types';
import { cluster, distinct, extent, maxBy, median, minBy, share, sortBy, sum } from '../lists';
import type { Curve } from './curves';
import { boundsOf, length, middle } from './geometry';
import { colourOf, isGrey } from './look';
import type { Plot } from './plot';
import { isStraight } from './polylines';
import { printedNotes, printedValue } from './printed-values';
import type { Ruler } from './ruler';
import { positionOf, steps } from './scale';
import { isSlanted } from './tick-labels';
import { tickValue } from './tick-value';

/** An unnamed line that spans less of its plot than this is a scrap of something else. */
const LEAST_SPAN = 0.3;
/** In pixels: how far a traced point may be from where it was drawn, and the least room between points that can be told apart. */
const TRACING_ERROR = 3;
const LEAST_PITCH = 7;
const FEWEST_WRITTEN = 3;
const FEWEST_IN_A_CLOUD = 8;

/** Drops what tracing a bitmap leaves beside the data: scraps of lines, fits, and stray markers around lines. */
export function withoutScraps<T extends Curve & { name: string | null }>(curves: readonly T[], { frame }: Plot): T[] {
  const span = ({ points }: T): number => {
    const [first, last] = extent(points.map(([x]) => x));
    return (last - first) / length(frame.box, 'x');
  };
  const isCloud = sum(curves.map(({ look, points }) => (look.line ? 0 : points.length))) >= FEWEST_IN_A_CLOUD;
  const isFit = ({ look, points }: T): boolean => isCloud && !look.marker && isStraight(points, 2 * TRACING_ERROR);
  const long = curves.filter(
    (curve) => curve.look.line && (curve.name !== null || (span(curve) >= LEAST_SPAN && !isFit(curve))),
  );
  const lines: T[] = [];
  for (const curve of sortBy(long, (line) => -span(line) - (line.name === null ? 0 : 1))) {
    if (!lines.some((line) => isEcho(curve, line))) lines.push(curve);
  }
  const hasData = lines.some(({ look, points }) => look.marker ?? points.length > 2);
  const mostPoints = Math.max(0, ...lines.map(({ points }) => points.length));
  return curves.filter((curve) =>
    curve.look.line
      ? lines.includes(curve)
      : !hasData || curve.points.length > (curve.name === null ? 2 * mostPoints : 2),
  );
}

/** JPEG can split the colour of one line in two, most of all into black and grey. */
function isEcho(curve: Curve & { name: string | null }, line: Curve): boolean {
  const areGrey = [curve, line].every(({ look }) => isGrey(colourOf(look) ?? ''));
  const coincide = share(curve.points, ([x, y]) => Math.abs(heightAt(line.points, x) - y) <= 2 * TRACING_ERROR) >= 0.8;
  return coincide && (curve.name === null || areGrey);
}

/**
 * A traced line shows only where it turns. If its points lie at the years, the ticks, the written values or the markers of its plot,
 * it is read at all of those.
 */
export function atRegularPlaces({ points, look }: Curve, curves: readonly Curve[], plot: Plot): readonly Point[] {
  const ruler = plot.frame.x;
  const [first, last] = extent(points.map(([x]) => x));
  if (!look.line) return points;
  // Dashes and crossings make a trace waver.
  const isBroken =
    look.line.dash.length > 0 || curves.some((other) => other.look.marker && colourOf(other.look) === colourOf(look));
  for (const all of [
    writtenPlaces(points, plot),
    ruler?.ticks.map(({ position }) => position) ?? [],
    ...finerPlaces(ruler),
    ...(look.marker ? [] : markedPlaces(curves)),
  ]) {
    const pitch = median(steps(all));
    const reach = Math.max(TRACING_ERROR, Math.min(0.15 * pitch, plot.sheet.em));
    const places = all.filter((x) => x > first - reach && x < last + reach);
    const nearest = (x: number): number => minBy(places, (place) => Math.abs(place - x)) ?? NaN;
    const sampled = places.map((x): Point => [
      x,
      points.find((point) => look.marker && Math.abs(point[0] - x) <= reach)?.[1] ?? heightAt(points, x),
    ]);
    const endsAtPlaces = [first, last].every((x) => Math.abs(nearest(x) - x) <= 2 * reach);
    const isFaithful = look.marker
      ? points.every(([x]) => Math.abs(nearest(x) - x) <= reach)
      : share(
          points,
          ([x, y]) =>
            Math.abs(nearest(x) - x) <= reach ||
            Math.abs(heightAt(sampled, x) - y) <= (isBroken ? 1 : 0.5) * TRACING_ERROR,
        ) >= 0.85;
    if (!(pitch >= LEAST_PITCH) || !endsAtPlaces || !isFaithful) continue;
    // Markers show all the points there are, unless a few are hidden.
    if (look.marker && points.length < 0.75 * places.length)
      return points.map(([x, y]) => [Math.abs(nearest(x) - x) <= reach ? nearest(x) : x, y]);
    return sampled;
  }
  return points;
}

/** Series mostly share their places, so the markers of one line show those of a line whose own were missed. */
function markedPlaces(curves: readonly Curve[]): number[][] {
  const marked = curves.filter(({ look }) => look.line && look.marker);
  return sortBy(marked, ({ points }) => -points.length).map(({ points }) => points.map(([x]) => x));
}

/** Each year of an axis of years, or each second category where only every other one is labelled. */
function finerPlaces(ruler: Ruler | undefined): number[][] {
  if (!ruler) return [];
  const { scale, ticks } = ruler;
  const years = ticks.map(({ label }) => tickValue(label)?.value ?? NaN);
  if (scale?.kind === 'linear' && years.every((year) => Number.isInteger(year) && year >= 1500 && year <= 2200)) {
    const [from, to] = extent(years);
    const margin = Math.abs(median(steps(years)));
    return [Array.from({ length: to - from + 2 * margin + 1 }, (_, index) => positionOf(scale, from - margin + index))];
  }
  const half = median(steps(ticks.map(({ position }) => position))) / 2;
  return scale
    ? []
    : [ticks.flatMap(({ position }, index) => [...(index === 0 ? [position - half] : []), position, position + half])];
}

/** Where values are written that agree with the line. They are moved to a tick that is near. */
function writtenPlaces(points: readonly Point[], plot: Plot): number[] {
  const { frame, sheet } = plot;
  const places = printedNotes(plot).flatMap((number) => {
    const centre = middle(number.text.box, 'x');
    const marked = [...(frame.x?.ticks.map(({ position }) => position) ?? []), ...points.map(([x]) => x)];
    const x = marked.find((place) => Math.abs(place - centre) < 0.8 * sheet.em) ?? centre;
    const at = heightAt(points, x);
    const isOwn =
      frame.y?.scale && printedValue({ x, at, box: boundsOf([[x, at]]) }, [number], frame.y.scale, 'y') !== undefined;
    return isOwn ? x : [];
  });
  return places.length < FEWEST_WRITTEN ? [] : sortBy(distinct(places), (x) => x);
}

/** Slanted labels with no tick marks show their places only roughly. Points or bars that keep step with them show them better. */
export function withAlignedLabels(plot: Plot): Plot {
  const { frame, shapes, sheet } = plot;
  if (sheet.exact || !frame.x || frame.x.anchored || !frame.x.texts.some(isSlanted)) return plot;
  const rectangles = shapes.filter(({ form }) => form === 'rectangle');
  const columns = cluster(rectangles, ({ box }) => middle(box, 'x'), sheet.slack).map((column) =>
    median(column.map(({ box }) => middle(box, 'x'))),
  );
  const lines = shapes.filter(({ form }) => form === 'line').map(({ points }) => points.map(([x]) => x));
  const places = maxBy([columns, ...lines], (each) => each.length) ?? [];
  const isEven = share(steps(places), (step) => Math.abs(step - median(steps(places))) <= TRACING_ERROR) > 0.7;
  return places.length >= FEWEST_WRITTEN && isEven
    ? { ...plot, frame: { ...frame, x: alignedTo(places, frame.x) } }
    : plot;
}

function alignedTo(places: readonly number[], ruler: Ruler): Ruler {
  const pitch = median(steps(places));
  // The end of a slanted label is at its place or a little before it.
  const shifts = ruler.ticks.flatMap(({ position }) =>
    places.map((x) => x - position).filter((shift) => shift > -0.3 * pitch && shift <= 0.7 * pitch),
  );
  const shift = median(shifts);
  if (share(shifts, (each) => Math.abs(each - shift) <= TRACING_ERROR) < 0.7 || shifts.length === 0) return ruler;
  const { scale, ticks } = ruler;
  return {
    ...ruler,
    ticks: ticks.map(({ label, position }) => ({ label, position: position + shift })),
    scale: scale && { ...scale, intercept: scale.intercept - scale.slope * shift },
  };
}
