import { groupBy, maxBy, mean, spread, sum } from '../lists';
import type { Aggregate, Operator, Relation } from './plan';

const SHOWN_DIGITS = 4;
/** Enough to keep what a chart prints, and few enough to lose the noise of floating point. */
const EXACT_DIGITS = 10;

/** Between the two middle values where their number is even. */
function median(values: readonly number[]): number {
  const middle = (values.length - 1) / 2;
  return mean(values.toSorted((a, b) => a - b).slice(Math.floor(middle), Math.ceil(middle) + 1));
}

function mode(values: readonly number[]): number {
  const [value = NaN, again] =
    maxBy(
      groupBy(values, (one) => one),
      ({ length }) => length,
    ) ?? [];
  return again === undefined ? NaN : value;
}

const AGGREGATES: Readonly<Record<Aggregate, (values: readonly number[]) => number>> = {
  sum,
  mean,
  median,
  mode,
  range: spread,
  product: (values) => values.reduce((product, value) => product * value, 1),
};

/** NaN where the values have no such aggregate. */
export function aggregateOf(aggregate: Aggregate, values: readonly number[]): number {
  return values.length === 0 || values.some(Number.isNaN) ? NaN : AGGREGATES[aggregate](values);
}

export const OPERATORS: Readonly<
  Record<Operator, { apply: (a: number, b: number) => number; show: (a: string, b: string) => string }>
> = {
  plus: { apply: (a, b) => a + b, show: (a, b) => `${a} + ${b}` },
  minus: { apply: (a, b) => a - b, show: (a, b) => `${a} − ${b}` },
  difference: { apply: (a, b) => Math.abs(a - b), show: (a, b) => `|${a} − ${b}|` },
  times: { apply: (a, b) => a * b, show: (a, b) => `${a} × ${b}` },
  ratio: { apply: (a, b) => a / b, show: (a, b) => `${a} ÷ ${b}` },
  'percent change': { apply: (a, b) => (100 * (b - a)) / Math.abs(a), show: (a, b) => `100 × (${b} − ${a}) ÷ |${a}|` },
};

export function exact(value: number): number {
  return Number(value.toPrecision(EXACT_DIGITS));
}

export function holds(left: number, relation: Relation, right: number): boolean {
  const [a, b] = [exact(left), exact(right)];
  return (relation.includes('=') && a === b) || (relation.includes('<') && a < b) || (relation.includes('>') && a > b);
}

/** A number in full where it is short, and else to four digits or two decimals, whichever keeps more. */
export function numberText(value: number): string {
  const whole = String(exact(value));
  if (!/\.\d{5}/.test(whole)) return whole;
  return String(Math.abs(value) >= 100 ? Number(value.toFixed(2)) : Number(value.toPrecision(SHOWN_DIGITS)));
}
