import type { SceneText } from '../../graphics/types';
import { groupBy } from '../lists';
import { middle } from './geometry';
import { fitScale } from './scale';
import { tickValue } from './tick-value';

const MAGNITUDES: Readonly<Record<string, number>> = { thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 };
const WORDED = /^(-?[$€£]?\d[\d,.]*) ?(thousand|million|billion|trillion)?(?: ?(\p{L}.{0,24}))?$/u;

/** Shortens ticks and values that spell their unit out, such as `2.5 million tonnes`, to their numbers. */
export function withBareNumbers(texts: readonly SceneText[]): SceneText[] {
  const worded = texts.flatMap((text) => {
    const [, digits = '', magnitude, words] = WORDED.exec(text.text) ?? [];
    const value = (tickValue(digits)?.value ?? NaN) * (MAGNITUDES[magnitude ?? ''] ?? 1);
    return (magnitude ?? words) && Number.isFinite(value)
      ? { text, value, unit: words?.slice(0, 2).toLowerCase() ?? '' }
      : [];
  });
  // Categories such as `2 persons` can fit a scale too, but they run downwards and start from no zero.
  const isAxis = (set: typeof worded): boolean =>
    (['x', 'y'] as const).some((direction) => {
      const fit = fitScale(
        set.map(({ text, value }) => ({ value, position: middle(text.box, direction) })),
        (set[0]?.text.size ?? 0) / 3,
      );
      return (
        fit &&
        fit.samples.length >= 3 &&
        (direction === 'y' ? fit.scale.slope < 0 : fit.samples.some(({ value }) => value === 0))
      );
    });
  const units = groupBy(worded, ({ unit }) => unit).filter((set) => set[0]?.unit === '' || isAxis(set));
  const bare = new Map(units.flat().map(({ text, value }) => [text, String(Number(value.toPrecision(10)))]));
  return texts.map((text) => ({ ...text, text: bare.get(text) ?? withoutThousandsSpaces(text.text) }));
}

/** OCR gives crowded ticks one by one, so `333 553` is one number. */
function withoutThousandsSpaces(text: string): string {
  return /^-?\d{1,3}( \d{3})+(\.\d+)?$/.test(text) ? text.replaceAll(' ', '') : text;
}
