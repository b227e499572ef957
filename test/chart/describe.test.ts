import { describe, expect, test } from 'vitest';
import { describeChart } from '../../src/chart/describe';
import { numberText } from '../../src/chart/facts/wording';
import type { ChartPanel, Series } from '../../src/chart/types';

const TASKS = ['mnist', 'cifar', 'wiki'];
const BARS = {
  kind: 'bar',
  x: { label: null, scale: 'category' },
  y: { label: 'Time (ms)', scale: 'linear', resolution: 0.1 },
} as const;

function series(name: string | null, values: number[], xs?: string[]): Series {
  return { name, points: values.map((value, index) => [xs?.[index] ?? index + 1, value]) };
}

function panel(all: Series[], more: Partial<ChartPanel> = {}): ChartPanel {
  const x = { label: 'Epochs', scale: 'linear', resolution: 0.01 } as const;
  return {
    title: null,
    kind: 'line',
    x,
    y: { label: 'Accuracy', scale: 'linear', resolution: 0.002 },
    series: all,
    ...more,
  };
}

function factsOf(...panels: ChartPanel[]): string[] {
  return describeChart({ source: 'vector', panels, words: [] }).facts.map(({ text }) => text);
}

test('a place late in a year is in that year', () => {
  const points = [1, 3, 1, 9, 1, 3, 1].map((value, index) => [1948.6 + 4 * index, value] as const);
  const x = { label: 'Year', scale: 'linear', resolution: 0.01 } as const;
  expect(factsOf(panel([{ name: null, points }], { x }))[0]).toMatch(/is highest in 1960\.$/);
});

test('an unnamed guide line is no part of the range of a scatter plot', () => {
  const guide = { ...series(null, [0, 0.5, 1]), kind: 'line' } as const;
  expect(factsOf(panel([guide, series(null, [0.4, 0.6, 0.3])], { kind: 'scatter' }))).toEqual([
    'Accuracy ranges from 0.3 to 0.6.',
  ]);
});

describe('one line', () => {
  test.each([
    [[0.2, 0.7, 0.88, 0.918, 0.92, 0.921], 'Accuracy rises with epochs and levels off near 0.92.'],
    [[0.9, 0.6, 0.3], 'Accuracy falls from 0.9 at 1 epoch to 0.3 at 3 epochs.'],
    [[0.2, 0.6, 0.9, 0.5], 'Accuracy peaks at 0.9 near 3 epochs.'],
    [[0.8, 0.3, 0.7], 'Accuracy falls to a minimum of 0.3 near 2 epochs.'],
    [[0.5, 0.501, 0.5], 'Accuracy stays near 0.5.'],
    [[0.2, 0.8, 0.2, 0.8, 0.3], 'Accuracy varies between 0.2 and 0.8.'],
  ])('%j', (values, fact) => {
    expect(factsOf(panel([series(null, values)]))[0]).toBe(fact);
  });

  test('a decay that goes on halving has not levelled off', () => {
    expect(factsOf(panel([series(null, [1, 0.1, 0.04, 0.02, 0.01, 0.005])])).join()).not.toContain('levels off');
  });

  test('a line that leaves the plot has no known peak', () => {
    expect(factsOf(panel([{ ...series(null, [0.2, 0.9, 0.3]), partial: true }]))).toEqual([]);
  });
});

describe('several lines', () => {
  test('a lead throughout comes first, with the gap and the ratio', () => {
    expect(factsOf(panel([series('Adam', [0.4, 0.7, 0.9]), series('SGD', [0.1, 0.2, 0.3])])).slice(0, 5)).toEqual([
      'Accuracy is higher for Adam than for SGD throughout.',
      'Accuracy rises with epochs for both series.',
      'At 3 epochs, Adam reaches 0.9, against 0.3 for SGD.',
      'At 3 epochs, Adam is 3 times as high as SGD.',
      'The gap between Adam and SGD is largest at 3 epochs (0.6).',
    ]);
  });

  test('lines that cross have no leader', () => {
    const facts = factsOf(panel([series('Adam', [0.1, 0.4, 0.9]), series('SGD', [0.3, 0.5, 0.6])]));
    expect(facts[0]).toBe('Adam crosses above SGD between 2 and 3 epochs.');
    expect(facts.join()).not.toContain('throughout');
  });

  test('lines on different axes are not compared', () => {
    const loss = { ...series('SGD', [9, 5, 1]), onSecondAxis: true };
    expect(
      factsOf(panel([series('Adam', [0.1, 0.4, 0.9]), loss], { secondY: { label: 'Loss', scale: 'linear' } })),
    ).toEqual([
      'Accuracy rises from 0.1 at 1 epoch to 0.9 at 3 epochs.',
      'Loss falls from 9 at 1 epoch to 1 at 3 epochs.',
    ]);
  });
});

describe('bars and shares', () => {
  test('one series, with a tie', () => {
    expect(factsOf(panel([series(null, [12, 12, 3], TASKS)], BARS))[0]).toBe(
      'Time is highest for mnist and cifar (12 ms) and lowest for wiki (3 ms).',
    );
  });

  test('groups', () => {
    const groups = [series('Ours', [1, 2, 9], TASKS), series('Base', [3, 8, 8], TASKS)];
    expect(factsOf(panel(groups, BARS))[0]).toBe('Time is higher for Base than for Ours in two of three cases.');
  });

  test('stacks', () => {
    const parts = [series('read', [1, 2, 3], TASKS), series('solve', [3, 8, 4], TASKS)];
    expect(factsOf(panel(parts, { ...BARS, stacked: true })).slice(0, 2)).toEqual([
      'Total time is highest for cifar (10 ms) and lowest for mnist (4 ms).',
      'solve is the largest part in every case.',
    ]);
  });

  test('boxes are ranked by their medians', () => {
    const boxes = [series('median', [5, 7], TASKS), series('upper whisker', [30, 9], TASKS)];
    expect(factsOf(panel(boxes, { ...BARS, kind: 'box' }))).toEqual([
      'Median time is higher for cifar (7 ms) than for mnist (5 ms).',
    ]);
  });

  test('a pie', () => {
    const y = { label: null, scale: 'linear', unit: '%' } as const;
    expect(factsOf(panel([series(null, [20, 50, 30], TASKS)], { ...BARS, kind: 'pie', y }))[0]).toMatch(
      /^cifar has the largest share \(50%\)/i,
    );
  });
});

describe('summaries', () => {
  test('what holds in every panel is said once', () => {
    const panels = [1, 0.5].map((top) =>
      panel([series('Adam', [0.3, top]), series('SGD', [0.1, 0.2])], { title: `Run ${top}` }),
    );
    expect(describeChart({ source: 'vector', panels, words: [] }).summary).toBe(
      'In both panels, accuracy is higher for Adam than for SGD throughout. In both panels, accuracy rises with epochs for both series. ' +
        'Two line charts of Accuracy against Epochs, for Adam and SGD.',
    );
  });

  test('labels without values', () => {
    expect(describeChart({ source: 'vector', panels: [panel([series('Adam', [])])], words: [] }).summary).toBe(
      'A line chart of Accuracy against Epochs, for Adam. Its values cannot be read from the picture.',
    );
  });

  test('a diagram', () => {
    expect(describeChart({ source: 'vector', panels: [], words: ['Encoder', 'x^{2}'] }).summary).toMatch(
      /^Not a chart.* Encoder, x²\.$/,
    );
  });
});

test.each([
  [0.91837, 0.002, Infinity, '0.918'],
  [0.91837, 0.02, Infinity, '0.92'],
  [2_523_501_054, 1e6, Infinity, '2.52 billion'],
  [28_649, 10, Infinity, '28,600'],
  [1000.237, 0.001, 0.5, '1000.24'],
  [-3.2e-7, 1e-9, Infinity, '-3.2e-7'],
])('%d to within %d, among values %d apart, reads %s', (value, precision, range, expected) => {
  expect(numberText(value, precision, range)).toBe(expected);
});
