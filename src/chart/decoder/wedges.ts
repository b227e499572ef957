import type { Point } from '../../graphics/types';
import { groupBy, maxBy, pairs, sortBy, sum } from '../lists';
import { distance, length } from './geometry';
import type { Shape } from './shapes';
import type { Sheet } from './sheet';

/** A slice of a pie or of a ring. */
export interface Wedge {
  readonly shape: Shape;
  readonly centre: Point;
  readonly radius: number;
  /** In radians: the angle that it covers, and the direction of its middle, clockwise from the right. */
  readonly angle: number;
  readonly bearing: number;
}

const TURN = 2 * Math.PI;
/** The smallest pie, in text heights. */
const MIN_RADIUS = 1.5;
const MOST_CORNERS = 800;
const MOST_WEDGES = 400;

/** The sets of wedges that make up a whole circle, each in painting order. */
export function findPies(sheet: Sheet): Wedge[][] {
  const filled = sheet.shapes.filter(({ form, fill, points, box }) => {
    const large = Math.max(length(box, 'x'), length(box, 'y')) > 0.4 * MIN_RADIUS * sheet.em;
    return form === 'area' && fill && large && points.length >= 3 && points.length <= MOST_CORNERS;
  });
  const wedges = filled.flatMap((shape) => wedgeOf(shape, sheet) ?? []).slice(0, MOST_WEDGES);
  const pies: Wedge[][] = [];
  for (const wedge of sortBy(wedges, ({ angle }) => -angle)) {
    const pie = pies.find(
      ([first]) =>
        first &&
        Math.abs(first.radius - wedge.radius) < 0.05 * first.radius &&
        distance(first.centre, wedge.centre) < 0.5 * first.radius,
    );
    if (pie) pie.push(wedge);
    else pies.push([wedge]);
  }
  return pies
    .map(withoutShadows)
    .filter(
      (pie) => pie.length > 1 && Math.abs(sum(pie.map(({ angle }) => angle)) / TURN - 1) < (sheet.exact ? 0.01 : 0.04),
    );
}

/** A shadow is the same wedge, painted earlier. */
function withoutShadows(pie: readonly Wedge[]): Wedge[] {
  const painted = sortBy(pie, ({ shape }) => shape.order);
  const seen = groupBy(painted, ({ bearing, angle }) => `${bearing.toFixed(2)} ${angle.toFixed(2)}`).flatMap((same) =>
    same.slice(-1),
  );
  return sortBy(seen, ({ shape }) => shape.order);
}

function wedgeOf(shape: Shape, sheet: Sheet): Wedge | undefined {
  const { points } = shape;
  const ring = [...points, ...points.slice(0, 1)];
  const longest = maxBy(pairs(ring), ([a, b]) => distance(a, b)) ?? [];
  for (const centre of [...longest, ...arcCentres(points)]) {
    const radii = points.map((point) => distance(point, centre));
    const [radius, hole] = [Math.max(...radii), Math.min(...radii)];
    const tolerance = Math.max(sheet.slack, 0.01 * radius);
    const onRim = (point: Point): boolean => radius - distance(point, centre) <= tolerance;
    const twoRadii = radii.every((each) => radius - each <= tolerance || each - hole <= tolerance);
    if (!twoRadii || radius < MIN_RADIUS * sheet.em || hole > 0.9 * radius) continue;
    const bearingOf = ([x, y]: Point): number => Math.atan2(y - centre[1], x - centre[0]);
    const arcs = pairs(ring)
      .filter((ends) => ends.every(onRim))
      .map(([a, b]) => {
        const step = ((bearingOf(b) - bearingOf(a) + 1.5 * TURN) % TURN) - TURN / 2;
        return { angle: Math.abs(step), bearing: bearingOf(a) + step / 2 };
      });
    // A triangle's far side is no arc.
    if (arcs.length === 0 || arcs.some(({ angle }) => angle > TURN / 10)) continue;
    const pull = (part: (bearing: number) => number): number =>
      sum(arcs.map(({ angle, bearing }) => angle * part(bearing)));
    return {
      shape,
      centre,
      radius,
      angle: sum(arcs.map(({ angle }) => angle)),
      bearing: Math.atan2(pull(Math.sin), pull(Math.cos)),
    };
  }
  return undefined;
}

/** The centres of circles through the early and the late points of an outline, one of which lies along a ring's arc. */
function arcCentres(points: readonly Point[]): Point[] {
  const step = Math.max(1, Math.floor(points.length / 6));
  return [0, 1, points.length - 2 * step - 2].flatMap((start): Point[] => {
    const [a, b, c] = [points[start], points[start + step], points[start + 2 * step]];
    if (!a || !b || !c) return [];
    const [bx, by, cx, cy] = [b[0] - a[0], b[1] - a[1], c[0] - a[0], c[1] - a[1]];
    const divisor = 2 * (bx * cy - by * cx);
    const [b2, c2] = [bx * bx + by * by, cx * cx + cy * cy];
    return divisor === 0 ? [] : [[a[0] + (cy * b2 - by * c2) / divisor, a[1] + (bx * c2 - cx * b2) / divisor]];
  });
}
