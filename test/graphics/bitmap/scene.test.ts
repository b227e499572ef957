import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { decodeChart } from '../../../src/chart/decode';
import type { Chart, DataPoint } from '../../../src/chart/types';
import { bitmapScene } from '../../../src/graphics/bitmap/scene';
import { bitmapTexts } from '../../../src/graphics/bitmap/texts';
import { imageOf, pixelsOf } from '../../../src/graphics/raster';
import { render } from '../../../src/graphics/render';
import type { Pixels } from '../../../src/graphics/types';
import { seededRandom } from '../../../src/system/random';

function picture(name: string): Promise<Pixels> {
  return render({ path: join(import.meta.dirname, '../../fixtures/bitmaps', name) }, 2000);
}

async function chartOf(pixels: Pixels): Promise<Chart> {
  return decodeChart(await bitmapScene(pixels));
}

function tableOf({ panels }: Chart): Record<string, readonly DataPoint[]> {
  return Object.fromEntries(panels.flatMap(({ series }) => series.map(({ name, points }) => [name ?? '', points])));
}

function within(share: number, points: readonly DataPoint[]): unknown[] {
  return points.map(([x, y]) => [x, expect.toSatisfy((read: number) => Math.abs(read / y - 1) <= share)]);
}

const GROWTH: DataPoint[] = [
  ['Norway', 2.37],
  ['Portugal', -1.42],
  ['Hungary', 0.86],
  ['Estonia', 1.59],
];

describe('texts', () => {
  test('turned and slanted labels keep their angles, and numbers their signs and points', async () => {
    const texts = await bitmapTexts(await picture('slanted.png'));
    expect(texts.map(({ text, angle }) => [text, angle])).toEqual(
      expect.arrayContaining([
        ['Growth rate', 90],
        ['Portugal', 45],
        ['-2', 0],
        ['-1.42', 0],
        ['0.86', 0],
      ]),
    );
  });

  test('exponents stay raised', async () => {
    const texts = await bitmapTexts(await picture('powers.png'));
    const powers = texts.map(({ text }) => text).filter((text) => text.startsWith('10'));
    expect(powers).toEqual(['10^{2}', '10^{1}', '10^{0}', '10^{-1}', '10^{-2}']);
  });

  test('a large picture gives boxes in its own pixels', async () => {
    const small = await picture('slanted.png');
    const large = await pixelsOf((await imageOf(small)).resize(small.width * 5));
    const leftOfTitle = async (pixels: Pixels) =>
      (await bitmapTexts(pixels)).find(({ text }) => text === 'Norway')!.box.left;
    expect(Math.abs((await leftOfTitle(large)) / 5 - (await leftOfTitle(small)))).toBeLessThan(2);
  });

  test('OCR leaves no file in the current folder', async () => {
    await bitmapTexts(await picture('trend.png'));
    expect(readdirSync('.').filter((name) => name.includes('traineddata'))).toEqual([]);
  });
});

describe('charts', () => {
  test('written values win over measured ones', async () => {
    expect(tableOf(await chartOf(await picture('slanted.png')))).toEqual({ '': GROWTH });
  });

  test('light on dark reads like dark on light', async () => {
    const pixels = await picture('slanted.png');
    expect(tableOf(await chartOf({ ...pixels, rgb: pixels.rgb.map((channel) => 255 - channel) }))).toEqual({
      '': GROWTH,
    });
  });

  test('stacked bars with no value axis are read from their written values', async () => {
    expect(tableOf(await chartOf(await picture('survey.png')))).toEqual({
      Agree: [
        ['Students', 62],
        ['Teachers', 45],
        ['Parents', 28],
      ],
      Disagree: [
        ['Students', 31],
        ['Teachers', 47],
        ['Parents', 66],
      ],
    });
  });

  test('so is a line', async () => {
    expect(tableOf(await chartOf(await picture('trend.png')))).toEqual({
      '': [
        [2016, 34],
        [2017, 52],
        [2018, 47],
        [2019, 68],
        [2020, 59],
      ],
    });
  });

  test('black and white bars in a JPEG are told apart and measured past their error bars', async () => {
    expect(tableOf(await chartOf(await picture('journal.jpg')))).toEqual({
      Control: within(0.03, [
        ['Liver', 42],
        ['Kidney', 65],
        ['Spleen', 30],
      ]),
      Treated: within(0.03, [
        ['Liver', 55],
        ['Kidney', 24],
        ['Spleen', 71],
      ]),
    });
  });

  test('stippled boxes with dashed whiskers are read against numbers that lie on their sides', async () => {
    const row = (...values: number[]) =>
      within(
        0.05,
        ['Low', 'Medium', 'High'].map((name, index) => [name, values[index]!]),
      );
    expect(tableOf(await chartOf(await picture('boxes.jpg')))).toEqual({
      'lower whisker': row(12, 28, 35),
      'lower quartile': row(25, 42, 52),
      median: row(33, 55, 58),
      'upper quartile': row(45, 64, 73),
      'upper whisker': row(62, 86, 91),
    });
  });

  test('stripes and gradients are no stacks', async () => {
    expect(tableOf(await chartOf(await picture('fillings.jpg')))).toEqual({
      '': within(0.04, [
        ['Liver', 42],
        ['Kidney', 65],
        ['Spleen', 70],
        ['Heart', 81],
      ]),
    });
  });

  test('coloured bars are read through their hatching', async () => {
    const bars = (...values: number[]): unknown[] =>
      within(
        0.03,
        ['Liver', 'Kidney', 'Heart'].map((organ, index) => [organ, values[index]!]),
      );
    expect(tableOf(await chartOf(await picture('hatched.png')))).toEqual({
      Ours: bars(42, 65, 81),
      Baseline: bars(30, 72, 55),
    });
  });

  test('the strokes of a pattern give no numbers', async () => {
    const values = Object.values(tableOf(await chartOf(await picture('patterns.png')))).flat();
    expect(values).toEqual([]);
  });

  test('a marker with a rim counts once, and a fitted line not at all', async () => {
    const { panels } = await chartOf(await picture('cloud.jpg'));
    const values = panels.flatMap(({ series }) => series.flatMap(({ points }) => points.map(([, y]) => y)));
    expect(values).toEqual(
      [22, 41, 18, 52, 30, 66, 38, 75, 49, 88, 58, 92].map((y): unknown => expect.closeTo(y, -0.3)),
    );
  });

  test('markers are read against a log axis', async () => {
    expect(tableOf(await chartOf(await picture('powers.png')))).toEqual({
      '': within(0.05, [
        [1, 40],
        [2, 3],
        [3, 0.8],
        [4, 0.05],
        [5, 0.02],
      ]),
    });
  });

  test('with the value axis cut off there are labels and no numbers', async () => {
    const whole = await picture('journal.jpg');
    const cut = await pixelsOf(
      (await imageOf(whole)).extract({ left: 52, top: 0, width: whole.width - 52, height: whole.height }),
    );
    const chart = await chartOf(cut);
    expect(chart.words).toEqual(expect.arrayContaining(['Liver', 'Treated']));
    expect(Object.values(tableOf(chart)).flat()).toEqual([]);
  });
});

describe('pictures that are no charts', () => {
  async function clouds(grain: number): Promise<Pixels> {
    const random = seededRandom(grain);
    const [width, height] = [600 / grain, 400 / grain];
    const rgb = Uint8Array.from({ length: width * height * 3 }, () => 255 * random());
    return pixelsOf((await imageOf({ width, height, rgb })).resize(600));
  }

  test.each([1, 4, 20])('a texture with a grain of %i pixels has no words and no marks', async (grain) => {
    expect(await bitmapScene(await clouds(grain))).toMatchObject({ texts: [], marks: [] });
  });

  test.each([
    [1, 1],
    [3000, 2],
    [200, 200],
  ])('nor has a blank of %i by %i', async (width, height) => {
    const rgb = new Uint8Array(width * height * 3).fill(255);
    expect(await bitmapScene({ width, height, rgb })).toMatchObject({ texts: [], marks: [] });
  });
});
