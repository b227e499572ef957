import { distance } from 'fastest-levenshtein';
import { munkres } from 'munkres';
import { parseCell } from '../../chart/by-model/table-text';
import type { Chart } from '../../chart/types';
import type { Entry } from './types';

export const VECTOR_TOLERANCE = 0.01;
export const BITMAP_TOLERANCE = 0.05;
const RELAXED_TOLERANCE = 0.05;
const LEAST_KEY_SIMILARITY = 0.5;
const WORST_RELATIVE_ERROR = 0.1;
/** A series counts as found when its values score this much. */
const LEAST_SERIES_F1 = 0.5;
/** Lets a measured zero match a true one. */
const ROUNDING = 1e-9;

export function chartEntries(chart: Chart): Entry[] {
  return chart.panels.flatMap((panel, index) =>
    panel.series.flatMap((series) =>
      series.points.map(([x, y]) => ({
        panel: chart.panels.length > 1 ? (panel.title ?? String(index + 1)) : '',
        series: series.name ?? '',
        x: String(x),
        y,
      })),
    ),
  );
}

function f1(matched: number, read: number, gold: number): number {
  return read + gold === 0 ? 1 : (2 * matched) / (read + gold);
}

/** F1 of the y values, each matched once. `tolerance` is a share of the true value. */
export function valueF1(read: readonly Entry[], gold: readonly Entry[], tolerance: number): number {
  const ascending = (entries: readonly Entry[]): number[] => entries.map(({ y }) => y).sort((a, b) => a - b);
  const values = ascending(read);
  let next = 0;
  let matched = 0;
  // Both ends of the window rise with the true value, so taking the lowest free value matches the most.
  for (const truth of ascending(gold)) {
    const margin = Math.abs(truth) * tolerance + ROUNDING;
    while ((values[next] ?? Infinity) < truth - margin) next++;
    if ((values[next] ?? Infinity) <= truth + margin) {
      matched++;
      next++;
    }
  }
  return f1(matched, read.length, gold.length);
}

function bySeries(entries: readonly Entry[]): { name: string; entries: Entry[] }[] {
  const series = new Map<string, { name: string; entries: Entry[] }>();
  for (const entry of entries) {
    const key = `${entry.panel}\n${entry.series}`;
    const found = series.get(key) ?? { name: entry.series.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ''), entries: [] };
    found.entries.push(entry);
    series.set(key, found);
  }
  return [...series.values()];
}

/** Of the true series that have a name, how many were read with that name and with their own values. */
export function namedSeries(
  read: readonly Entry[],
  gold: readonly Entry[],
  tolerance: number,
): { right: number; all: number } {
  const found = bySeries(read);
  const named = bySeries(gold).filter(({ name }) => name !== '');
  const right = named.filter((truth) =>
    found.some(
      ({ name, entries }) => name === truth.name && valueF1(entries, truth.entries, tolerance) >= LEAST_SERIES_F1,
    ),
  );
  return { right: right.length, all: named.length };
}

function keySimilarity(a: string, b: string): number {
  const similarity = 1 - distance(a, b) / Math.max(a.length, b.length, 1);
  return similarity < LEAST_KEY_SIMILARITY ? 0 : similarity;
}

function closeness(value: number, truth: number): number {
  const error = value === truth ? 0 : Math.abs((value - truth) / truth);
  return error < WORST_RELATIVE_ERROR ? 1 - error : 0;
}

function entryKey(...parts: string[]): string {
  return parts.join(' ').trim().toLowerCase();
}

/** DePlot's relative mapping similarity: the better of the table as read and its transpose. */
export function rmsF1(read: readonly Entry[], gold: readonly Entry[]): number {
  if (read.length === 0 || gold.length === 0) return f1(0, read.length, gold.length);
  const goldKeys = gold.map(({ x, series }) => entryKey(x, series));
  const score = (keys: readonly string[]): number => {
    const similarities = keys.map((key) => Float64Array.from(goldKeys, (truth) => keySimilarity(key, truth)));
    let sum = 0;
    for (const [row, column] of munkres(similarities.map((row) => row.map((similarity) => 1 - similarity)))) {
      sum += (similarities[row]?.[column] ?? 0) * closeness(read[row]?.y ?? NaN, gold[column]?.y ?? NaN);
    }
    return f1(sum, read.length, gold.length);
  };
  return Math.max(
    score(read.map(({ x, series }) => entryKey(x, series))),
    score(read.map(({ x, series }) => entryKey(series, x))),
  );
}

/** ChartQA's relaxed accuracy for one answer: a number within 5%, anything else equal but for case. */
export function isRelaxedMatch(answer: string, gold: string): boolean {
  const [value, truth] = [parseCell(answer), parseCell(gold)];
  if (value === null || truth === null) return answer.trim().toLowerCase() === gold.trim().toLowerCase();
  return Math.abs(value - truth) <= Math.abs(truth) * RELAXED_TOLERANCE;
}
