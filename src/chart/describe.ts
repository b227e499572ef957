import { panelClauses } from './facts/panel';
import { countText, listText, type Clause } from './facts/wording';
import { distinct, sortBy } from './lists';
import type { Chart, ChartKind, ChartPanel, ChartReading, Fact } from './types';

const MOST_FACTS_A_PANEL = 8;
const MOST_WORDS = 12;
const MOST_NAMES = 4;
const KIND_NAMES: Readonly<Record<ChartKind, string>> = {
  line: 'line chart',
  scatter: 'scatter plot',
  bar: 'bar chart',
  histogram: 'histogram',
  box: 'box plot',
  pie: 'pie chart',
  other: 'plot',
};

/** The facts of a chart and a summary of two or three sentences, the main point first. */
export function describeChart(chart: Chart): ChartReading {
  const clauses = chart.panels.map((panel) => panelClauses(panel).slice(0, MOST_FACTS_A_PANEL));
  const everywhere = ({ text }: Clause): boolean =>
    clauses.length > 1 && clauses.every((own) => own.some((clause) => clause.text === text));
  const byPanel = chart.panels.map((panel, index) =>
    (clauses[index] ?? []).flatMap((clause): Fact[] => {
      if (everywhere(clause) && index > 0) return [];
      const text = everywhere(clause)
        ? `in ${clauses.length === 2 ? 'both panels' : 'every panel'}, ${clause.text}`
        : placed(clause.text, panel, chart);
      return [{ kind: clause.kind, panel: index, text: sentence(text, panel) }];
    }),
  );
  // Each panel's main point comes before any panel's second, and what holds for all of them comes first.
  const ranked = Array.from({ length: MOST_FACTS_A_PANEL }, (_, rank) =>
    byPanel.flatMap((own) => own[rank] ?? []),
  ).flat();
  const facts = sortBy(ranked, ({ text }) => Number(!/^In (both panels|every panel), /.test(text)));
  return { chart, facts, summary: withRaisedDigits(summaryOf(chart, facts)) };
}

function placed(clause: string, panel: ChartPanel, { panels }: Chart): string {
  if (panels.length === 1) return clause;
  const { title } = panel;
  const unique = panels.filter((rival) => rival.title === title).length === 1;
  if (title && unique) return `${/^\(?[a-z]\)/i.test(title) ? 'in' : 'for'} ${title}, ${clause}`;
  return `in panel ${panels.indexOf(panel) + 1}, ${clause}`;
}

/** A name keeps its own case at the start of a sentence. */
function sentence(clause: string, { series, kind }: ChartPanel): string {
  const names = series.flatMap(({ name, points }) =>
    kind === 'pie' ? points.map(([label]) => label) : kind === 'box' ? [] : name,
  );
  const named = names.some((name) => name && clause.startsWith(`${name} `));
  return `${named ? clause : clause.replace(/^[a-z](?=[a-z]+[ ,-])/, (letter) => letter.toUpperCase())}.`;
}

function summaryOf(chart: Chart, facts: readonly Fact[]): string {
  if (chart.panels.length === 0) {
    const words = chart.words.slice(0, MOST_WORDS).join(', ') + (chart.words.length > MOST_WORDS ? ', …' : '.');
    return `Not a chart whose data can be read.${chart.words.length > 0 ? ` Its words: ${words}` : ''}`;
  }
  const outline = outlineOf(chart.panels);
  if (!chart.panels.some(({ series }) => series.some(({ points }) => points.length > 0))) {
    return `${outline}. ${chart.panels.length > 1 ? 'Their' : 'Its'} values cannot be read from the picture.`;
  }
  const caveat = chart.source === 'bitmap' ? '; values read from pixels are approximate' : '';
  if (facts.length === 0) return `${outline}${caveat}. No trend or ranking can be stated with confidence.`;
  return [...facts.slice(0, 2).map(({ text }) => text), `${outline}${caveat}.`].join(' ');
}

/** What is plotted, from the labels alone. */
export function outlineOf(panels: readonly ChartPanel[]): string {
  const shared = <T>(of: (panel: ChartPanel) => T): T | undefined => {
    const [first, ...others] = distinct(panels.map(of));
    return others.length === 0 ? first : undefined;
  };
  const kind = shared((panel) => panel.kind) ?? 'other';
  const style = kind === 'bar' && shared(({ stacked }) => stacked) ? 'stacked ' : '';
  const what = `${style}${KIND_NAMES[kind]}`;
  const count = countText(panels.length);
  const opening = panels.length === 1 ? `A ${what}` : `${count.charAt(0).toUpperCase()}${count.slice(1)} ${what}s`;
  const x = shared((panel) => panel.x.label);
  const y = shared((panel) => listText([panel.y.label, panel.secondY?.label].flatMap((label) => label ?? [])));
  const link = shared((panel) => panel.x.scale) === 'category' ? 'by' : 'against';
  const axes =
    kind === 'histogram' ? (x ? ` of ${x}` : '') : `${y ? ` of ${y}` : ''}${x ? ` ${y ? link : 'over'} ${x}` : ''}`;
  const title = panels.length === 1 && panels[0]?.title ? ` titled “${panels[0].title}”` : '';
  const names =
    kind === 'box' ? [] : distinct(panels.flatMap(({ series }) => series.flatMap(({ name }) => name ?? [])));
  const whom =
    names.length === 0
      ? ''
      : `, for ${names.length > MOST_NAMES ? `${countText(names.length)} named series` : listText(names)}`;
  return `${opening}${axes}${title}${whom}`;
}

/** `m^{-2}` reads `m⁻²`, and `C_{ext}` reads `C_ext`. */
function withRaisedDigits(text: string): string {
  return text
    .replace(/\^\{(-?\d+)\}/g, (_, digits: string) =>
      [...digits].map((digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)] ?? '⁻').join(''),
    )
    .replace(/([_^])\{([\p{L}\d*]+)\}/gu, '$1$2');
}
