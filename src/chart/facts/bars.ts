import { distinct, extent, groupBy, maxBy, pairs, sortBy, sum } from '../lists';
import type { DataPoint, Series } from '../types';
import {
  atX,
  countText,
  higherText,
  listText,
  rangeClause,
  ranksText,
  ratioText,
  type Clause,
  type Quantity,
} from './wording';

interface Entry {
  readonly name: string;
  readonly value: number;
}

const MOST_TIED = 3;
const FEWEST_FOR_TREND = 4;

export function barClauses(series: readonly Series[], stacked: boolean, x: Quantity, y: Quantity): Clause[] {
  const [only] = series;
  const points = series.flatMap((one) => one.points);
  const labelled = series.every((one) => isLabelled(one.points));
  if (only && series.length === 1 && labelled) {
    const subject = y.name === null && only.name !== null ? `${only.name} is` : `${y.subject} ${y.does('is')}`;
    return [...trend(only.points, x, y), ...extremes(entriesOf(only.points, x), subject, y)];
  }
  if (series.every(({ points: own }) => own.length === 1) && !stacked && series.every(({ name }) => name !== null)) {
    const entries = series.map(({ name, points: [point] }) => ({ name: name ?? '', value: point?.[1] ?? 0 }));
    return extremes(entries, `${y.subject} ${y.does('is')}`, y);
  }
  const range = rangeClause(
    points.map(([, value]) => value),
    y,
  );
  if (!labelled) return stacked ? [] : [range];
  const groups = groupBy(
    series.flatMap(({ name, points: own }) => own.map(([at, value]) => ({ at, name, value }))),
    ({ at }) => at,
  );
  return stacked ? stackClauses(groups, x, y) : [...groupClauses(groups, x, y), range];
}

function isLabelled(points: readonly DataPoint[]): boolean {
  return points.every(([at]) => at !== '') && distinct(points.map(([at]) => at)).length === points.length;
}

function entriesOf(points: readonly DataPoint[], x: Quantity): Entry[] {
  return points.map(([at, value]) => ({ name: x.place(at), value }));
}

/** Bars over ascending numbers that only rise, or only fall. */
function trend(points: readonly DataPoint[], x: Quantity, y: Quantity): Clause[] {
  const [first, last] = [points[0], points.at(-1)];
  const steps = pairs(points);
  if (!first || !last || points.length < FEWEST_FOR_TREND || !steps.every(([a, b]) => Number(b[0]) > Number(a[0])))
    return [];
  const sign = Math.sign(last[1] - first[1]);
  if (y.text(first[1]) === y.text(last[1]) || steps.some(([a, b]) => sign * (b[1] - a[1]) < 0)) return [];
  const span = `from ${y.text(first[1])}${atX(first[0], x)} to ${y.text(last[1])}${atX(last[0], x)}`;
  return [{ kind: 'trend', text: `${y.subject} ${y.does(sign > 0 ? 'rises' : 'falls')} ${span}` }];
}

/** The highest and the lowest of some named values, and their ratio. `subject` ends in its verb. */
export function extremes(entries: readonly Entry[], subject: string, y: Quantity): Clause[] {
  const ranked = sortBy(entries, ({ value }) => -value);
  const [best, worst] = [ranked[0], ranked.at(-1)];
  if (!best || !worst) return [];
  const [top = [], bottom = []] = [best, worst].map(({ value }) =>
    entries.filter((entry) => y.text(entry.value) === y.text(value)),
  );
  if (top.length === entries.length) {
    return [
      {
        kind: 'range',
        text: `${subject} ${y.text(best.value)} for ${entries.length > MOST_TIED ? 'all' : listText(entries.map(({ name }) => name))}`,
      },
    ];
  }
  const told = (tied: readonly Entry[], value: number): string =>
    `for ${listText(tied.map(({ name }) => name))} (${y.text(value)})`;
  const parts = [
    top.length <= MOST_TIED ? `highest ${told(top, best.value)}` : '',
    bottom.length <= MOST_TIED ? `lowest ${told(bottom, worst.value)}` : '',
  ];
  const ranking =
    entries.length === 2
      ? `higher ${told(top, best.value)} than ${told(bottom, worst.value)}`
      : parts.filter(Boolean).join(' and ');
  const clauses: Clause[] = [
    ranking
      ? { kind: 'ranking', text: `${subject} ${ranking}` }
      : { kind: 'range', text: `${subject} between ${y.text(worst.value)} and ${y.text(best.value)}` },
  ];
  const ratio = ratioText(best.value, worst.value, y);
  if (ratio) clauses.push({ kind: 'ratio', text: `${subject} ${ratio} as high for ${best.name} as for ${worst.name}` });
  return clauses;
}

interface Member {
  readonly at: number | string;
  readonly name: string | null;
  readonly value: number;
}

/** The series that most often stands alone at the top (1) or the bottom (-1) of its group, and how often. */
function winner(groups: readonly Member[][], sign: number, y: Quantity): { name: string; wins: number } | undefined {
  const firsts = groups.flatMap((group) => {
    const [first, second] = sortBy(group, ({ value }) => -sign * value);
    return first?.name && second && y.text(first.value) !== y.text(second.value) ? first.name : [];
  });
  const most = maxBy(
    groupBy(firsts, (name) => name),
    (same) => same.length,
  );
  return most?.[0] && most.length > groups.length / 2 ? { name: most[0], wins: most.length } : undefined;
}

function howOften(wins: number, all: number): string {
  if (wins === all) return all === 2 ? 'in both cases' : 'in every case';
  return all < 10 ? `in ${countText(wins)} of ${countText(all)} cases` : `in ${wins} of ${all} cases`;
}

function groupClauses(groups: readonly Member[][], x: Quantity, y: Quantity): Clause[] {
  const [peak, next] = sortBy(groups.flat(), ({ value }) => -value);
  const clauses = groupRankings(groups, y).map((text): Clause => ({ kind: 'ranking', text }));
  if (peak && next && y.text(peak.value) !== y.text(next.value)) {
    const whose = peak.name ? `${peak.name} (${x.place(peak.at)})` : x.place(peak.at);
    clauses.push({
      kind: 'peak',
      text: `the highest ${y.name ?? 'value'} ${y.does('is')} ${y.text(peak.value)}, for ${whose}`,
    });
  }
  return [...clauses, ...widestGap(groups, x, y)];
}

function groupRankings(groups: readonly Member[][], y: Quantity): string[] {
  const names = distinct(groups.flat().map(({ name }) => name));
  const [top, bottom] = [winner(groups, 1, y), winner(groups, -1, y)];
  const often = (wins: number): string => howOften(wins, groups.length);
  const rival = names.length === 2 ? names.find((name) => name !== top?.name) : undefined;
  if (top && rival) return [`${higherText(top.name, rival, y)} ${often(top.wins)}`];
  if (top && top.wins === bottom?.wins) return [`${ranksText(top.name, bottom.name, y)} ${often(top.wins)}`];
  return [
    ...(top ? [`${ranksText(top.name, undefined, y)} ${often(top.wins)}`] : []),
    ...(bottom ? [`${ranksText(undefined, bottom.name, y)} ${often(bottom.wins)}`] : []),
  ];
}

function widestGap(groups: readonly Member[][], x: Quantity, y: Quantity): Clause[] {
  const spans = groups
    .map((group) => sortBy(group, ({ value }) => value))
    .map((ranked) => ({ low: ranked[0], high: ranked.at(-1) }));
  const { low, high } = maxBy(spans, (span) => (span.high?.value ?? 0) - (span.low?.value ?? 0)) ?? {};
  if (!low?.name || !high?.name || y.text(low.value) === y.text(high.value)) return [];
  const where = atX(high.at, x);
  const gap: Clause = {
    kind: 'gap',
    text: `the largest gap is${where}: ${y.text(high.value)} for ${high.name} against ${y.text(low.value)} for ${low.name}`,
  };
  const ratio = ratioText(high.value, low.value, y);
  return ratio
    ? [gap, { kind: 'ratio', text: `${where.trim()}, ${high.name} is ${ratio} as high as ${low.name}` }]
    : [gap];
}

function stackClauses(groups: readonly Member[][], x: Quantity, y: Quantity): Clause[] {
  const totals = groups.map((group): DataPoint => [group[0]?.at ?? '', sum(group.map(({ value }) => value))]);
  const signed = groups.flat().some(({ value }) => value < 0);
  const [low, high] = extent(totals.map(([, total]) => total));
  const wholes = high - low < 0.02 * high && groups.length > 1;
  const subject = y.name && !/^total/.test(y.name) ? `total ${y.name} ${y.does('is')}` : 'the total is';
  const clauses = signed || wholes ? [] : extremes(entriesOf(totals, x), subject, y);
  const largest = signed ? undefined : winner(groups, 1, y);
  if (!largest) return clauses;
  const often = groups.length > 1 ? ` ${howOften(largest.wins, groups.length)}` : '';
  return clauses.toSpliced(1, 0, { kind: 'ranking', text: `${largest.name} is the largest part${often}` });
}
