import { distinct } from '../lists';
import { numberText } from '../questions/arithmetic';
import type { ChartPanel, DataPoint } from '../types';

const TITLE = 'TITLE';
const MARKDOWN_RULE = /^[\s|:]*--[\s|:-]*$/;

/** A row for each category and a column for each series, under a row of headings. */
export interface WideTable {
  readonly title: string | null;
  readonly rows: readonly (readonly string[])[];
}

/** The number in a cell such as `91.5%` or `1,204£`; null for `-`, `nan` and words. */
export function parseCell(cell: string): number | null {
  const bare = cell.trim().replace(/^\p{Sc}|[\p{Sc}%*]+$|,(?=\d{3}(\D|$))/gu, '');
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(bare) ? Number(bare) : null;
}

export function wideTableOf({ title, x, y, series }: ChartPanel): WideTable {
  const categories = distinct(series.flatMap(({ points }) => points.map(([at]) => at)));
  const values = series.map(({ points }) => new Map(points));
  const names = series.map(({ name }) => (series.length > 1 ? name : y.label) ?? '');
  const rows = categories.map((at) => [String(at), ...values.map((own) => String(own.get(at) ?? ''))]);
  return { title, rows: [[x.label ?? '', ...names], ...rows] };
}

/** As DePlot writes a table: the title's line, then a line a row, with bars between the cells. */
export function tableText({ title, rows: [headings = [], ...body] }: WideTable): string {
  const rounded = (cell: string): string => (/^-?\d+\.\d+$/.test(cell) ? numberText(Number(cell)) : cell);
  const rows = [[TITLE, title ?? ''], headings, ...body.map(([name = '', ...cells]) => [name, ...cells.map(rounded)])];
  return rows.map((row) => row.map((cell) => cell.replace(/[\s|]+/g, ' ').trim()).join(' | ')).join('\n');
}

function rowsIn(text: string): string[][] {
  const lines = text.split('\n').filter((line) => line.includes('|') && !MARKDOWN_RULE.test(line));
  const isMarkdown = lines.every((line) => /^\s*\|.*\|\s*$/.test(line));
  return lines.map((line) => (isMarkdown ? line.trim().slice(1, -1) : line).split('|').map((cell) => cell.trim()));
}

/** Reads DePlot's form, or Markdown's. A row that does not fit the headings is left out. Null without a number. */
export function parseTable(text: string): ChartPanel | null {
  const all = rowsIn(text);
  const title = all[0]?.[0] === TITLE ? all.shift()?.slice(1).join(' ') : null;
  const [[xLabel = '', ...names] = [], ...rows] = all;
  const series = names.map((name, column) => ({
    name: (names.length > 1 && name) || null,
    points: rows.flatMap(([at = '', ...cells]): DataPoint[] => {
      const value = cells.length === names.length ? parseCell(cells[column] ?? '') : null;
      return value === null || !Number.isFinite(value) ? [] : [[at, value]];
    }),
  }));
  const filled = series.filter(({ points }) => points.length > 0);
  if (filled.length === 0) return null;
  return {
    title: title || null,
    kind: 'other',
    x: { label: xLabel || null, scale: 'category' },
    y: { label: (names.length === 1 && names[0]) || null, scale: null },
    series: filled,
  };
}
