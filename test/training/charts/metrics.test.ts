import { expect, test } from 'vitest';
import { isRelaxedMatch, namedSeries, rmsF1, valueF1 } from '../../../src/training/charts/metrics';
import type { Entry } from '../../../src/training/charts/types';

const entry = (series: string, x: string, y: number): Entry => ({ panel: '', series, x, y });
const values = (...ys: number[]): Entry[] => ys.map((y) => entry('', '', y));

test('value F1 matches each value once, and as many as can be', () => {
  expect(valueF1(values(10, 10, 10), values(10), 0.01)).toBe(0.5);
  expect(valueF1(values(104, 96), values(100, 108), 0.05)).toBe(1);
  expect(valueF1(values(-10.4, 0, 7), values(-10, 0, 8), 0.05)).toBeCloseTo(2 / 3);
  expect(valueF1([], values(1), 0.05)).toBe(0);
});

test('a series is rightly named only with its own values', () => {
  const gold = [entry('Adam W', 'a', 1), entry('SGD', 'a', 2), entry('Lion', 'a', 3), entry('', 'a', 4)];
  const read = [entry('adamw', 'a', 1), entry('SGD', 'a', 3), entry('Lion', 'a', 2)];
  expect(namedSeries(read, gold, 0.01)).toEqual({ right: 1, all: 3 });
});

test('RMS-F1 weighs key similarity by relative error, and forgives a transpose', () => {
  const gold = [entry('cats', '2019', 100), entry('dogs', '2019', 50)];
  expect(rmsF1([entry('2019', 'dogs', 50), entry('2019', 'cats', 100)], gold)).toBe(1);
  expect(rmsF1([entry('bats', '2019', 95), entry('dogs', '2019', 55)], gold)).toBeCloseTo(((8 / 9) * 0.95) / 2);
  expect(rmsF1([entry('elephants', 'x', 100)], gold)).toBe(0);
});

test.each([
  ['104.9', '100', true],
  ['106', '100', false],
  ['12%', '12', true],
  ['0', '0', true],
  ['yes', 'Yes', true],
  ['', '0', false],
  ['Peru', 'Chile', false],
])('relaxed accuracy of %s for %s is %s', (answer, gold, right) => {
  expect(isRelaxedMatch(answer, gold)).toBe(right);
});
