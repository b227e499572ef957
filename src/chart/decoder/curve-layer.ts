import type { Point } from '../../graphics/types';
import { distinct, sortBy } from '../lists';
import { findCurves, type Curve } from './curves';
import { directNames } from './direct-labels';
import { isField } from './fields';
import type { Frame } from './frames';
import { along, boundsOf, other, type Direction } from './geometry';
import { colourOf, type Look } from './look';
import { isKeyed, legendNames } from './naming';
import type { Layer, Plot, Trace, TraceMark } from './plot';
import { coordinate, isNamed, tickNear } from './reading';
import type { Ruler } from './ruler';
import type { Shape } from './shapes';
import { atRegularPlaces, withoutScraps } from './traced';

/** Unnamed markers up to this many, beside other data, point something out. */
const MOST_HIGHLIGHTS = 3;

interface NamedCurve extends Curve {
  readonly name: string | null;
}

/** The lines and markers among `shapes`, over the bars or boxes of `under` if there are any. */
export function curveLayer(plot: Plot, shapes: readonly Shape[], under: Layer | undefined): Layer | undefined {
  const { frame, sheet } = plot;
  const curves = dataAmong(namedCurves(plot, shapes), plot, under);
  if (curves.length === 0) return undefined;
  const grow = under?.grow ?? (isDotPlot(curves, frame) ? 'x' : 'y');
  const ruler = frame[other(grow)];
  const categorical = under?.categorical ?? isCategorical(curves, ruler, other(grow));
  // Numbers along x that fit no scale, with points between them, leave the points without a place.
  const placeless = !!ruler && !ruler.scale && !categorical && !isNamed(ruler);
  const markAt = (point: Point): TraceMark => {
    const position = along(point, other(grow));
    const x =
      ruler?.scale && !categorical
        ? coordinate(ruler.scale, sheet, position)
        : tickNear(ruler, position, categorical ? 0.5 : 0.02)?.label;
    return { x: x ?? '', at: along(point, grow), box: boundsOf([point]) };
  };
  const traces = curves.map(({ name, look, points, order, partial }): Trace => ({
    name,
    order,
    partial,
    kind: look.line ? 'line' : 'scatter',
    colour: colourOf(look),
    marks: placeless ? [] : inReadingOrder(points, other(grow), look).map(markAt),
  }));
  return { traces, grow, categorical, shapes: [] };
}

function namedCurves(plot: Plot, shapes: readonly Shape[]): NamedCurve[] {
  const { frame, sheet, legend } = plot;
  const found = findCurves(shapes, plot.reach, sheet, (look: Look) => isKeyed(look, legend, sheet));

  const keyed = legendNames(
    found.map(({ look }) => look),
    legend,
    frame.box,
    sheet,
  );
  const direct = keyed.some(Boolean) ? [] : directNames(found, plot.notes, sheet);
  const named = found.map((curve, index) => ({ ...curve, name: keyed[index] ?? direct[index]?.text ?? null }));
  if (sheet.exact) return named;
  const traced = withoutScraps(named, plot);
  return traced.map((curve) => ({ ...curve, points: atRegularPlaces(curve, traced, plot) }));
}

/** Beside bars or boxes, only what the legend names counts, or a line with markers or an axis of its own. */
function dataAmong(curves: readonly NamedCurve[], plot: Plot, under: Layer | undefined): NamedCurve[] {
  const { frame, sheet } = plot;
  const hasBody = curves.some(({ look, points }) => look.line ?? points.length > 3 * MOST_HIGHLIGHTS);
  const field = curves.length > 0 && isField(plot);
  return curves.filter(({ name, look, points }) => {
    // A very short bar can pass for a square marker.
    if (under && !look.line && (!sheet.exact || (look.marker?.symbol === 'square' && points.length < 3))) return false;
    if (name !== null || field) return name !== null;
    if (look.line) return !under || look.marker !== undefined || frame.secondY?.scale;
    if (curves.length === 1 && points.length === 1) return false;
    return !under && !(hasBody && points.length <= MOST_HIGHLIGHTS);
  });
}

/** Markers in named rows, whose values run along x. */
function isDotPlot(curves: readonly Curve[], { x, y }: Frame): boolean {
  return (
    !y?.scale && !!x?.scale && isNamed(y) && curves.every(({ look }) => look.marker) && isCategorical(curves, y, 'y')
  );
}

/** Whether the points stand at ticks that are names, or sizes such as `4MB`, rather than along a scale. */
function isCategorical(curves: readonly Curve[], ruler: Ruler | undefined, direction: Direction): boolean {
  if (!ruler || (ruler.scale && !/^[a-z]{2,}/i.test(ruler.unit))) return false;
  const reach = isNamed(ruler) ? 0.45 : 0.15;
  return curves.every(({ points, look }) => {
    const ticks = points.map((point) => tickNear(ruler, along(point, direction), reach));
    return !ticks.includes(undefined) && (!look.line || distinct(ticks).length === ticks.length);
  });
}

function inReadingOrder(points: readonly Point[], direction: Direction, look: Look): readonly Point[] {
  if (!look.line) return sortBy(points, (point) => along(point, direction));
  const [first, last] = [points[0], points.at(-1)];
  return first && last && along(first, direction) > along(last, direction) ? points.toReversed() : points;
}
