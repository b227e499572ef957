import { stringify } from 'csv-stringify/sync';
import type { Chart } from './types';

const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
const PLAIN_NUMBER = /^[+-]?\d+(\.\d+)?$/;

/** The chart's points as `panel,series,x,y`. */
export function chartCsv(chart: Chart): string {
  const rows = chart.panels.flatMap((panel, index) => {
    const title = panel.title ?? (chart.panels.length > 1 ? `Panel ${index + 1}` : '');
    return panel.series.flatMap((series, place) => {
      const name = series.name ?? (panel.series.length > 1 ? `Series ${place + 1}` : '');
      return series.points.map(([x, y]) => [
        textCell(title),
        textCell(name),
        typeof x === 'string' ? textCell(x) : x,
        y,
      ]);
    });
  });
  return stringify([['panel', 'series', 'x', 'y'], ...rows]);
}

/** A leading apostrophe stops a spreadsheet from running a label as a formula. */
function textCell(text: string): string {
  return FORMULA_START.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text;
}
