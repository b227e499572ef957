import type { Chart, ChartPanel } from '../../../src/chart/types';

const COLOURS = ['#1f77b4', '#ff7f0e', '#2ca02c', '#0f283e'];

/** A chart from rows such as `Year | Cats | Dogs` and `2019 | 4 | 7`. A lone column is headed by its axis title. */
export function chartOf(rows: string, layout: Partial<ChartPanel> = {}): Chart {
  const [[xLabel = '', ...names] = [], ...body] = rows
    .trim()
    .split('\n')
    .map((row) => row.split('|').map((cell) => cell.trim()));
  const series = names.map((name, column) => ({
    name: names.length > 1 ? name : null,
    points: body.map(([x = '', ...cells]) => [x, Number(cells[column])] as const),
    colour: COLOURS[column],
    ...(layout.kind === 'pie' && { pointColours: COLOURS }),
  }));
  const x = { label: xLabel, scale: 'category' } as const;
  const y = { label: names.length > 1 ? null : names[0]!, scale: 'linear' } as const;
  return { source: 'vector', words: [], panels: [{ title: null, kind: 'bar', x, y, series, ...layout }] };
}
