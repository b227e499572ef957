import type { Colour } from '../../graphics/types';
import type { Chart, ChartPanel } from '../types';
import { timeOf } from './words';

export const DIMENSIONS = ['category', 'series', 'panel'] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** One plotted value, named along each dimension. */
export interface Cell extends Readonly<Record<Dimension, string>> {
  readonly value: number;
  readonly colour?: Colour;
}

export interface Table {
  readonly cells: readonly Cell[];
  /** In the picture's order. */
  readonly names: Readonly<Record<Dimension, readonly string[]>>;
  /** The dimension whose names are dates, and those names from the earliest. */
  readonly time: { readonly dimension: Dimension; readonly names: readonly string[] } | null;
  /** The dimension that colours tell apart. */
  readonly coloured: Dimension;
  /** The first panel with data, for its layout and its titles. */
  readonly layout: ChartPanel;
}

/** What stands in for a label that could not be read. */
export const STAND_IN = /^(item|series) \d+$/;

/** A label for all the others together. */
export const TOTAL = /^(total|overall|all)\b(?! other)|\btotal\)?$/i;

/** OCR garbles a few labels, so an axis is one of time when most of them are dates. */
const LEAST_SHARE_OF_DATES = 0.7;

function cellsOf(panel: ChartPanel, panelName: string): Cell[] {
  return panel.series.flatMap((series, index) =>
    series.points.map(([x, value], point) => ({
      // Statista marks forecasts and footnotes with asterisks.
      category: String(x).replace(/\s*\*+$/, '') || `item ${point + 1}`,
      series: series.name?.replace(/\s*\*+$/, '') ?? (panel.series.length > 1 ? `series ${index + 1}` : ''),
      panel: panelName,
      value,
      colour: series.pointColours?.[point] ?? series.colour,
    })),
  );
}

function timeAlong(names: Table['names']): Table['time'] {
  for (const dimension of DIMENSIONS) {
    const all = names[dimension];
    const dates = all.map(timeOf).filter((time) => time !== null);
    if (all.length < 2 || dates.length < all.length * LEAST_SHARE_OF_DATES) continue;
    const steps = dates.slice(1).map((date, index) => Math.sign(date - (dates[index] ?? date)));
    return { dimension, names: steps.reduce((sum, step) => sum + step, 0) < 0 ? all.toReversed() : all };
  }
  return null;
}

export function namesIn(cells: readonly Cell[], dimension: Dimension): string[] {
  return [...new Set(cells.map((cell) => cell[dimension]))];
}

/** The dimension along which values follow one another: time, or else a numeric x axis. */
export function sequenceOf({ time, layout }: Table): Dimension | null {
  return time?.dimension ?? (layout.x.scale === 'linear' || layout.x.scale === 'log' ? 'category' : null);
}

/** Null when the chart has no numbers. */
export function tableOf(chart: Chart): Table | null {
  const panels = chart.panels.filter(({ series }) => series.some(({ points }) => points.length > 0));
  const [layout] = panels;
  if (!layout) return null;
  const cells = panels.flatMap((panel, index) =>
    cellsOf(panel, panels.length > 1 ? (panel.title ?? `panel ${index + 1}`) : ''),
  );
  // The longest series goes first, so that one which starts late does not upset the order.
  const longest = layout.series.reduce((a, b) => (b.points.length > a.points.length ? b : a));
  const names = {
    category: namesIn([...cellsOf({ ...layout, series: [longest] }, ''), ...cells], 'category'),
    series: namesIn(cells, 'series'),
    panel: namesIn(cells, 'panel'),
  };
  return { cells, names, time: timeAlong(names), coloured: names.series.length > 1 ? 'series' : 'category', layout };
}
