import { boxAround } from '../geometry';
import type { Mark } from '../types';
import { alongAndUp, type Run } from './run';

/** The shape and place of a minus sign, in ems of the text that follows it. */
const SIGN = { shortest: 0.42, longest: 0.9, thickest: 0.13, lowest: 0.17, highest: 0.42, furthest: 0.36 };
/** A sign is painted next to its label, give or take the label's other drawn glyphs. */
const MARKS_NEARBY = 4;

/** Finds minus signs that were drawn as thin filled rectangles, and puts them back among the runs. */
export function restoreMinusSigns(runs: readonly Run[], marks: readonly Mark[]): { runs: Run[]; signs: Set<Mark> } {
  const signs = new Set<Mark>();
  const restored = runs.flatMap((run) => {
    for (const mark of marks.slice(Math.max(0, run.order - MARKS_NEARBY), run.order + MARKS_NEARBY)) {
      const sign = signs.has(mark) ? null : signBefore(run, mark);
      if (!sign) continue;
      signs.add(mark);
      return [sign, run];
    }
    return [run];
  });
  return { runs: restored, signs };
}

function signBefore(run: Run, mark: Mark): Run | null {
  const first = run.glyphs[0];
  const outline = mark.outlines[0];
  if (!first || !outline || mark.outlines.length > 1 || mark.stroke || mark.fill?.colour !== run.colour) return null;
  const [start, baseline] = alongAndUp(first.origin, run.angle);
  const inEms = boxAround(
    outline.points
      .map((point) => alongAndUp(point, run.angle))
      .map(([along, up]) => [(along - start) / run.size, (up - baseline) / run.size] as const),
  );
  const length = inEms.right - inEms.left;
  const height = (inEms.top + inEms.bottom) / 2;
  const fits =
    length >= SIGN.shortest &&
    length <= SIGN.longest &&
    inEms.bottom - inEms.top <= SIGN.thickest &&
    height >= SIGN.lowest &&
    height <= SIGN.highest &&
    inEms.right <= 0.05 &&
    inEms.right >= -SIGN.furthest;
  if (!fits) return null;
  const bearing = 0.1;
  const advance = (bearing - inEms.left) * run.size;
  const radians = (run.angle * Math.PI) / 180;
  const origin = [
    first.origin[0] - advance * Math.cos(radians),
    first.origin[1] + advance * Math.sin(radians),
  ] as const;
  return { ...run, glyphs: [{ text: '-', origin, advance, box: mark.box }] };
}
