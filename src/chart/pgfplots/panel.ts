import { labelText } from '../../graphics/tex/label';
import { sortBy } from '../lists';
import type { ChartKind, ChartPanel, DataPoint, Series } from '../types';
import { boxPanelOf } from './boxes';
import { Dimension } from './dimension';
import { orElse, Unreadable } from './expression';
import type { Options } from './options';
import type { Plot } from './plots';

const PLOT_HANDLER =
  /^(?:[xy]bar(?: stacked| interval)?|only marks|sharp plot|smooth|const plot.*|hist.*|boxplot.*|surf|mesh|contour.*|matrix plot.*)$/;

/** What stands in one `axis` environment. */
export interface AxisContent {
  readonly options: Options;
  /** Null for an `\addlegendimage`, which takes a legend entry without being a plot. */
  readonly plots: (Plot | null)[];
  legend: string[];
}

/** The legend entry of each plot that has one. */
export function namesOf({ options, plots, legend }: AxisContent): Map<Plot, string> {
  const entries = legend.length > 0 ? legend : (options.list('legend entries') ?? []);
  const listed = plots.filter((plot) => !plot?.options.has('forget plot'));
  return new Map(
    listed.flatMap((plot, index) => (plot && entries[index] ? [[plot, labelText(entries[index])] as const] : [])),
  );
}

/** The panels of a group often share one legend: plots take the names of their likes in an axis that has it. */
export function borrowedNames(axis: AxisContent, others: readonly AxisContent[]): Map<Plot, string> {
  const looksOf = ({ plots }: AxisContent): string =>
    JSON.stringify(plots.map((plot) => plot?.look.replace(/\s/g, '')));
  const lenders = others.filter((other) => namesOf(other).size > 0);
  const [lender] = lenders;
  if (!lender || lenders.length > 1 || axis.plots.length < 2 || looksOf(lender) !== looksOf(axis)) return new Map();
  const names = namesOf(lender);
  return new Map(
    axis.plots.flatMap((plot, index) => {
      const like = lender.plots[index];
      const name = like && names.get(like);
      return plot && name ? [[plot, name] as const] : [];
    }),
  );
}

export function panelOf({ options, plots: entries }: AxisContent, names: ReadonlyMap<Plot, string>): ChartPanel {
  const plots = entries.filter((plot) => plot !== null);
  if (plots.some((plot) => kindOf(plot) === 'box')) return boxPanelOf(options, plots);
  const horizontal = plots.some((plot) => handlerOf(plot).startsWith('xbar'));
  const [x, y] = [new Dimension('x', options, plots), new Dimension('y', options, plots)];
  const [along, across] = horizontal ? [y, x] : [x, y];
  const all = plots.map((plot) => ({
    name: names.get(plot) || null,
    kind: kindOf(plot),
    points: orElse(() => pointsOf(plot, along, across, horizontal), []),
    isAid: plot.options.has('forget plot') || plot.options.get('draw') === 'none',
  }));
  const data = all.filter((series) => series.name !== null || !isDecoration(series, all));
  const kind = data[0]?.kind ?? 'other';
  return {
    title: labelText(options.get('title') ?? '') || null,
    kind,
    x: along.axis,
    y: across.axis.scale === 'category' ? { ...across.axis, scale: null } : across.axis,
    ...(horizontal && { horizontal }),
    ...(plots.some((plot) => handlerOf(plot).endsWith('stacked') || plot.options.has('stack plots')) && {
      stacked: true,
    }),
    series: data.map((series) => ({
      name: series.name,
      points: series.points,
      ...(series.kind !== kind && { kind: series.kind }),
    })),
  };
}

/** Beside other plots, an unnamed one is no data when it is a level or upright line, a band's edge or a repeat. */
function isDecoration(series: Series & { isAid: boolean }, all: readonly Series[]): boolean {
  const isConstant = (index: 0 | 1): boolean =>
    series.points.every((point) => point[index] === series.points[0]?.[index]);
  if (all.length === 1 || (series.kind === 'bar' && series.points.length > 0)) return false;
  const named = all.some(({ name }) => name !== null);
  return (
    (series.isAid && named) ||
    (series.points.length !== 1 && (isConstant(0) || isConstant(1)) && (named || series !== all[0]))
  );
}

function handlerOf({ options }: Plot): string {
  return options.last(PLOT_HANDLER) ?? '';
}

function kindOf(plot: Plot): ChartKind {
  const handler = handlerOf(plot);
  if (/interval|^hist/.test(handler)) return 'histogram';
  if (/^[xy]bar/.test(handler)) return 'bar';
  if (handler.startsWith('boxplot')) return 'box';
  if (/^(?:surf|mesh|contour|matrix)/.test(handler)) return 'other';
  return handler === 'only marks' ? 'scatter' : 'line';
}

function pointsOf(plot: Plot, along: Dimension, across: Dimension, horizontal: boolean): DataPoint[] {
  const kind = kindOf(plot);
  let placed = (plot.coordinates ?? []).map(([x, y]) => {
    const [key, value] = horizontal ? [y, x] : [x, y];
    return { key, at: along.position(key), value, level: across.position(value) };
  });
  // The last coordinate of an interval plot only ends the last interval.
  if (kind === 'histogram' && along.axis.scale !== 'category') {
    placed = placed
      .slice(0, -1)
      .map((start, index) => ({ ...start, at: (start.at + (placed[index + 1]?.at ?? NaN)) / 2 }));
  }
  // A bar that runs past the axis is still seen, and a stacked value is not a position.
  const isClipped = (kind === 'line' || kind === 'scatter') && !plot.options.has('stack plots');
  const shown = placed.filter(
    ({ at, level }) => !Number.isNaN(at + level) && along.shows(at) && (!isClipped || across.shows(level)),
  );
  const order = horizontal === along.isReversed ? 1 : -1;
  return (kind === 'line' ? shown : sortBy(shown, ({ at }) => order * at)).map(({ key, at, value, level }) => {
    const [x, y] = [along.reading(key, at), across.reading(value, level)];
    if (x === undefined || typeof y !== 'number') throw new Unreadable(String(key));
    return [x, y];
  });
}
