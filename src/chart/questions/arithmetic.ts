import type { Aggregate, Operator, Relation } from './plan';

const SHOWN_DIGITS = 4;
/** Enough to keep what a chart prints, and few enough to lose the noise of floating point. */
const EXACT_DIGITS = 10;

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function mode(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const [value = NaN, count = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  return count > 1 ? value : NaN;
}

/** NaN where the values have no such aggregate. */
export function aggregateOf(aggregate: Aggregate, values: readonly number[]): number {
  if (values.length === 0) return NaN;
  const sorted = values.toSorted((a, b) => a - b);
  const at = (index: number): number => sorted.at(index) ?? NaN;
  switch (aggregate) {
    case 'sum':
      return sum(values);
    case 'mean':
      return sum(values) / values.length;
    case 'median':
      return (at(Math.floor((values.length - 1) / 2)) + at(Math.floor(values.length / 2))) / 2;
    case 'mode':
      return mode(values);
    case 'product':
      return values.reduce((product, value) => product * value, 1);
    case 'range':
      return at(-1) - at(0);
  }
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
