/** Captions made of what the figure itself says: its titles, axes and series. */
import type { ChartPanel, ChartReading, Fact } from '../../chart/types';
import { escapeLatex } from '../../paper/escape';
import { seriesNames } from '../evidence';
import { asSentence } from './from-mention';

const MOST_NAMED = 5;
const list = new Intl.ListFormat('en-GB');

function distinct(names: readonly (string | null)[]): string[] {
  return [...new Set(names.flatMap((name) => name?.trim() || []))];
}

/** "Time" becomes "time" inside a sentence; "RMSE" and "Adam W" stay. */
function inSentence(label: string): string {
  return /^\p{Lu}\p{Ll}{2,}(?![\p{L}\d])[^\p{Lu}]*($|[([])/u.test(label)
    ? label.replace(/^./, (first) => first.toLowerCase())
    : label;
}

function isShortList(names: readonly string[]): boolean {
  return names.length > 1 && names.length <= MOST_NAMED && names.every((name) => !name.includes(','));
}

function quantities(panels: readonly ChartPanel[]): string | null {
  const ys = distinct(panels.flatMap(({ y, secondY }) => [y.label, secondY?.label ?? null])).map(inSentence);
  const xs = distinct(panels.map(({ x }) => x.label)).map(inSentence);
  if (ys.length > MOST_NAMED || xs.length > 1) return null;
  const [x] = xs;
  if (x && panels.every(({ kind }) => kind === 'histogram')) return `distribution of ${x}`;
  if (ys.length === 0) return null;
  const link = panels.every((panel) => panel.x.scale === 'category') ? 'by' : 'as a function of';
  return x ? `${list.format(ys)} ${link} ${x}` : list.format(ys);
}

export function fromAxes(readings: readonly ChartReading[]): string | null {
  const panels = readings.flatMap(({ chart }) => chart.panels);
  const titles = distinct(panels.map(({ title }) => title));
  const series = distinct(panels.flatMap(seriesNames));
  const cases = [series, titles].find(isShortList);
  const plotted = quantities(panels);
  const sentences = [
    titles.length === 1 && panels.every(({ title }) => title) ? titles[0] : null,
    plotted && cases ? `${plotted} for ${list.format(cases)}` : plotted,
  ].flatMap((sentence) => (sentence ? asSentence(escapeLatex(sentence)) : []));
  if (sentences.length === 0 && cases) return asSentence(escapeLatex(`comparison of ${list.format(cases)}`));
  return sentences.join(' ') || null;
}

/** The span of the values, which the axis shows anyway, is no takeaway. */
export function isFinding({ kind }: Fact): boolean {
  return kind !== 'range';
}

/** What the data says of the whole figure. Of several pictures or panels, a fact would speak of only one. */
export function mainFacts(readings: readonly ChartReading[]): string[] {
  const [only] = readings;
  if (readings.length !== 1 || only?.chart.panels.length !== 1) return [];
  return only.facts.filter(isFinding).map(({ text }) => text);
}
