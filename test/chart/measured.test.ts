import { describe, expect, test } from 'vitest';
import { decodeChart } from '../../src/chart/decode';
import { withAllPeriods } from '../../src/chart/decoder/periods';
import type { ChartPanel, DataPoint } from '../../src/chart/types';
import type { Box } from '../../src/graphics/types';
import { axes, block, type Part, sceneOf, text } from './sketch';

const CATEGORIES = ['', 'North', 'East', 'South', ''];
const TICKS = ['0', '10', '20', '30', '40'];

/** Bars of 12.3, 25 and 34.6 on an axis from 0 to 40. */
const BARS = [12.3, 25, 34.6].map((value, index) => block(155 + 75 * index, 300 - 5 * value, 195 + 75 * index, 300));

function valuesOf(parts: Part[], images: Box[] = []): number[] {
  const { panels } = decodeChart({ ...sceneOf(parts), exact: false, images });
  return panels.flatMap(({ series }) => series.flatMap(({ points }) => points.map(([, y]) => y)));
}

describe('a scene that was measured from pixels', () => {
  test('outvotes a misread tick', () => {
    expect(valuesOf([...axes(CATEGORIES, ['0', '10', '70', '30', '40']), ...BARS])).toEqual([12.3, 25, 34.6]);
  });

  test('takes a written value that agrees, mends a lost point, and ignores a misreading', () => {
    const written = [text('12.34', 175, 230), text('85', 250, 167), text('3462', 325, 119)];
    expect(valuesOf([...axes(CATEGORIES, TICKS), ...BARS, ...written])).toEqual([12.34, 25, 34.62]);
  });

  test('reads ticks that spell their unit out', () => {
    const ticks = TICKS.map((tick) => `${tick} million tonnes`);
    expect(valuesOf([...axes(CATEGORIES, ticks), ...BARS])).toEqual([12.3e6, 25e6, 34.6e6]);
  });

  test('gives no numbers under a multiplier that was misread', () => {
    expect(valuesOf([...axes(CATEGORIES, TICKS), ...BARS, text('leld', 110, 92)])).toEqual([]);
  });

  test('gives no numbers where much of the plot is unexplained', () => {
    const cloud = { left: 120, top: 110, right: 220, bottom: 170 };
    expect(valuesOf([...axes(CATEGORIES, TICKS), ...BARS], [cloud])).toEqual([]);
  });

  test('gives no numbers for bars whose labels are out of proportion to them', () => {
    const written = [text('7', 175, 230), text('3', 250, 167), text('90', 325, 119)];
    expect(valuesOf([...BARS, ...written])).toEqual([]);
  });
});

describe('periods', () => {
  function named(labels: string[]): DataPoint[0][] {
    const points = labels.map((label): DataPoint => [label, 1]);
    const axis = { label: null, scale: null };
    const panel: ChartPanel = { title: null, kind: 'line', x: axis, y: axis, series: [{ name: null, points }] };
    return withAllPeriods(panel).series[0]!.points.map(([x]) => x);
  }

  test.each([
    [
      ['Nov 19', '', 'Jan 20', '', 'Mar 20', ''],
      ['Nov 19', 'Dec 19', 'Jan 20', 'Feb 20', 'Mar 20', 'Apr 20'],
    ],
    [
      ["Q3 '18", "Q4 '18", '0119', "Q2 '19"],
      ["Q3 '18", "Q4 '18", "Q1 '19", "Q2 '19"],
    ],
    [
      ['2001/02', '2000/01', '', '1998/99'],
      ['2001/02', '2000/01', '1999/00', '1998/99'],
    ],
    [
      ['2010', '2011', '2012', 'Total'],
      ['2010', '2011', '2012', 'Total'],
    ],
    [
      ['2000', '', '2010', '', '2015'],
      ['2000', '', '2010', '', '2015'],
    ],
  ])('%j are counted off as %j', (read, wanted) => {
    expect(named(read)).toEqual(wanted);
  });
});
