import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeChart } from '../../src/chart/decode';
import { describeChart } from '../../src/chart/describe';
import type { ChartPanel } from '../../src/chart/types';
import type { Point } from '../../src/graphics/types';
import { axes, block, line, sceneOf, text, type Part } from './sketch';

const STEPS = ['0', '1', '2'];
const CURVE = line(
  [
    [100, 300],
    [250, 200],
    [400, 150],
  ],
  '#ff0000',
);
const NAMES = ['', 'a', 'b', ''];

function panelOf(...parts: (Part | Part[])[]): ChartPanel {
  const { panels } = decodeChart(sceneOf(parts.flat()));
  expect(panels).toHaveLength(1);
  return panels[0]!;
}

function valuesOf(panel: ChartPanel): number[][] {
  return panel.series.map(({ points }) => points.map(([, y]) => y));
}

describe('scales', () => {
  test.each([
    [
      ['0', '50', '100'],
      [0, 50, 75],
    ],
    [
      ['-40', '0', '40'],
      [-40, 0, 20],
    ],
    [
      ['8', '4', '0'],
      [8, 4, 2],
    ],
    [
      ['0%', '10%', '20%'],
      [0, 10, 15],
    ],
    [
      ['0', '500k', '1M'],
      [0, 500_000, 750_000],
    ],
    [
      ['10^{-4}', '10^{-2}', '10^{0}'],
      [1e-4, 0.01, 0.1],
    ],
    [
      ['10^{0}', '10^{4}'],
      [1, 100, 1000],
    ],
    [
      ['1', '10000'],
      [1, 100, 1000],
    ],
  ])('ticks %j', (labels, values) => {
    expect(valuesOf(panelOf(axes(STEPS, labels), CURVE))).toEqual([values]);
  });

  test('a multiplier over the axis applies to its ticks', () => {
    expect(valuesOf(panelOf(axes(STEPS, ['0', '2', '4']), text('×10^{-3}', 115, 92), CURVE))).toEqual([
      [0, 0.002, 0.003],
    ]);
  });

  test('exponents that were not seen to be raised are restored over log ticks', () => {
    const minor = [2, 3, 4, 5, 6, 7, 8, 9].flatMap((step) =>
      [300, 200].map((foot) =>
        line([
          [98, foot - 100 * Math.log10(step)],
          [100, foot - 100 * Math.log10(step)],
        ]),
      ),
    );
    expect(valuesOf(panelOf(axes(STEPS, ['101', '102', '103']), minor, CURVE))).toEqual([[10, 100, 316.2]]);
  });

  test.each([
    [['0', '1', '5', '7', '100']],
    [['0', '10', '20', '30', '40', '500']],
    [['40', '20', '0', '20', '40']],
    [['low', 'mid', 'high']],
  ])('ticks %j fit no scale, and give labels and no numbers', (labels) => {
    const panel = panelOf(axes(STEPS, labels), text('Loss', 50, 200, 90), CURVE);
    expect(panel.y).toEqual({ label: 'Loss', scale: null });
    expect(valuesOf(panel)).toEqual([[]]);
  });

  test('evenly spaced numbers that fit no scale are categories when the points stand at them', () => {
    const panel = panelOf(axes(['1', '5', '7'], STEPS), CURVE);
    expect(panel.series[0]?.points.map(([x]) => x)).toEqual(['1', '5', '7']);
  });
});

describe('what is not data', () => {
  test.each<[string, Part[]]>([
    [
      'a grid',
      [
        line(
          [
            [100, 200],
            [400, 200],
          ],
          '#cccccc',
        ),
        line(
          [
            [250, 100],
            [250, 300],
          ],
          '#cccccc',
        ),
      ],
    ],
    [
      'a diagonal',
      [
        line(
          [
            [100, 300],
            [400, 100],
          ],
          '#888888',
          [4, 2],
        ),
      ],
    ],
    ['a rectangle with no height', [block(200, 150, 230, 150)]],
    ['a band', [block(150, 100, 200, 300, '#ffeeee')]],
    [
      'an inset',
      [
        block(120, 110, 220, 170, '#ffffff'),
        line([0, 1, 2, 3, 4, 5].map((step): Point => [125 + 18 * step, 120 + step ** 2])),
      ],
    ],
  ])('%s', (_, extra) => {
    expect(valuesOf(panelOf(axes(STEPS, STEPS), extra, CURVE))).toEqual([[0, 1, 1.5]]);
  });

  test('an arrow beside a note is no legend', () => {
    const head = {
      ...line([
        [170, 147],
        [176, 150],
        [170, 153],
      ]),
      fill: { colour: '#000000', opacity: 1 },
      stroke: null,
    };
    const black = line([
      [100, 300],
      [250, 200],
      [400, 150],
    ]);
    const panel = panelOf(
      axes(STEPS, STEPS),
      black,
      line([
        [150, 150],
        [172, 150],
      ]),
      head,
      text('note', 190, 150),
    );
    expect(panel.series.map(({ name }) => name)).toEqual([null]);
  });

  test('the cells of a heat map', () => {
    const cells = Array.from({ length: 12 }, (_, index) => {
      const [left, top] = [100 + 75 * (index % 4), 100 + (200 / 3) * Math.floor(index / 4)];
      return block(left, top, left + 75, top + 200 / 3, `#${(0x101010 * (index + 1) + 0x30).toString(16)}`);
    });
    expect(panelOf(axes(STEPS, STEPS), cells)).toMatchObject({ kind: 'other', series: [] });
  });

  test('boxes of words over a row of numbers are no bars', () => {
    const cells = [100, 140].flatMap((top) =>
      [100, 160, 220].flatMap((left) => [block(left, top, left + 60, top + 30), text('put', left + 30, top + 15)]),
    );
    const indices = ['1', '2', '3'].map((label, index) => text(label, 130 + 60 * index, 182));
    const names = [text('S1', 85, 115), text('S2', 85, 155)];
    expect(decodeChart(sceneOf([...cells, ...indices, ...names])).panels).toEqual([]);
  });

  test('a diagram gives only its words', () => {
    const parts = [
      block(50, 50, 150, 100),
      text('Encoder', 100, 75),
      line([
        [150, 75],
        [250, 75],
      ]),
      block(250, 50, 350, 100),
      text('Decoder', 300, 75),
    ];
    const numbered = [...parts, text('1', 100, 112), text('2', 200, 112), text('3', 300, 112)];
    expect(decodeChart(sceneOf(numbered))).toEqual({
      source: 'vector',
      panels: [],
      words: ['Encoder', 'Decoder', '1', '2', '3'],
    });
  });
});

describe('series', () => {
  test('a line drawn in pieces is one series, whichever piece comes first', () => {
    const pieces = [
      line([
        [250, 200],
        [325, 150],
        [400, 100],
      ]),
      line([
        [100, 300],
        [175, 280],
        [250, 200],
      ]),
    ];
    expect(valuesOf(panelOf(axes(STEPS, STEPS), pieces))).toEqual([[0, 0.2, 1, 1.5, 2]]);
  });

  test('a bar that runs out of the plot gives no value, and its chart no ranking', () => {
    const chart = decodeChart(sceneOf([...axes(NAMES, STEPS), block(180, 200, 220, 300), block(280, 20, 320, 300)]));
    expect(chart.panels[0]?.series).toMatchObject([{ points: [['a', 1]], partial: true }]);
    expect(describeChart(chart).facts).toEqual([]);
  });

  test('two lines under two y axes give no numbers when nothing tells which is which', () => {
    const right = ['0', '50', '100'].map((label, index) => text(label, 414, 300 - 100 * index));
    const panel = panelOf(
      axes(STEPS, STEPS),
      right,
      CURVE,
      line(
        [
          [100, 120],
          [250, 250],
          [400, 280],
        ],
        '#0000ff',
      ),
    );
    expect(valuesOf(panel)).toEqual([[], []]);
  });

  test('every point of a large scatter plot is read', () => {
    const dots = Array.from({ length: 50_000 }, (_, index) => {
      const [x, y] = [105 + (index % 250), 105 + ((index * 7919) % 1900) / 10];
      return block(x - 1, y - 1, x + 1, y + 1);
    });
    expect(valuesOf(panelOf(axes(STEPS, STEPS), dots))[0]).toHaveLength(50_000);
  });
});

test('words are in reading order, less numeric ticks', () => {
  const parts = [...axes(NAMES, STEPS), text('Time', 50, 200, 90), text('Runs', 250, 88), block(180, 200, 220, 300)];
  expect(decodeChart(sceneOf(parts)).words).toEqual(['Runs', 'Time', 'a', 'b']);
});

test('no jumble of marks and labels throws, or gives a value that is not a number', () => {
  const at = fc.integer({ min: 0, max: 20 }).map((step) => step * 25);
  const label = fc.constantFrom('0', '1', '10', '-5', '1e308', '10^{400}', 'Jan 2020', 'a', '50%', '×10^{3}');
  const part = fc.oneof(
    fc.tuple(label, at, at).map(([words, x, y]) => text(words, x, y)),
    fc.array(fc.tuple(at, at), { minLength: 1, maxLength: 9 }).map((points) => line(points)),
    fc.tuple(at, at, at, at).map(([x, y, width, height]) => block(x, y, x + width / 4, y + height)),
  );
  const check = fc.property(
    fc.array(part, { maxLength: 30 }),
    fc.array(label, { minLength: 2, maxLength: 4 }),
    (parts, labels) => {
      const { chart, summary } = describeChart(decodeChart(sceneOf([...axes(STEPS, labels), ...parts])));
      expect(chart.panels.flatMap(valuesOf).flat().every(Number.isFinite)).toBe(true);
      expect(summary).not.toMatch(/NaN|undefined|Infinity|null/);
    },
  );
  fc.assert(check, { seed: 1, numRuns: 300 });
});
