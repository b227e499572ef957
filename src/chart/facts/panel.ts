import { distinct, groupBy, spread } from '../lists';
import type { Axis, ChartPanel, Series } from '../types';
import { barClauses } from './bars';
import { stationsOf, type Line } from './course';
import { histogramClauses, pieClauses, scatterClauses } from './distributions';
import { lineClauses } from './lines';
import { Quantity, type Clause } from './wording';

const MEDIAN = /(?:^|, )median$/;

/** What one panel shows, the main point first. Series on different axes are never compared. */
export function panelClauses(panel: ChartPanel): Clause[] {
  const drawn = panel.series.filter(({ points }) => points.length > 0);
  const [first, second] = [false, true].map((side) => {
    const series = drawn.filter(({ onSecondAxis = false }) => onSecondAxis === side);
    return series.length > 0 ? axisClauses(panel, series, (side && panel.secondY) || panel.y) : [];
  }) as [Clause[], Clause[]];
  return [...first.slice(0, 1), ...second.slice(0, 1), ...first.slice(1), ...second.slice(1)];
}

function axisClauses(panel: ChartPanel, series: readonly Series[], axis: Axis): Clause[] {
  const points = series.flatMap((one) => one.points);
  const x = new Quantity(panel.x, spread(points.flatMap(([at]) => (typeof at === 'number' ? at : []))));
  const y = new Quantity(axis, spread(points.map(([, value]) => value)));
  const kindOf = (one: Series): ChartPanel['kind'] => one.kind ?? panel.kind;
  const kind = series.some((one) => kindOf(one) === panel.kind) ? panel.kind : series[0]?.kind;
  const ofKind = series.filter((one) => kindOf(one) === kind);
  // The tallest bar may be the one that runs out of the plot.
  if (kind !== 'line' && ofKind.some(({ partial }) => partial)) return [];
  switch (kind) {
    case 'bar':
      return barClauses(ofKind, panel.stacked ?? false, x, y);
    case 'box':
      return barClauses(
        medians(ofKind),
        false,
        x,
        new Quantity({ ...axis, label: `median ${axis.label ?? ''}`.trim() }, Infinity),
      );
    case 'histogram':
      return histogramClauses(ofKind, x);
    case 'pie':
      return pieClauses(points, y);
    default: {
      const lines = linesOf(
        series.filter((one) => ['line', 'scatter'].includes(kindOf(one))),
        panel.x,
        axis,
      );
      if (lines.length === 0) return [];
      const courses = lines.filter(({ stations }) => stations.length > 1);
      if (kind === 'line' && courses.length > 0) return lineClauses(courses, x, y);
      // Lines among scattered points are fits and guides, unless the legend names them.
      const clouds = series.filter(
        (one) => kindOf(one) === kind || (kindOf(one) === 'line' && one.name !== null && !one.partial),
      );
      return scatterClauses(linesOf(clouds, panel.x, axis), x, y);
    }
  }
}

function medians(series: readonly Series[]): Series[] {
  return series
    .filter(({ name }) => MEDIAN.test(name ?? ''))
    .map((one) => ({ ...one, name: one.name?.replace(MEDIAN, '') || null }));
}

function linesOf(series: readonly Series[], x: Axis, y: Axis): Line[] {
  const longestFirst = series.toSorted((a, b) => b.points.length - a.points.length);
  const names = distinct(
    longestFirst.flatMap(({ points }) => points.flatMap(([at]) => (typeof at === 'string' ? at : []))),
  );
  const shared = new Set(
    groupBy(series, ({ name }) => name).flatMap(([first, second]) => (first && second ? [first.name] : [])),
  );
  const categories = new Map(names.map((name, index) => [name, index]));
  return series
    .map(({ name, points, partial = false }) => ({
      name: shared.has(name) ? null : name,
      partial,
      stations: stationsOf(points, x, y, categories),
    }))
    .filter(({ stations }) => stations.length > 0);
}
