import { maxBy } from '../lists';
import type { Axis, ChartPanel, DataPoint, Series } from '../types';
import { areaLayer } from './area-layer';
import { barLayer } from './bar-layer';
import { boxLayer } from './box-layer';
import { curveLayer } from './curve-layer';
import { other, type Direction } from './geometry';
import type { Plot, Trace } from './plot';
import { printedNotes, printedValue } from './printed-values';
import { axisOf, measure } from './reading';
import type { Scale } from './scale';
import { hasSecondScale, onSecondAxis } from './second-axis';
import type { Titles } from './titles';

export function readPanel(plot: Plot, titles: Titles): ChartPanel {
  const { frame, sheet } = plot;
  const solid = boxLayer(plot) ?? barLayer(plot) ?? areaLayer(plot);
  const used = new Set(solid?.shapes);
  const curves = curveLayer(
    plot,
    plot.shapes.filter((shape) => !used.has(shape)),
    solid,
  );
  const main = solid ?? curves;
  const grow = main?.grow ?? 'y';
  const traces = [...(solid?.traces ?? []), ...(curves?.traces ?? [])];
  const kind =
    solid?.traces[0]?.kind ??
    maxBy(traces, (trace) => trace.marks.length * (trace.kind === 'line' ? 2 : 1))?.kind ??
    'other';
  const twin = grow === 'y' && hasSecondScale(plot);
  const sides = twin ? onSecondAxis(traces, plot, titles) : traces.map(() => false);
  const series = traces.map((trace, index): Series => {
    const side = sides[index];
    const scale = side === undefined ? null : (side ? frame.secondY : frame[grow])?.scale;
    const { name, colour, pointColours, partial } = trace;
    return {
      name,
      kind: trace.kind === kind ? undefined : trace.kind,
      points: pointsOf(trace, scale ?? null, grow, plot),
      colour,
      pointColours,
      partial,
      onSecondAxis: side || undefined,
    };
  });
  const axis = (direction: 'x' | 'y'): Axis => axisOf(frame[direction], titles[direction]?.label.text ?? null, sheet);
  const heading = [titles.panel, isRowHeading(titles, plot) ? titles.right : undefined].flatMap(
    (title) => title?.label.text ?? [],
  );
  return {
    title: heading.join(', ') || null,
    kind,
    x: main?.categorical ? { label: axis(other(grow)).label, scale: 'category' } : axis(other(grow)),
    y: axis(grow),
    secondY: twin ? axisOf(frame.secondY, titles.right?.label.text ?? null, sheet) : undefined,
    horizontal: grow === 'x' || undefined,
    stacked: traces.some(({ marks }) => marks.some(({ from }) => from !== undefined)) || undefined,
    series,
  };
}

/** A row of facets is headed close by its right side, reading downwards. */
function isRowHeading({ right }: Titles, { frame }: Plot): boolean {
  return (
    !!right && !frame.secondY && right.label.angle < 0 && right.label.box.left - frame.box.right < right.label.size
  );
}

function pointsOf({ marks }: Trace, scale: Scale | null, grow: Direction, plot: Plot): DataPoint[] {
  if (!scale || scale.kind === 'date') return [];
  const numbers = printedNotes(plot);
  return marks.flatMap((mark): DataPoint[] => {
    const y = printedValue(mark, numbers, scale, grow) ?? measure(scale, plot.sheet, mark.at, mark.from);
    return Number.isFinite(y) ? [[mark.x, y]] : [];
  });
}
