import { median, minBy, share } from '../lists';
import type { Axis } from '../types';
import type { Ruler, Tick } from './ruler';
import { changeOver, steps, tidy, valueAt, type Scale } from './scale';
import type { Sheet } from './sheet';
import { isoDate, tickValue } from './tick-value';

/** In text heights: how exactly a vector file places a point, and the least distance that a reader can see. */
const PLACING_ERROR = 0.0006;
const VISIBLE = 0.05;
/** Without tick marks, a scale is only as good as the placing of its labels. */
const UNMARKED = 0.15;
/** The same for a bitmap, in pixels. */
const PIXEL_ERROR = 0.3;
const PIXEL_VISIBLE = 1.5;

function placingError(sheet: Sheet): number {
  return sheet.exact ? PLACING_ERROR * sheet.em : PIXEL_ERROR;
}

/** The value at a position, less that at `from` if given, with no more digits than the drawing holds. */
export function measure(scale: Scale, sheet: Sheet, position: number, from?: number): number {
  const value = valueAt(scale, position) - (from === undefined ? 0 : valueAt(scale, from));
  const error = changeOver(scale, position, placingError(sheet));
  return Math.abs(value) < 3 * error ? 0 : tidy(value, error);
}

export function coordinate(scale: Scale, sheet: Sheet, position: number): number | string {
  return scale.kind === 'date' ? isoDate(valueAt(scale, position)) : measure(scale, sheet, position);
}

export function tickSpacing(ruler: Ruler): number {
  return median(steps(ruler.ticks.map(({ position }) => position))) || Infinity;
}

/** The nearest tick, if it is within `reach` tick spacings. */
export function tickNear(ruler: Ruler | undefined, position: number, reach: number): Tick | undefined {
  const tick = minBy(ruler?.ticks ?? [], (candidate) => Math.abs(candidate.position - position));
  return ruler && tick && Math.abs(tick.position - position) <= reach * tickSpacing(ruler) ? tick : undefined;
}

/** Whether an axis is labelled with words rather than numbers. */
export function isNamed(ruler: Ruler | undefined): boolean {
  return share(ruler?.ticks ?? [], ({ label }) => !tickValue(label)) > 0.5;
}

export function axisOf(ruler: Ruler | undefined, label: string | null, sheet: Sheet): Axis {
  const scale = ruler?.scale;
  if (!scale) return { label, scale: null };
  const step = Math.abs(scale.slope) * (sheet.exact ? (ruler.anchored ? VISIBLE : UNMARKED) * sheet.em : PIXEL_VISIBLE);
  const resolution = Number((scale.kind === 'log' ? 10 ** step : step).toPrecision(scale.kind === 'log' ? 5 : 2));
  return { label, scale: scale.kind, ...(ruler.unit ? { unit: ruler.unit } : {}), resolution };
}
