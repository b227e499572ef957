/** A question names a place on a numeric x axis that the chart's points may only come near. */
import { mean, pairs } from '../lists';
import type { Chart, DataPoint, Series } from '../types';
import { isYear } from './words';

/** How far the steps between yearly points may stray from whole years. */
const YEAR_STEP_ERROR = 0.2;
/** A slanted label sits left of its tick, so a measured year is more often too high than too low. */
const YEAR_SHIFT = 0.2;
const MEASURED_DIGITS = 3;
const PLACE = /\b(?:at|in|for|after|when|and|to)\s+(?:[\p{L}=]+\s+){0,3}?(-?\d*\.?\d+)(?![\d%])/giu;

function numericPoints({ points }: Series): (readonly [number, number])[] {
  return points.flatMap(([x, y]) => (typeof x === 'number' ? [[x, y] as const] : []));
}

function withPoints(chart: Chart, pointsOf: (series: Series, kind: Series['kind']) => readonly DataPoint[]): Chart {
  const panels = chart.panels.map((panel) => ({
    ...panel,
    series: panel.series.map((series) => ({ ...series, points: pointsOf(series, series.kind ?? panel.kind) })),
  }));
  return { ...chart, panels };
}

/** Points that stand whole years apart get whole years: a bitmap gives 2018.1 and 2019.1. */
export function withWholeYears(chart: Chart): Chart {
  return withPoints(chart, (series) => {
    const points = numericPoints(series);
    const steps = pairs(points).map(([[before], [after]]) => after - before);
    const isWhole = (step: number): boolean =>
      Math.round(step) > 0 && Math.abs(step - Math.round(step)) <= YEAR_STEP_ERROR;
    const [[first] = [NaN]] = points;
    if (steps.length === 0 || !steps.every(isWhole) || !isYear(first.toFixed())) return series.points;
    const start = mean(points.map(([x]) => x - Math.round(x - first)));
    return points.map(([x, y]) => [Math.round(start - YEAR_SHIFT) + Math.round(x - first), y]);
  });
}

/** The chart with a point on each line at every x that the question names between two of its points. */
export function withAskedPoints(chart: Chart, question: string): Chart {
  const asked = [...question.matchAll(PLACE)].map(([, number]) => Number(number));
  return withPoints(chart, (series, kind) => {
    const points = numericPoints(series);
    const isLog = (axis: 'x' | 'y'): boolean =>
      chart.panels.some(
        (panel) =>
          panel.series.includes(series) &&
          (axis === 'y' && series.onSecondAxis ? panel.secondY : panel[axis])?.scale === 'log',
      );
    const [across, up] = [isLog('x') ? Math.log : Number, isLog('y') ? Math.log : Number];
    const added = (kind === 'line' ? asked : []).flatMap((x): DataPoint[] => {
      const [segment, other] = pairs(points).filter(([[x0], [x1]]) => (x - x0) * (x - x1) < 0);
      if (!segment || other) return [];
      const [[x0, y0], [x1, y1]] = segment;
      const height = up(y0) + ((up(y1) - up(y0)) * (across(x) - across(x0))) / (across(x1) - across(x0));
      return [[x, Number((isLog('y') ? Math.exp(height) : height).toPrecision(MEASURED_DIGITS))]];
    });
    return [...series.points, ...added];
  });
}
