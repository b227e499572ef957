import { extent, maxBy, median, minBy, pairs, spread } from '../lists';
import type { Axis, DataPoint } from '../types';

/** A point with its place on the page's own terms: logarithms on a log axis, counts on a category axis. */
export interface Station {
  readonly point: DataPoint;
  readonly along: number;
  readonly level: number;
}

export interface Line {
  readonly name: string | null;
  readonly stations: readonly Station[];
  /** True when some of it is out of view. */
  readonly partial: boolean;
}

export type Course =
  | { readonly shape: 'flat' }
  | { readonly shape: 'varies'; readonly summit?: Station }
  | { readonly shape: 'rises' | 'falls'; readonly plateau?: number }
  | { readonly shape: 'peaks' | 'dips'; readonly turn: Station };

/** A line is flat when it spans no more than this many of the smallest visible steps. */
const FLAT_STEPS = 4;
/** Shares of a line's range: a setback that spoils a trend, a turn worth naming, and the height of a plateau. */
const SETBACK = 0.15;
const TURN = 0.2;
const PLATEAU_HEIGHT = 0.04;
/** The share of a line's length that a plateau covers. */
const PLATEAU_LENGTH = 0.3;
const SMOOTHED_POINTS = 24;

export function levelOn(axis: Axis, value: number): number {
  return axis.scale === 'log' ? Math.log10(value) : value;
}

export function visibleStep(axis: Axis): number {
  return axis.resolution === undefined ? 0 : levelOn(axis, axis.resolution);
}

/** `categories` gives the order of a category axis. */
export function stationsOf(
  points: readonly DataPoint[],
  x: Axis,
  y: Axis,
  categories: ReadonlyMap<string, number>,
): Station[] {
  const stations = points.map((point, index) => {
    const [at, value] = point;
    const named =
      x.scale === 'date' ? Date.parse(String(at)) : x.scale === 'category' ? categories.get(String(at)) : undefined;
    return { point, along: typeof at === 'number' ? levelOn(x, at) : (named ?? index), level: levelOn(y, value) };
  });
  const finite = stations.filter(({ along, level }) => Number.isFinite(along) && Number.isFinite(level));
  return (finite[0]?.along ?? 0) > (finite.at(-1)?.along ?? 0) ? finite.toReversed() : finite;
}

/** False for a path that turns back, such as a loop or a trajectory. */
export function runsForward(stations: readonly Station[]): boolean {
  const slack = spread(stations.map(({ along }) => along)) / 500;
  return slack > 0 && pairs(stations).every(([a, b]) => b.along >= a.along - slack);
}

export function courseOf(stations: readonly Station[], y: Axis): Course {
  const raw = stations.map(({ level }) => level);
  if (spread(raw) <= FLAT_STEPS * visibleStep(y)) return { shape: 'flat' };
  const levels = smoothed(raw);
  const range = spread(levels);
  // Smoothing must not hide a spike or a swing that dominates the picture.
  for (const sign of range < 0.6 * spread(raw) ? [] : [1, -1]) {
    if (setback(levels, sign) <= SETBACK * range && setback(raw, sign) <= 0.5 * spread(raw)) {
      return { shape: sign > 0 ? 'rises' : 'falls', plateau: plateauOf(stations, range) };
    }
  }
  return turnOf(stations, raw) ?? { shape: 'varies', summit: summitOf(stations) };
}

/** Medians of equal runs, between the first and the last value. */
function smoothed(levels: readonly number[]): readonly number[] {
  if (levels.length < 3 * SMOOTHED_POINTS) return levels;
  const cut = (index: number): number => Math.round((index * levels.length) / SMOOTHED_POINTS);
  const runs = Array.from({ length: SMOOTHED_POINTS }, (_, index) => median(levels.slice(cut(index), cut(index + 1))));
  return [...levels.slice(0, 1), ...runs, ...levels.slice(-1)];
}

/** The largest move against a direction. */
function setback(levels: readonly number[], sign: number): number {
  let [best, worst] = [-Infinity, 0];
  for (const level of levels) {
    best = Math.max(best, sign * level);
    worst = Math.max(worst, best - sign * level);
  }
  return worst;
}

function turnOf(stations: readonly Station[], levels: readonly number[]): Course | undefined {
  const range = spread(levels);
  for (const sign of [1, -1]) {
    const turn = (sign > 0 ? maxBy : minBy)(stations, ({ level }) => level);
    if (!turn) return undefined;
    const index = stations.indexOf(turn);
    const [before, after] = [levels.slice(0, index + 1), levels.slice(index)];
    const clear = [levels[0], levels.at(-1)].every((end) => Math.abs(turn.level - (end ?? turn.level)) >= TURN * range);
    if (clear && setback(before, sign) <= TURN * range && setback(after, -sign) <= TURN * range) {
      return { shape: sign > 0 ? 'peaks' : 'dips', turn };
    }
  }
  return undefined;
}

/** The highest point, if nothing elsewhere comes near it. */
function summitOf(stations: readonly Station[]): Station | undefined {
  const summit = maxBy(stations, ({ level }) => level);
  if (!summit) return undefined;
  const [width, height] = [spread(stations.map(({ along }) => along)), spread(stations.map(({ level }) => level))];
  const rivalled = stations.some(
    ({ along, level }) => Math.abs(along - summit.along) > width / 10 && summit.level - level < height / 10,
  );
  return rivalled || summit.point[0] === '' ? undefined : summit;
}

/** The value at which a line ends, if it stays there over its last part. */
function plateauOf(stations: readonly Station[], range: number): number | undefined {
  const [start, end] = extent(stations.map(({ along }) => along));
  const from = stations.findLastIndex(({ along }) => along <= end - PLATEAU_LENGTH * (end - start));
  const tail = stations.slice(from);
  const values = tail.map(({ point }) => point[1]);
  const level = median(values);
  const steady = spread(tail.map((station) => station.level)) <= PLATEAU_HEIGHT * range;
  // A decay that still halves over its tail has not levelled off, however flat it looks.
  return tail.length >= 3 && steady && spread(values) <= 0.15 * Math.abs(level) + 1e-12 ? level : undefined;
}

/** The level of a line at each of some places in ascending order; undefined beyond its ends. */
export function levelsAt(stations: readonly Station[], places: readonly number[]): (number | undefined)[] {
  const slack = ((stations.at(-1)?.along ?? 0) - (stations[0]?.along ?? 0)) / 2000;
  let index = 0;
  return places.map((place) => {
    while ((stations[index + 1]?.along ?? Infinity) <= place + slack) index++;
    const [a, b] = [stations[index], stations[index + 1]];
    if (!a || place < a.along - slack) return undefined;
    if (place <= a.along + slack) return a.level;
    return b && a.level + ((b.level - a.level) * (place - a.along)) / (b.along - a.along);
  });
}

export function valuesOf(lines: readonly Line[]): number[] {
  return lines.flatMap(({ stations }) => stations.map(({ point }) => point[1]));
}
