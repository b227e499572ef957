import type { Box, Point } from '../../graphics/types';
import { groupBy, maxBy, pairs, share, sortBy } from '../lists';
import { boundsOf, distance, holds, length, spans } from './geometry';
import { inkOf, isWhite, paintKey, strokeKey, type Look } from './look';
import { markerOf, type Marker, type Shape } from './shapes';
import type { Sheet } from './sheet';

/** A line, a set of markers or both, still in the page's coordinates. */
export interface Curve {
  readonly look: Look;
  readonly points: readonly Point[];
  readonly order: number;
  /** True when it leaves the plot by the top or the bottom. */
  readonly partial?: boolean;
}

/** Beyond this many styles of marker, colour shows a quantity and not a series. */
const MOST_MARKER_STYLES = 24;

/** The lines and marker sets among the shapes of one plot, in painting order. */
export function findCurves(
  shapes: readonly Shape[],
  reach: Box,
  sheet: Sheet,
  isKeyed: (look: Look) => boolean,
): Curve[] {
  const visible = (point: Point, clip: Box | null): boolean =>
    holds(reach, point, 2 * sheet.slack) && (!clip || holds(clip, point, sheet.slack));
  const markers = shapes
    .filter(({ fill, stroke }) => !isWhite(fill) || !isWhite(stroke))
    .flatMap((shape) => markerOf(shape, sheet.em) ?? [])
    .filter(({ at, shape }) => visible(at, shape.clip));
  const sets = markerSets(markers);
  const index = new MarkerIndex(sets, Math.max(sheet.slack, sheet.exact ? 0.12 * sheet.em : 0.3 * sheet.em));
  const attached = new Set<Marker>();
  const lines = joined(
    shapes.filter(({ form, stroke }) => form === 'line' && !isWhite(stroke)),
    sheet,
  ).flatMap((line) => {
    const points = line.points.filter((point) => visible(point, line.clip));
    const own = markersOn(line, points, index, isKeyed);
    const look = { line: line.stroke ?? undefined, marker: own[0] };
    if (points.length < 2 || !isData(line, look, own.length, reach, sheet, isKeyed)) return [];
    for (const marker of own) attached.add(marker);
    // A smoothed line is flattened into points that are not data; its markers are.
    const measured = (line.curved || !sheet.exact) && own.length > 2;
    const partial = line.points.some((point) => spans(reach, 'x', point[0]) && !visible(point, line.clip)) || undefined;
    return { look, points: measured ? own.map(({ at }) => at) : points, order: line.order, partial };
  });
  // A line can stop short of each marker, which leaves one stroke fewer than markers.
  const links = shapes.filter(
    (shape) => shape.form === 'line' && shape.points.length === 2 && !isSquared(shape, sheet),
  );
  const loose = sets.flatMap((set) => {
    const rest = set.filter((marker) => !attached.has(marker));
    const [marker] = rest;
    if (!marker || rest.length < set.length / 4) return [];
    const joins = links.filter(({ stroke }) => stroke?.colour === inkOf(marker.shape));
    const line = rest.length > 2 && joins.length === rest.length - 1 ? (joins[0]?.stroke ?? undefined) : undefined;
    return {
      look: { marker, line },
      points: sortBy(
        rest.map(({ at }) => at),
        ([x]) => x,
      ),
      order: marker.shape.order,
    };
  });
  return sortBy([...lines, ...loose], ({ order }) => order);
}

function markerSets(markers: readonly Marker[]): Marker[][] {
  const styled = groupBy(markers, ({ shape, symbol }) => `${symbol} ${paintKey(shape)}`);
  return styled.length > MOST_MARKER_STYLES ? groupBy(markers, ({ symbol }) => symbol) : styled;
}

/** Finds the markers that stand on a point. */
class MarkerIndex {
  readonly #cells = new Map<string, { marker: Marker; set: readonly Marker[] }[]>();
  readonly #reach: number;

  constructor(sets: readonly (readonly Marker[])[], reach: number) {
    this.#reach = reach;
    for (const set of sets) {
      for (const marker of set) {
        const key = this.#key(marker.at[0], marker.at[1]);
        const cell = this.#cells.get(key);
        if (cell) cell.push({ marker, set });
        else this.#cells.set(key, [{ marker, set }]);
      }
    }
  }

  at(point: Point): { marker: Marker; set: readonly Marker[] }[] {
    if (this.#cells.size === 0) return [];
    const shifts = [-this.#reach, this.#reach];
    const cells = shifts.flatMap((dx) =>
      shifts.flatMap((dy) => this.#cells.get(this.#key(point[0] + dx, point[1] + dy)) ?? []),
    );
    return cells.filter(({ marker }) => distance(marker.at, point) <= this.#reach);
  }

  #key(x: number, y: number): string {
    return `${Math.floor(x / (2 * this.#reach))} ${Math.floor(y / (2 * this.#reach))}`;
  }
}

/** The markers that belong to a line: those of one style that stand on its corners. */
function markersOn(
  line: Shape,
  points: readonly Point[],
  index: MarkerIndex,
  isKeyed: (look: Look) => boolean,
): Marker[] {
  const found = groupBy(
    points.flatMap((point) => index.at(point)),
    ({ set }) => set,
  ).flatMap((hits) => {
    const markers = [...new Set(hits.map(({ marker }) => marker))];
    const [first] = markers;
    if (!first) return [];
    const [ofLine, ofSet] = [markers.length / points.length, markers.length / (hits[0]?.set.length ?? 1)];
    const sameInk = [inkOf(first.shape), first.shape.stroke?.colour].includes(line.stroke?.colour);
    const apart = isKeyed({ marker: first }) && isKeyed({ line: line.stroke ?? undefined });
    const belongs = !apart && (ofLine >= 0.8 || (sameInk && ofSet >= 0.8));
    const delay = Math.abs(first.shape.order - line.order);
    return belongs ? { markers, merit: Number(sameInk) + Math.min(1, ofLine) + 0.1 / (1 + delay) } : [];
  });
  return maxBy(found, ({ merit }) => merit)?.markers ?? [];
}

/** Joins the pieces in which a long line, or one with gaps, is drawn. */
function joined(lines: readonly Shape[], sheet: Sheet): Shape[] {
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

function isSquared({ points }: Shape, sheet: Sheet): boolean {
  return (
    share(pairs(points), ([a, b]) => Math.min(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])) <= sheet.slack / 4) === 1
  );
}

/** Tells data from grids, reference lines, error bars, brackets and arrows. */
function isData(
  line: Shape,
  look: Look,
  markers: number,
  reach: Box,
  sheet: Sheet,
  isKeyed: (look: Look) => boolean,
): boolean {
  const [width, height] = [length(line.box, 'x'), length(line.box, 'y')];
  const corners = line.points.length;
  if (width <= sheet.slack || Math.max(width, height) < 1.5 * sheet.em) return false;
  if (line.curved && distance(line.points[0] ?? [0, 0], line.points.at(-1) ?? [0, 0]) < sheet.em) return false;
  if (markers >= 2) return corners > 2 || height > sheet.slack || width < 0.98 * length(reach, 'x');
  if (height <= sheet.slack / 4) return corners > 3 && sheet.exact;
  if (corners === 2) return isKeyed(look);
  return !isSquared(line, sheet) || corners > 8 || (corners > 4 && isKeyed(look));
}
