import type { Point } from '../../graphics/types';
import { extent, maxBy } from '../lists';
import { centre, distance, distanceToBox, length } from './geometry';
import { inkOf } from './look';
import type { Shape } from './shapes';

/** In text heights. A longer shaft may be an axis, and stays. */
const LONGEST_SHAFT = 6;
const LARGEST_HEAD = 1.5;
/** A shaft and its heads are painted within this many shapes of each other. */
const NEARBY = 3;

/** Takes out arrows, whose heads could pass for markers and whose shafts for a legend's samples. */
export function withoutArrows(shapes: readonly Shape[], em: number, slack: number): Shape[] {
  const size = ({ box }: Shape): number => Math.max(length(box, 'x'), length(box, 'y'));
  const arrows = new Set<Shape>();
  shapes.forEach((shaft, index) => {
    const { form, points, curved } = shaft;
    if (form !== 'line' || (points.length > 2 && !curved)) return;
    const heads = shapes
      .slice(Math.max(0, index - NEARBY), index + NEARBY + 1)
      .filter((head) => isWedge(head) && size(head) <= LARGEST_HEAD * em && inkOf(head) === inkOf(shaft))
      .filter((head) => [points.slice(-2), points.slice(0, 2).reverse()].some((end) => tips(head, end, slack)));
    for (const head of heads) arrows.add(head);
    if (heads.length > 0 && size(shaft) <= LONGEST_SHAFT * em) arrows.add(shaft);
  });
  return shapes.filter((shape) => !arrows.has(shape));
}

function isWedge({ form, points }: Shape): boolean {
  return form === 'line' ? points.length === 3 : form === 'area' && points.length >= 3 && points.length <= 5;
}

/** Whether a shape sits at the end of a stroke and points the way that it goes. A marker has the end in its very middle. */
function tips({ points, box }: Shape, [from, to]: readonly Point[], slack: number): boolean {
  if (!from || !to || distanceToBox(to, box) > 2 * slack || distance(to, centre(box)) < slack / 4) return false;
  const [dx, dy] = [(to[0] - from[0]) / distance(from, to), (to[1] - from[1]) / distance(from, to)];
  const turned = points.map(([x, y]) => ({
    ahead: (x - to[0]) * dx + (y - to[1]) * dy,
    aside: (y - to[1]) * dx - (x - to[0]) * dy,
  }));
  const [left, right] = extent(turned.map(({ aside }) => aside));
  const [back] = extent(turned.map(({ ahead }) => ahead));
  const tip = maxBy(turned, ({ ahead }) => ahead);
  const width = right - left;
  const barbs = turned.filter(({ aside }) => aside === left || aside === right);
  return (
    !!tip &&
    Math.max(Math.abs(tip.aside), Math.abs(left + right)) < 0.15 * width &&
    barbs.every(({ ahead }) => ahead - back < 0.25 * (tip.ahead - back))
  );
}
