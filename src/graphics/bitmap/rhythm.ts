import type { Box } from '../types';

/** In pixels of a chart of 800. A thicker run of ink is an area, and a longer period is that of a grid. */
const THICKEST_STROKE = 20;
const LONGEST_PERIOD = 52;
const FEWEST_REPEATS = 3;
const JITTER = 1.5;

type Stretch = Pick<Box, 'top' | 'bottom'>;

/** The stretches of one line of pixels in which strokes or dots recur at a fixed distance, as in hatching. */
export function rhythmicStretches(line: Stretch, isInk: (at: number) => boolean, unit: number): Stretch[] {
  const crossings = crossingsOf(line, isInk, unit);
  // A line meets a circle or a cross twice in each period.
  return [1, 2].flatMap((stride) => {
    const periodAt = (index: number): number => (crossings[index + stride] ?? NaN) - (crossings[index] ?? NaN);
    const stretches: Stretch[] = [];
    for (let first = 0, next: number; first < crossings.length; first = Math.max(next, first + 1)) {
      const period = periodAt(first);
      for (next = first; Math.abs(periodAt(next) - period) <= JITTER;) next++;
      if (period > LONGEST_PERIOD * unit || next - first < FEWEST_REPEATS + stride - 1) continue;
      stretches.push({ top: crossings[first] ?? 0, bottom: crossings[next - 1 + stride] ?? 0 });
    }
    return stretches;
  });
}

/** The middle of each run of ink, or NaN for one that is too thick. */
function crossingsOf({ top, bottom }: Stretch, isInk: (at: number) => boolean, unit: number): number[] {
  const middles: number[] = [];
  for (let at = top; at < bottom; at++) {
    const start = at;
    while (at < bottom && isInk(at)) at++;
    if (at > start) middles.push(at - start > THICKEST_STROKE * unit ? NaN : (start + at) / 2);
  }
  return middles;
}
