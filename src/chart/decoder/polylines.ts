import { CURVE_STEPS } from '../../graphics/pen';
import type { Point } from '../../graphics/types';
import { pairs, share } from '../lists';
import { boundsOf, distance } from './geometry';
import { strokeKey } from './look';
import type { Shape } from './shapes';
import type { Sheet } from './sheet';

/** Joins the pieces in which a long line, or one with gaps, is drawn. */
export function joined(lines: readonly Shape[], sheet: Sheet): Shape[] {
  const chains: Shape[][] = [];
  const open = new Map<string, Shape[]>();
  for (const line of lines) {
    const chain = open.get(strokeKey(line.stroke)) ?? [];
    const [first, last] = [chain[0], chain.at(-1)];
    if (last && (meets(last, line, sheet) || resumes(last, line, sheet))) chain.push(line);
    else if (first && line.points.length > 2 && meets(line, first, sheet)) chain.unshift(line);
    else {
      const fresh = [line];
      chains.push(fresh);
      open.set(strokeKey(line.stroke), fresh);
    }
  }
  return chains.map((chain) => {
    const all = chain.flatMap(({ points }) => points);
    const points = all.filter(
      (point, index) => index === 0 || distance(point, all[index - 1] ?? point) > sheet.slack / 100,
    );
    return { ...(chain[0] as Shape), points, box: boundsOf(points) };
  });
}

function meets(last: Shape, next: Shape, sheet: Sheet): boolean {
  const [end, start] = [last.points.at(-1), next.points[0]];
  return !!end && !!start && distance(end, start) <= sheet.slack / 2;
}

/** A path goes on after a gap where a value is missing or out of view. */
function resumes(last: Shape, next: Shape, sheet: Sheet): boolean {
  const onward = last.order === next.order && next.box.left >= last.box.right - sheet.slack;
  return (
    onward && Math.max(last.points.length, next.points.length) > 2 && !isSquared(last, sheet) && !isSquared(next, sheet)
  );
}

export function isSquared({ points }: Shape, sheet: Sheet): boolean {
  return (
    share(pairs(points), ([a, b]) => Math.min(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])) <= sheet.slack / 4) === 1
  );
}

export function isStraight(points: readonly Point[], tolerance: number): boolean {
  const [from = [0, 0], to = from] = [points[0], points.at(-1)];
  const offLine = ([x, y]: Point): number =>
    Math.abs((x - from[0]) * (to[1] - from[1]) - (y - from[1]) * (to[0] - from[0]));
  return points.every((point) => offLine(point) <= tolerance * distance(from, to));
}

/** The points that a smooth line was drawn through. */
export function knotsOf({ points, curved }: Shape, sheet: Sheet): readonly Point[] {
  const smooth = sheet.exact && curved && points.length % CURVE_STEPS === 1;
  return smooth ? points.filter((_, index) => index % CURVE_STEPS === 0) : points;
}
