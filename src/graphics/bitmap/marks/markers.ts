import { centreOf } from '../../geometry';
import type { Mark, Point } from '../../types';
import { connectedPatches, heightOf, longerSide, median, type Patch, shorterSide, widthOf } from '../patches';
import type { Rgb } from '../rgb';
import { Relief } from './relief';
import { arc, markOf } from './shapes';

/** Corners of each symbol, in radii. A circle has none. */
const CORNERS = {
  circle: [],
  square: [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ],
  diamond: [
    [0, -1],
    [1, 0],
    [0, 1],
    [-1, 0],
  ],
  up: [
    [0, -1],
    [1, 1],
    [-1, 1],
  ],
  down: [
    [0, 1],
    [-1, -1],
    [1, -1],
  ],
} as const satisfies Record<string, readonly Point[]>;

export interface Marker {
  readonly at: Point;
  /** Of the largest disc inside it. */
  readonly radius: number;
  readonly symbol: keyof typeof CORNERS;
  readonly hollow: boolean;
  /** Its pixels, when it touches nothing else. */
  readonly alone?: Patch;
}

const SMALLEST_MARKER = 3;
const LARGEST_MARKER = 18;
const LARGEST_HOLE = 0.75 * LARGEST_MARKER;

/** The markers among the pixels of one ink: alone, strung on a line, or overlapping each other. */
export function findMarkers(pixels: readonly number[], width: number, unit: number): Marker[] {
  const patches = connectedPatches(pixels, width).filter(({ box }) => shorterSide(box) >= SMALLEST_MARKER * unit);
  const isSingle = ({ box }: Patch): boolean =>
    longerSide(box) <= LARGEST_MARKER * unit && longerSide(box) <= 1.25 * shorterSide(box) + 1;
  const singles = patches
    .filter(isSingle)
    .flatMap((patch) => singleMarker(patch, new Relief(patch, width, LARGEST_HOLE * unit)) ?? []);
  const others = patches
    .filter((patch) => !isSingle(patch))
    .flatMap((patch) => swellings(patch, new Relief(patch, width, LARGEST_HOLE * unit), unit));
  const all = [...singles, ...others];
  const usual = median(all.map((marker) => marker.radius));
  return all.filter(({ radius, alone }) => radius >= 0.62 * usual && (alone !== undefined || radius <= 1.6 * usual));
}

function singleMarker(patch: Patch, relief: Relief): Marker | undefined {
  const { box } = patch;
  const at = centreOf(box);
  const [deepest = 0] = relief.ridge();
  const radius = relief.depths[deepest] ?? 0;
  const [across, down] = [0.3 * widthOf(box), 0.3 * heightOf(box)];
  const has = (dx: number, dy: number): boolean => relief.depthAt([at[0] + dx, at[1] + dy]) > 0;
  const isCross =
    has(0, 0) &&
    ((has(across, 0) && has(-across, 0) && has(0, down) && has(0, -down)) ||
      (has(across, down) && has(-across, down) && has(across, -down) && has(-across, -down)));
  if (radius < 0.27 * longerSide(box) && !isCross) return undefined;
  return {
    ...lookOf(relief, relief.pointOf(deepest), radius),
    at,
    radius: Math.max(radius, 0.35 * longerSide(box)),
    alone: patch,
  };
}

/** The places where a patch is clearly thicker than its line, or where the markers of a clump have their middles. */
function swellings({ box }: Patch, relief: Relief, unit: number): Marker[] {
  const ridge = relief.ridge();
  const depthOf = (cell: number | undefined): number => relief.depths[cell ?? -1] ?? 0;
  const isClump = longerSide(box) <= 2.5 * LARGEST_MARKER * unit;
  const line = depthOf(ridge[Math.floor(0.6 * ridge.length)]);
  const least = Math.max(2.2 * unit, isClump ? 0.7 * depthOf(ridge[0]) : Math.max(1.45 * line, line + 0.8));
  const markers: Marker[] = [];
  for (const cell of ridge) {
    const [radius, peak] = [depthOf(cell), relief.pointOf(cell)];
    if (radius < least) break;
    if (radius > (LARGEST_MARKER * unit) / 2) return [];
    if (markers.some((marker) => Math.hypot(marker.at[0] - peak[0], marker.at[1] - peak[1]) < 1.5 * marker.radius + 1))
      continue;
    const at = centred(relief, peak, radius);
    markers.push({ ...lookOf(relief, at, radius), at, radius });
  }
  return markers;
}

/** The middle of the deepest cells around a peak. */
function centred(relief: Relief, [x, y]: Point, radius: number): Point {
  let [mass, momentX, momentY] = [0, 0, 0];
  for (let dy = -2; dy <= 2; dy++) {
    for (let dx = -2; dx <= 2; dx++) {
      const weight = Math.max(0, relief.depthAt([x + dx, y + dy]) - radius + 1);
      [mass, momentX, momentY] = [mass + weight, momentX + weight * dx, momentY + weight * dy];
    }
  }
  return [x + momentX / mass, y + momentY / mass];
}

function lookOf(relief: Relief, peak: Point, radius: number): Pick<Marker, 'symbol' | 'hollow'> {
  const [x, y] = centred(relief, peak, radius);
  const reach = (dx: number, dy: number): number => {
    let distance = 0;
    while (
      distance < 2.5 * radius &&
      relief.depthAt([x + (dx * distance) / Math.hypot(dx, dy), y + (dy * distance) / Math.hypot(dx, dy)]) > 0
    )
      distance += 0.25;
    return distance;
  };
  // A line through the marker lengthens one ray of a pair, so the shorter one counts.
  const [upper, lower] = [Math.min(reach(-1, -1), reach(1, -1)), Math.min(reach(-1, 1), reach(1, 1))];
  const slantToStraight =
    (upper + lower) / 2 / median([reach(0, -1), reach(0, 1), Math.min(reach(1, 0), reach(-1, 0))]);
  const symbol =
    lower > 1.3 * upper
      ? 'up'
      : upper > 1.3 * lower
        ? 'down'
        : slantToStraight > 1.17
          ? 'square'
          : slantToStraight < 0.8
            ? 'diamond'
            : 'circle';
  const hollow = [-1, 0, 1].some((dy) => relief.holes[relief.cellAt([x, y + dy * 0.4 * radius])] === 1);
  return { symbol, hollow };
}

/** Gives markers the look that most of them have, unless enough share another. Shapes are hard to tell at this size. */
export function agreeOnLooks(markers: readonly Marker[], leastShare: number): Marker[] {
  const alike = (marker: Marker): number =>
    markers.filter((other) => other.symbol === marker.symbol && other.hollow === marker.hollow).length;
  const counts = markers.map(alike);
  const usual = markers[counts.indexOf(Math.max(...counts))];
  const radius = median(markers.map((marker) => marker.radius));
  return markers.map((marker, index) => {
    const { symbol, hollow } =
      usual && (counts[index] ?? 0) < Math.max(3, leastShare * markers.length) ? usual : marker;
    return { ...marker, symbol, hollow, radius };
  });
}

export function markerMark({ at, radius, symbol, hollow }: Marker, colour: Rgb): Mark {
  const curved = symbol === 'circle';
  const points = curved
    ? arc(at, radius, 0, 2 * Math.PI).slice(1)
    : CORNERS[symbol].map(([dx, dy]): Point => [at[0] + dx * radius, at[1] + dy * radius]);
  return markOf({ points, closed: true, curved }, hollow ? { stroke: colour } : { fill: colour });
}
