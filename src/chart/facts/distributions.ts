import { extent, maxBy, mean, sortBy, sum } from '../lists';
import type { DataPoint, Series } from '../types';
import { valuesOf, type Line } from './course';
import { listText, rangeClause, withX, type Clause, type Quantity } from './wording';

const FEWEST_FOR_CORRELATION = 6;
const STRONG_CORRELATION = 0.75;

export function scatterClauses(clouds: readonly Line[], x: Quantity, y: Quantity): Clause[] {
  const range = rangeClause(valuesOf(clouds), y);
  if (x.axis.scale === null || x.axis.scale === 'category') return [range];
  const signs = clouds.map(({ stations }) => {
    const strength = correlation(
      stations.map(({ along }) => along),
      stations.map(({ level }) => level),
    );
    return stations.length >= FEWEST_FOR_CORRELATION && Math.abs(strength) >= STRONG_CORRELATION
      ? Math.sign(strength)
      : 0;
  });
  const [sign = 0] = signs;
  const agreed = sign !== 0 && signs.every((each) => each === sign);
  const tendency = `${y.subject} ${y.does('tends')} to ${sign > 0 ? 'rise' : 'fall'}${withX(x)}${clouds.length > 1 ? ' in each series' : ''}`;
  const trend: Clause[] = agreed ? [{ kind: 'trend', text: tendency }] : [];
  const [best, next] = sortBy(
    clouds.flatMap(({ name, stations }) => stations.map(({ point }) => ({ name, value: point[1] }))),
    ({ value }) => -value,
  );
  const peak: Clause[] =
    best?.name && next && clouds.length > 1 && y.text(best.value) !== y.text(next.value)
      ? [{ kind: 'peak', text: `${best.name} reaches the highest ${y.name ?? 'value'} (${y.text(best.value)})` }]
      : [];
  return [...trend, ...peak, range];
}

function correlation(xs: readonly number[], ys: readonly number[]): number {
  const [dx = [], dy = []] = [xs, ys].map((values) => {
    const centre = mean(values);
    return values.map((value) => value - centre);
  });
  const dot = (a: readonly number[], b: readonly number[]): number =>
    sum(a.map((value, index) => value * (b[index] ?? 0)));
  return dot(dx, dy) / Math.sqrt(dot(dx, dx) * dot(dy, dy));
}

export function histogramClauses(series: readonly Series[], x: Quantity): Clause[] {
  return series.flatMap(({ name, points }): Clause[] => {
    const filled = points.flatMap(([at, count]) => (typeof at === 'number' && count > 0 ? [{ at, count }] : []));
    const tallest = maxBy(filled, ({ count }) => count);
    if (!tallest || (name === null && series.length > 1)) return [];
    const subject =
      series.length > 1 ? `the distribution for ${name}` : `the distribution${x.name ? ` of ${x.name}` : ''}`;
    const [low, high] = extent(filled.map(({ at }) => at));
    const half = x.axis.scale === 'log' ? 0 : Math.abs(Number(points[1]?.[0]) - Number(points[0]?.[0])) / 2 || 0;
    const about = (value: number): string => x.text(Math.abs(value) < half / 5 ? 0 : value, half || undefined);
    const range: Clause = {
      kind: 'range',
      text: `${subject} runs from about ${about(low - half)} to ${about(high + half)}`,
    };
    const single = filled.filter(({ count }) => count === tallest.count).length === 1;
    return single ? [{ kind: 'peak', text: `${subject} peaks near ${about(tallest.at)}` }, range] : [range];
  });
}

export function pieClauses(slices: readonly DataPoint[], y: Quantity): Clause[] {
  const ranked = sortBy(slices, ([, value]) => -value);
  return [ranked[0], ranked.at(-1)].flatMap((slice, index): Clause[] => {
    const tied = slices.filter(([, value]) => slice && y.text(value) === y.text(slice[1]));
    if (!slice || tied.length > 2 || tied.length === slices.length || tied.some(([name]) => name === '')) return [];
    const share = `the ${index === 0 ? 'largest' : 'smallest'} share (${y.text(slice[1])})`;
    return [
      {
        kind: 'ranking',
        text: `${listText(tied.map(([name]) => String(name)))} ${tied.length > 1 ? 'have' : 'has'} ${share}`,
      },
    ];
  });
}
