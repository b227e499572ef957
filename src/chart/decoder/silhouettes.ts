import type { Point } from '../../graphics/types';
import { cluster, extent, maxBy, pairs, sortBy, sum } from '../lists';
import { along, other, type Direction } from './geometry';
import type { Shape } from './shapes';
import type { Sheet } from './sheet';

/** Where an area starts and ends on the value axis, at one place on the other. */
export interface Section {
  readonly place: number;
  readonly start: number;
  readonly end: number;
}

export const FEWEST_SECTIONS = 4;
/** A share of an area's width. */
const PADDING = 0.0012;

/** The bins of an outline that leaves its base and returns to it in steps. */
export function binsOf({ points, fill }: Shape, grow: Direction, sheet: Sheet): Section[] | undefined {
  const across = other(grow);
  const apart = (a: Point, b: Point, direction: Direction): boolean =>
    Math.abs(along(a, direction) - along(b, direction)) > sheet.slack / 2;
  const sides = pairs(fill ? [...points, ...points.slice(0, 1)] : points);
  if (sides.some(([a, b]) => apart(a, b, 'x') && apart(a, b, 'y'))) return undefined;
  const start = extent(points.map((point) => along(point, grow)))[grow === 'y' ? 1 : 0];
  const height = (point: Point): number => Math.abs(along(point, grow) - start);
  if (!fill && ![points[0], points.at(-1)].every((end) => end && height(end) <= sheet.slack / 2)) return undefined;
  const treads = sides.filter(([a, b]) => apart(a, b, across));
  const ways = [1, -1].map((way) => treads.filter(([a, b]) => way * (along(b, across) - along(a, across)) > 0));
  const [outer = [], inner = []] = sortBy(ways, (way) => -sum(way.map(([a]) => height(a))));
  // Seen along the wrong axis, the steps of a histogram go there and back.
  if (!fill && inner.some(([a]) => height(a) > sheet.slack / 2)) return undefined;
  const floorAt = (place: number): number => {
    const floor = inner.find(([a, b]) => (along(a, across) - place) * (along(b, across) - place) <= 0);
    return floor ? along(floor[0], grow) : start;
  };
  const bins = outer.map(([a, b]) => {
    const place = (along(a, across) + along(b, across)) / 2;
    return { place, start: floorAt(place), end: along(a, grow) };
  });
  const levels = cluster(bins, ({ end }) => end, sheet.slack).length;
  return levels >= FEWEST_SECTIONS - 1 && bins.length >= FEWEST_SECTIONS
    ? sortBy(bins, ({ place }) => place)
    : undefined;
}

/** The upright sections of a filled area. Its lower edge has a point under each of the upper's, or is one level line. */
export function sectionsOf(shape: Shape, sheet: Sheet): Section[] | undefined {
  if (shape.form !== 'area' || (shape.fill?.opacity ?? 0) < 0.5) return undefined;
  const { points, box } = shape;
  const longest = maxBy(pairs([...points, ...points.slice(0, 1)]), ([a, b]) => Math.abs(b[0] - a[0])) ?? [];
  const [left, right] = extent(longest.map(([x]) => x));
  const isFlat =
    longest.every(([, y]) => box.bottom - y <= sheet.slack) && right - left >= box.right - box.left - sheet.slack;
  // ggplot2 sets a point close on each side of every true one.
  const columns = cluster(
    cluster(points, ([x]) => x, sheet.slack / 10),
    ([first]) => first?.[0] ?? 0,
    PADDING * (box.right - box.left),
  ).flatMap((close) => (close.length === 3 ? close.slice(1, 2) : close));
  if (columns.length < FEWEST_SECTIONS || !(isFlat || columns.every((column) => column.length > 1))) return undefined;
  return columns.map((column) => {
    const [end, start] = extent(column.map(([, y]) => y));
    return { place: column[0]?.[0] ?? 0, start: isFlat ? box.bottom : start, end };
  });
}
