import { labelText } from '../../graphics/tex/label';
import type { ChartPanel, DataPoint } from '../types';
import { Dimension } from './dimension';
import { constantValue, orElse } from './expression';
import type { Options } from './options';
import type { Plot } from './plots';

/** pgfplots' keys are also the names of a box plot's series. */
const STATISTICS = ['median', 'lower quartile', 'upper quartile', 'lower whisker', 'upper whisker'];

/** Boxes whose numbers the source states. Those that pgfplots works out from samples are left without. */
export function boxPanelOf(options: Options, plots: readonly Plot[]): ChartPanel {
  const boxes = plots
    .filter((plot) => plot.options.has('boxplot prepared'))
    .map((plot) => plot.options.with(plot.options.get('boxplot prepared') ?? ''));
  const last = boxes.at(-1) ?? options;
  const horizontal = (last.get('draw direction') ?? last.get('boxplot/draw direction')) !== 'y';
  const along = new Dimension(horizontal ? 'y' : 'x', options, []);
  const pointsOf = (statistic: string): DataPoint[] =>
    boxes.flatMap((box, index): DataPoint[] => {
      const position = constantValue(box.get('draw position') ?? String(index + 1));
      const value = constantValue(box.get(statistic) ?? '');
      return Number.isFinite(value) ? [[String(along.reading(position, position) ?? ''), value]] : [];
    });
  const series = STATISTICS.map((name) => ({ name, points: orElse(() => pointsOf(name), []) }));
  return {
    title: labelText(options.get('title') ?? '') || null,
    kind: 'box',
    x: { ...along.axis, scale: 'category' },
    y: new Dimension(horizontal ? 'x' : 'y', options, []).axis,
    ...(horizontal && { horizontal }),
    series: series.filter(({ points }) => points.length > 0),
  };
}
