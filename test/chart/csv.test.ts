import { expect, test } from 'vitest';
import { chartCsv } from '../../src/chart/csv';
import type { Series } from '../../src/chart/types';

function csvOf(...series: Series[]): string[] {
  const axis = { label: null, scale: 'linear' } as const;
  const csv = chartCsv({
    source: 'vector',
    words: [],
    panels: [{ title: null, kind: 'bar', x: axis, y: axis, series }],
  });
  return csv.trimEnd().split('\n');
}

test('numbers stay numbers, and commas and quotes are escaped', () => {
  expect(
    csvOf({
      name: 'a, "b"',
      points: [
        [-1, -2.5],
        ['-3', 4],
      ],
    }),
  ).toEqual(['panel,series,x,y', ',"a, ""b""",-1,-2.5', ',"a, ""b""",-3,4']);
});

test.each(['=1+1', '+A1', '-2+3', '@SUM(A1)', ' =A1'])('the label %j is not a formula', (label) => {
  expect(csvOf({ name: label, points: [[label, 1]] })[1]).toBe(`,'${label},'${label},1`);
});

test('unnamed series can be told apart', () => {
  expect(csvOf({ name: null, points: [[1, 2]] }, { name: null, points: [[1, 3]] }).slice(1)).toEqual([
    ',Series 1,1,2',
    ',Series 2,1,3',
  ]);
});
