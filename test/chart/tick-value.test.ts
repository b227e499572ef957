import { expect, test } from 'vitest';
import { isoDate, multiplierOf, tickDays, tickValue } from '../../src/chart/decoder/tick-value';

test.each([
  ['−0.5', -0.5, ''],
  ['1,000', 1000, ''],
  ['1 000 000', 1e6, ''],
  ['0,125', 0.125, ''],
  ['2,5', 2.5, ''],
  ['1e+05', 1e5, ''],
  ['2 × 10^{3}', 2000, ''],
  ['-10^{2}', -100, ''],
  ['2^{10}', 1024, ''],
  ['1/4', 0.25, ''],
  ['1.5k', 1500, ''],
  ['40 %', 40, '%'],
  ['$5', 5, '$'],
  ['30^{◦}', 30, '°'],
  ['4MB', 4, 'MB'],
])('%s is a number', (label, value, unit) => {
  expect(tickValue(label)).toEqual({ value, unit });
});

test.each(['', 'mnist', '1-5', '1 2', '1.2.3', '\uFFFD5', '10^{999}'])('%j is none', (label) => {
  expect(tickValue(label)).toBeUndefined();
});

test.each([
  ['1e6', { factor: 1e6, offset: 0 }],
  ['·10^{-2}', { factor: 0.01, offset: 0 }],
  ['+2.5e3', { factor: 1, offset: 2500 }],
  ['1e−5+1', { factor: 1e-5, offset: 1 }],
  ['-6', undefined],
])('the note %s', (label, expected) => {
  expect(multiplierOf(label)).toEqual(expected);
});

test.each([
  [
    ['2021-03', '2021-05-15'],
    ['2021-03-01', '2021-05-15'],
  ],
  [
    ['Oct', '2021', 'Apr'],
    ['2020-10-01', '2021-01-01', '2021-04-01'],
  ],
  [
    ["Jan '20", 'March 5, 2020'],
    ['2020-01-01', '2020-03-05'],
  ],
  [['Jan', 'Feb'], undefined],
])('the dates %j', (labels, expected) => {
  expect(tickDays(labels)?.map(isoDate)).toEqual(expected);
});
