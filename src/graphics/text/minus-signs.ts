import { boxAround, cornersOf, rotation, transform } from '../geometry';
import type { Box, Mark, Point } from '../types';
import { alongAndUp, UNKNOWN, type Glyph, type Run } from './run';

/** The shape and place of a minus sign, in ems of the text that follows it. */
const SIGN = {
  shortest: 0.42,
  longest: 0.9,
  thickest: 0.13,
  lowest: 0.17,
  highest: 0.42,
  furthest: 0.36,
  bearing: 0.1,
};
/** A sign is painted next to its label, give or take the label's other drawn glyphs. */
const MARKS_NEARBY = 4;

/** Finds minus signs that were drawn as thin filled rectangles, and puts them back among the runs. */
export function restoreMinusSigns(runs: readonly Run[], marks: readonly Mark[]): { runs: Run[]; signs: Set<Mark> } {
  const signs = new Set<Mark>();
  const restored = runs.map(withUnknownSigns).flatMap((run) => {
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

/** A glyph that no table names is still a minus sign if it has the shape of one. */
function withUnknownSigns(run: Run): Run {
  const isSign = ({ text, box, origin }: Glyph): boolean =>
    text === UNKNOWN && isBar(inEms(cornersOf(box), origin, run));
  if (!run.glyphs.some(isSign)) return run;
  return { ...run, glyphs: run.glyphs.map((glyph) => (isSign(glyph) ? { ...glyph, text: '-' } : glyph)) };
}

function signBefore(run: Run, mark: Mark): Run | null {
  const first = run.glyphs[0];
  const outline = mark.outlines[0];
  if (!first || !outline || mark.outlines.length > 1 || mark.stroke || mark.fill?.colour !== run.colour) return null;
  const bar = inEms(outline.points, first.origin, run);
  if (!isBar(bar) || bar.right > SIGN.bearing || bar.right < -SIGN.furthest) return null;
  const advance = (SIGN.bearing - bar.left) * run.size;
  const [dx, dy] = transform(rotation(run.angle), advance, 0);
  const origin = [first.origin[0] - dx, first.origin[1] - dy] as const;
  return { ...run, glyphs: [{ text: '-', origin, advance, box: mark.box }] };
}

/** The bounds of points, along and above the run's baseline from `origin`. */
function inEms(points: readonly Point[], origin: Point, { angle, size }: Run): Box {
  return boxAround(points.map(([x, y]) => alongAndUp([(x - origin[0]) / size, (y - origin[1]) / size], angle)));
}

function isBar({ left, top, right, bottom }: Box): boolean {
  const [length, height] = [right - left, (top + bottom) / 2];
  return (
    length >= SIGN.shortest &&
    length <= SIGN.longest &&
    bottom - top <= SIGN.thickest &&
    height >= SIGN.lowest &&
    height <= SIGN.highest
  );
}
