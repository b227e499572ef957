import { cornersOf } from '../../graphics/geometry';
import type { Box, Mark, Outline, Paint, Point, Stroke } from '../../graphics/types';
import { pairs } from '../lists';
import { area, boundsOf, centre, distance, encloses, length, sameBox, union } from './geometry';

/** One outline of a mark, or the few strokes that make one marker. */
export interface Shape {
  /** A `line` is open and stroked; an `area` is closed; a `cross` is strokes through one point. */
  readonly form: 'rectangle' | 'line' | 'area' | 'cross';
  readonly points: readonly Point[];
  readonly curved: boolean;
  readonly box: Box;
  readonly stroke: Stroke | null;
  readonly fill: Paint | null;
  readonly clip: Box | null;
  /** Its mark's place in painting order. */
  readonly order: number;
  /** True for a marker with strokes drawn across it. */
  readonly struck?: boolean;
}

/** The largest marker, in text heights. */
const MARKER_SIZE = 2.2;
const MARKER_ASPECT = 1.8;

export function shapesOf(marks: readonly Mark[], em: number, slack: number): Shape[] {
  const shapes: Shape[] = [];
  marks.forEach((mark, order) => {
    const parts = mark.outlines
      .filter(({ points }) => points.length > 1)
      .map((part) => shapeOf(part, mark, order, slack));
    for (const shape of isStar(parts, em, slack) ? [crossOf(parts)] : parts) {
      const last = shapes.at(-1);
      const merged =
        last &&
        (repainted(last, shape, slack) ??
          halved(last, shape, slack) ??
          crossed(last, shape, em, slack) ??
          struckThrough(last, shape, em, slack));
      if (merged) shapes[shapes.length - 1] = merged;
      else shapes.push(shape);
    }
  });
  return shapes;
}

function shapeOf(outline: Outline, mark: Mark, order: number, slack: number): Shape {
  const { points, curved } = outline;
  const box = boundsOf(points);
  const returns = points.length > 3 && distance(points[0] ?? [0, 0], points.at(-1) ?? [0, 0]) < slack / 10;
  const closed = (outline.closed || returns || mark.fill !== null) && (points.length > 2 || !mark.stroke);
  const form = !closed ? 'line' : !curved && isRectangle(points, box, slack) ? 'rectangle' : 'area';
  return { form, points, curved, box, stroke: mark.stroke, fill: closed ? mark.fill : null, clip: mark.clip, order };
}

function isRectangle(points: readonly Point[], box: Box, slack: number): boolean {
  const near = (a: number, b: number): boolean => Math.abs(a - b) <= slack / 2;
  const onCorner = ([x, y]: Point): boolean =>
    (near(x, box.left) || near(x, box.right)) && (near(y, box.top) || near(y, box.bottom));
  const sides = pairs([...points, ...points.slice(0, 1)]);
  return points.length <= 10 && points.every(onCorner) && sides.every(([a, b]) => near(a[0], b[0]) || near(a[1], b[1]));
}

/** Many tools fill a shape and then stroke it as a second path. */
function repainted(first: Shape, second: Shape, slack: number): Shape | undefined {
  if (first.stroke || !first.fill || !second.stroke || second.fill) return undefined;
  if (second.form === 'line' && area(second.box) > 0) return undefined;
  return sameBox(first.box, second.box, slack) ? { ...first, stroke: second.stroke } : undefined;
}

/** Some tools fill a rectangle as two triangles. */
function halved(first: Shape, second: Shape, slack: number): Shape | undefined {
  const isHalf = ({ form, points, stroke }: Shape): boolean => form === 'area' && points.length <= 4 && !stroke;
  if (
    !isHalf(first) ||
    !isHalf(second) ||
    first.fill?.colour !== second.fill?.colour ||
    !sameBox(first.box, second.box, slack / 10)
  )
    return undefined;
  const [corners, points] = [cornersOf(first.box), [...first.points, ...second.points]];
  const whole = corners.every((corner) => points.some((point) => distance(point, corner) <= slack / 10));
  return whole ? { ...first, form: 'rectangle', points: corners } : undefined;
}

function isStraight(shape: Shape): boolean {
  return shape.form === 'line' && shape.points.length === 2;
}

export function isMarkerSized(box: Box, em: number): boolean {
  const [short, long] = [Math.min(length(box, 'x'), length(box, 'y')), Math.max(length(box, 'x'), length(box, 'y'))];
  return long > 0 && long <= MARKER_SIZE * em && long <= MARKER_ASPECT * short;
}

/** Three or more spokes from one point. */
function isStar(parts: readonly Shape[], em: number, slack: number): boolean {
  const hub = parts[0]?.points[0];
  if (!hub || parts.length < 3 || parts.length > 10 || !parts.every(isStraight)) return false;
  const box = union(parts.map((part) => part.box));
  return isMarkerSized(box, em) && parts.every((part) => part.points.some((end) => distance(end, hub) <= slack));
}

function crossed(first: Shape, second: Shape, em: number, slack: number): Shape | undefined {
  if (!isStraight(second) || !(isStraight(first) || first.form === 'cross')) return undefined;
  if (first.stroke?.colour !== second.stroke?.colour || distance(centre(first.box), centre(second.box)) > slack) {
    return undefined;
  }
  const cross = crossOf([first, second]);
  return isMarkerSized(cross.box, em) ? cross : undefined;
}

function struckThrough(first: Shape, second: Shape, em: number, slack: number): Shape | undefined {
  if (first.form === 'line' || !isStraight(second) || second.order > first.order + 2) return undefined;
  const within = encloses(first.box, second.box, slack) && distance(centre(first.box), centre(second.box)) <= slack;
  const struck = within && first.stroke?.colour === second.stroke?.colour && isMarkerSized(first.box, em);
  return struck && (first.form !== 'rectangle' || first.order === second.order) ? { ...first, struck } : undefined;
}

function crossOf(strokes: readonly Shape[]): Shape {
  const points = strokes.flatMap((stroke) => stroke.points);
  return { ...(strokes[0] as Shape), form: 'cross', points, box: boundsOf(points) };
}
