import type { SceneText } from '../../graphics/types';
import { minBy, sortBy, sum } from '../lists';
import { centre, distanceToBox, gap } from './geometry';
import { blocksOfLines } from './text-blocks';
import { tickValue } from './tick-value';
import type { Wedge } from './wedges';

export interface PrintedSlice {
  readonly value: number;
  /** The words that stand with the value, if any do. */
  readonly name?: string;
}

const NUMBER_AT_END = /^(.*?)[\s:,]*\(?(\d+(?:[.,]\d+)?) ?%?\)?$/;
/** In per cent of the pie. Written shares are rounded, and may leave out those who gave no answer. */
const SHARE_ERROR = 1.2;
const RELATIVE_ERROR = 0.06;

/** The value written at each slice of a bitmap's pie, where it agrees with the slice's angle. */
export function printedSlices(wedges: readonly Wedge[], texts: readonly SceneText[]): (PrintedSlice | undefined)[] {
  const total = sum(wedges.map(({ angle }) => angle));
  const numbers = texts.flatMap((text) => {
    const [, words = '', digits = ''] = NUMBER_AT_END.exec(text.text) ?? [];
    const value = tickValue(digits)?.value;
    return value === undefined ? [] : { text, words, value };
  });
  const offers = wedges.flatMap((wedge, index) =>
    numbers.map((number) => {
      const share = (100 * wedge.angle) / total;
      const [x, y] = centre(number.text.box);
      const out = Math.hypot(x - wedge.centre[0], y - wedge.centre[1]);
      const spot = [
        wedge.centre[0] + out * Math.cos(wedge.bearing),
        wedge.centre[1] + out * Math.sin(wedge.bearing),
      ] as const;
      const misfit = Math.abs(number.value - share) / (SHARE_ERROR + RELATIVE_ERROR * share);
      return { index, number, misfit, remoteness: distanceToBox(spot, number.text.box) / wedge.radius };
    }),
  );
  const chosen = new Map<number, (typeof numbers)[number]>();
  for (const { index, number } of sortBy(
    offers.filter(({ misfit, remoteness }) => misfit <= 1 && remoteness < 1.6),
    ({ misfit, remoteness }) => misfit + 2 * remoteness,
  )) {
    if (!chosen.has(index) && ![...chosen.values()].includes(number)) chosen.set(index, number);
  }
  const names = blocksOfLines(
    texts.filter((text) => /\p{L}/u.test(text.text) && !numbers.some((number) => number.text === text)),
    () => true,
  );
  return wedges.map((_, index) => {
    const number = chosen.get(index);
    if (!number) return undefined;
    const { box, size } = number.text;
    const above = names.filter(
      (name) => gap(name.box, box, 'x') < 0 && name.box.top < box.top && gap(name.box, box, 'y') < 0.8 * size,
    );
    const before = minBy(above, (name) => gap(name.box, box, 'y'))?.text;
    // A label that goes on in lower case has begun on the line above.
    const name = /^\p{Lu}/u.test(number.words) ? number.words : [before, number.words].join(' ').trim();
    return { value: number.value, name: name || undefined };
  });
}
