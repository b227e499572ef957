import type { Box, Point } from '../../graphics/types';
import { groupBy, maxBy, sortBy } from '../lists';
import { distance, holds, length, spans } from './geometry';
import { colourOf, inkOf, isGrey, isWhite, paintKey, type Look } from './look';
import { markerOf, type Marker } from './markers';
import { isSquared, isStraight, joined, knotsOf } from './polylines';
import type { Shape } from './shapes';
import type { Sheet } from './sheet';
import { binsOf } from './silhouettes';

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
    const points = knotsOf(line, sheet).filter((point) => visible(point, line.clip));
    // A measured look is matched by its colour alone, which cannot show that a line and its markers are listed apart.
    const own = markersOn(line, points, index, (look) => sheet.exact && isKeyed(look));
    const look = { line: line.stroke ?? undefined, marker: own[0] };
    if (points.length < 2 || !isData(line, look, own.length, reach, sheet, isKeyed)) return [];
    for (const marker of own) attached.add(marker);
    // The points of a smoothed line are not data, nor is an end that was cut at the frame; its markers are.
    const unmarked = points.filter((point) => index.at(point).length === 0);
    const cut = unmarked.length > 0 && unmarked.every((point) => !holds(reach, point, -sheet.slack));
    const measured = (line.curved || !sheet.exact || cut) && own.length > 2;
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
  const isFit = ({ look, points }: Curve): boolean =>
    !look.marker &&
    isStraight(points, sheet.slack) &&
    loose.some((cloud) => !cloud.look.line && colourOf(cloud.look) === colourOf(look) && cloud.points.length > 4) &&
    !isKeyed(look);
  return sortBy([...lines.filter((line) => !isFit(line)), ...loose], ({ order }) => order);
}

function markerSets(markers: readonly Marker[]): Marker[][] {
  const styled = groupBy(markers, ({ shape, symbol }) => `${symbol} ${paintKey(shape)}`);
  const shaped = groupBy(markers, ({ symbol }) => symbol);
  // Triangles that point every way are arrowheads.
  if (shaped.filter(([first]) => first?.symbol.startsWith('area 3')).length > 4)
    return styled.filter(([first]) => !first?.symbol.startsWith('area 3'));
  return styled.length > MOST_MARKER_STYLES ? shaped : styled;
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
  // An axis and its tick marks can be drawn as one path.
  const alongFrame = line.points.every((point) => !holds(reach, point, -sheet.slack));
  if (markers === 0 && alongFrame && isSquared(line, sheet) && isGrey(inkOf(line))) return false;
  if (markers >= 2) return corners > 2 || height > sheet.slack || width < 0.98 * length(reach, 'x');
  if (height <= sheet.slack / 4) {
    // A reference line runs from edge to edge, whether or not the legend names it.
    const sampled =
      corners === 3 ? !line.curved : width < 0.98 * length(reach, 'x') && width > 0.5 * length(reach, 'x');
    return sheet.exact && (corners > 3 || (sampled && isKeyed(look)));
  }
  // One stroke, straight or bent, is an arrow or a connector unless the legend names it.
  if (corners === 2 || (line.curved && corners <= 6)) return isKeyed(look);
  // The steps of a sideways histogram are no values of y.
  if (binsOf(line, 'x', sheet)) return false;
  return !isSquared(line, sheet) || corners > 8 || (corners > 4 && isKeyed(look));
}
