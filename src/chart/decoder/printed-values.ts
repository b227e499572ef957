import type { Box, SceneText } from '../../graphics/types';
import { minBy } from '../lists';
import { gap, length, middle, other, spans, type Direction } from './geometry';
import type { Plot, TraceMark } from './plot';
import { changeOver, valueAt, type Scale } from './scale';
import { isLevel } from './sheet';
import { tickValue } from './tick-value';

/** A number that is written in a picture. */
export interface Printed {
  readonly text: SceneText;
  readonly value: number;
  readonly unit: string;
  /** Half of its last digit. */
  readonly rounding: number;
}

/** How far a value stands from its bar or point at most, in text heights. */
const REACH = 2;
/** How far measuring can be off, in pixels. */
const MEASURING_ERROR = 2.5;
/** A number that is rounded by more pixels than this says less than the measurement. */
const COARSEST_ROUNDING = 12;

export function printedIn(texts: readonly SceneText[]): Printed[] {
  return texts.flatMap((text) => {
    const tick = tickValue(text.text.replace(/[*,;]+$/, ''));
    const digits = /\d[\d ,]*(?:\.(\d+))?/.exec(text.text);
    if (!tick || !digits) return [];
    const magnitude = Math.abs(tick.value / Number(digits[0].replace(/[ ,]/g, ''))) || 1;
    return { text, ...tick, rounding: 0.5 * magnitude * 10 ** -(digits[1]?.length ?? 0) };
  });
}

/** Whether a text stands on a bar or a point, or just past it along the value axis. */
export function labels({ box, size }: SceneText, mark: Box, grow: Direction): boolean {
  const across = other(grow);
  const leeway = length(mark, across) > 0 ? size / 4 : Math.max(size, length(box, across) / 2 + size / 2);
  return spans(mark, across, middle(box, across), leeway) && gap(box, mark, grow) < REACH * size;
}

/** The value written beside a mark of a bitmap. It must agree with the measured one, since OCR makes mistakes too. */
export function printedValue(
  { box, at, from }: TraceMark,
  numbers: readonly Printed[],
  scale: Scale,
  grow: Direction,
): number | undefined {
  if (!box) return undefined;
  const measured = valueAt(scale, at) - (from === undefined ? 0 : valueAt(scale, from));
  const error = changeOver(scale, at, MEASURING_ERROR);
  const near = numbers.filter(({ text }) => labels(text, box, grow));
  const asRead = near.filter(
    ({ value, rounding }) =>
      Math.abs(value - measured) <= error + Math.min(rounding, changeOver(scale, at, COARSEST_ROUNDING)),
  );
  const closest = minBy(
    asRead,
    ({ text }) =>
      Math.abs(middle(text.box, other(grow)) - middle(box, other(grow))) +
      Math.abs(middle(text.box, grow) - (from === undefined ? at : (at + from) / 2)) / 2,
  );
  // A decimal point is the easiest thing to miss.
  const mended = near.flatMap(({ value }) =>
    Number.isInteger(value) && Math.abs(value) > 100 ? [value / 10, value / 100] : [],
  );
  return closest?.value ?? mended.find((value) => Math.abs(value - measured) <= error);
}

export function printedNotes({ sheet, notes }: Plot): Printed[] {
  return sheet.exact ? [] : printedIn(notes.filter((text) => isLevel(text) || text.angle === 90));
}
