import { centreOf } from '../../geometry';
import type { Mark, Point, SceneText } from '../../types';
import { connectedPatches, enclose, heightOf, median, type Patch, widthOf } from '../patches';
import { heightAt } from '../polyline';
import type { Rgb } from '../rgb';
import type { Ink } from './inks';
import { agreeOnLooks, findMarkers, type Marker, markerMark } from './markers';
import { lengthOf, type Rule } from './rules';
import { polyline } from './shapes';
import type { Sheet } from './sheet';
import { middleOf, type Slice, tracePaths } from './trace';
import { cornersOf, isMostlyStraight } from './vertices';

const THICKEST_LINE = 7;
/** Smaller markers could as well be the dots of a dotted line. */
const LARGEST_DOT = 2.4;
const MOST_IN_ONE_INK = 6;
const MOST_JAGGED = 2;
/** A jagged path turns at least this often, in pixels. */
const JAGGED_PITCH = 12;
/** A line swells to this radius where it crosses a dark grid line. */
const LARGEST_CROSSING = 3.3;
const FEWEST_IN_A_CLOUD = 7;
const MOST_MARKERS = 2000;
/** The share of an ink that its curves and markers must explain. A drawing or a cloud of points has much left over. */
const LEAST_EXPLAINED = 0.45;

/** The lines, markers and legend samples that are drawn in one ink. `rules` are the dark straight lines around them. */
export function curveMarks(
  { pixels }: Ink,
  colour: Rgb,
  texts: readonly SceneText[],
  rules: readonly Rule[],
  sheet: Sheet,
): Mark[] {
  const { width, unit } = sheet.layers;
  const patches = connectedPatches(pixels, width);
  const errorBars = rules.filter((rule) => rule.upright && lengthOf(rule) < 0.5 * sheet.layers.height);
  const grid = rules.filter((rule) => !rule.upright && lengthOf(rule) > 0.3 * width);
  const isCrossing = ({ at, radius, alone }: Marker): boolean =>
    !alone && radius < LARGEST_CROSSING * unit && grid.some((rule) => Math.abs(rule.at - at[1]) <= 1.5 * unit);
  const markers = findMarkers(pixels, width, unit).filter((marker) => !isCrossing(marker));
  if (markers.length > MOST_MARKERS) return [];
  const samples = texts.flatMap((text) => sampleBeside(text, patches) ?? []);
  const apart = new Set(
    [
      ...samples.flat(),
      ...markers.flatMap(({ alone, radius }) => (alone && radius > LARGEST_DOT * unit ? alone : [])),
    ].flatMap((patch) => patch.pixels),
  );
  const paths = tracePaths(
    pixels.filter((pixel) => !apart.has(pixel)),
    sheet,
  ).filter((path) => thicknessOf(path) <= THICKEST_LINE * unit);

  // A straight line through a cloud of markers is a fit, and wavers only where it meets them.
  const isCloud = markers.filter(({ alone }) => alone).length > Math.max(FEWEST_IN_A_CLOUD, markers.length / 2);
  const lines = paths.filter((path) => !isCloud || !isMostlyStraight(path, unit));
  if (isTangle(lines, unit)) return [];

  const free = new Set(markers);
  const marks = lines.flatMap((path) => lineMarks(path, free, errorBars, colour, unit));
  for (const sample of samples) marks.push(...sampleMarks(sample, free, colour));
  marks.push(...agreeOnLooks([...free], 0.2).map((marker) => markerMark(marker, colour)));

  const onPaths = paths.flat().reduce((sum, slice) => sum + slice.bottom - slice.top, 0);
  const explained = apart.size + onPaths + markers.reduce((sum, { radius }) => sum + 3 * radius ** 2, 0);
  return explained >= LEAST_EXPLAINED * pixels.length ? marks : [];
}

/** A marker with a rim is found once in each of its two inks. The marks of all inks, less the second finding. */
export function withoutRims(inks: readonly (readonly Mark[])[]): Mark[] {
  const isMarker = ({ outlines }: Mark): boolean => outlines[0]?.closed ?? false;
  const coincide = (a: Mark, b: Mark): boolean => {
    const [[x, y], [otherX, otherY]] = [centreOf(a.box), centreOf(b.box)];
    return Math.hypot(x - otherX, y - otherY) < 0.3 * Math.max(widthOf(a.box), widthOf(b.box));
  };
  const filledShare = (marks: readonly Mark[]): number =>
    marks.filter(({ fill }) => fill).length / (marks.filter(isMarker).length || 1);
  const kept: Mark[][] = [];
  // The fillings tell the series apart, so they are the ones kept.
  for (const marks of inks.toSorted((a, b) => filledShare(b) - filledShare(a))) {
    const [known, own] = [kept.flat().filter(isMarker), marks.filter(isMarker)];
    const rims = new Set(own.filter((marker) => known.some((other) => coincide(marker, other))));
    kept.push(rims.size > own.length / 2 ? marks.filter((mark) => !rims.has(mark)) : [...marks]);
  }
  return kept.flat();
}

/** The short level line, whole or in dashes, that a legend draws before a name. */
function sampleBeside({ box, size, angle }: SceneText, patches: readonly Patch[]): Patch[][] | undefined {
  const level = (box.top + box.bottom) / 2;
  const beside = patches.filter(
    (patch) =>
      patch.box.right <= box.left + 1 &&
      patch.box.left > box.left - 6 * size &&
      patch.box.top > level - size &&
      patch.box.bottom < level + size,
  );
  const sample: Patch[] = [];
  for (const patch of beside.sort((a, b) => b.box.right - a.box.right)) {
    const last = sample.at(-1);
    if ((last?.box.left ?? box.left) - patch.box.right > (last ? 0.55 : 1.6) * size) break;
    if (Math.abs(patch.box.top + patch.box.bottom - 2 * level) < 0.8 * size) sample.push(patch);
  }
  if (angle !== 0 || sample.length === 0) return undefined;
  const whole = sample.map((patch) => patch.box).reduce(enclose);
  const area = sample.reduce((sum, patch) => sum + patch.pixels.length, 0);
  return widthOf(whole) > Math.max(0.8 * size, 1.4 * heightOf(whole)) && area < 0.55 * size * widthOf(whole)
    ? [sample]
    : undefined;
}

function sampleMarks(sample: readonly Patch[], free: Set<Marker>, colour: Rgb): Mark[] {
  const box = sample.map((patch) => patch.box).reduce(enclose);
  const y = (box.top + box.bottom) / 2;
  const own = [...free].filter(
    ({ at }) => at[0] >= box.left && at[0] <= box.right && at[1] >= box.top && at[1] <= box.bottom,
  );
  for (const marker of own) free.delete(marker);
  const marker = own.find(({ radius }) => own.length === 1 && radius > LARGEST_DOT);
  const line = polyline(
    [
      [box.left, y],
      [box.right, y],
    ],
    { stroke: colour, dashed: sample.length > 1 },
  );
  return marker ? [line, markerMark({ ...marker, at: [marker.at[0], y] }, colour)] : [line];
}

/** A path can be found through any cloud of points. Many in one ink, all of them jagged, are no curves. */
function isTangle(paths: readonly (readonly Slice[])[], unit: number): boolean {
  const isJagged = (path: readonly Slice[]): boolean =>
    cornersOf(path, THICKEST_LINE * unit, unit).length > path.length / (JAGGED_PITCH * unit);
  return paths.length > MOST_IN_ONE_INK || paths.filter(isJagged).length > MOST_JAGGED;
}

function thicknessOf(path: readonly Slice[]): number {
  const across = path.map((slice, index) => {
    const [before, after] = [middleOf(path[index - 2] ?? slice), middleOf(path[index + 2] ?? slice)];
    return (slice.bottom - slice.top) / Math.hypot(1, (after[1] - before[1]) / (after[0] - before[0] || 1));
  });
  return median(across);
}

/** Drops one of two markers that stand far closer than the rest: one is a crossing, or the same point again. */
function evenlySpaced(markers: readonly Marker[], unit: number): Marker[] {
  const places = markers.map(({ at }) => at[0]).sort((a, b) => a - b);
  const gaps = places.slice(1).map((x, index) => x - (places[index] ?? 0));
  const pitch = median(gaps.filter((gap) => gap > 3 * unit));
  const isPitch = (gap: number): boolean => Math.abs(gap - pitch) <= 2 * unit;
  const least = gaps.filter(isPitch).length > 0.6 * gaps.length ? 0.7 * pitch : Math.min(0.3 * pitch, 12 * unit);
  const inStep = ({ at }: Marker): number => Math.min(2, places.filter((x) => isPitch(Math.abs(x - at[0]))).length);
  const kept: Marker[] = [];
  for (const marker of markers.toSorted((a, b) => inStep(b) - inStep(a)))
    if (kept.every(({ at }) => Math.abs(at[0] - marker.at[0]) > least)) kept.push(marker);
  return kept.sort((a, b) => a.at[0] - b.at[0]);
}

/** A traced line, with the markers that are strung on it. */
function lineMarks(
  path: readonly Slice[],
  free: Set<Marker>,
  errorBars: readonly Rule[],
  colour: Rgb,
  unit: number,
): Mark[] {
  const thickness = thicknessOf(path);
  const corners = cornersOf(path, thickness, unit);
  const [first, last] = [path[0]?.x ?? 0, path.at(-1)?.x ?? 0];
  const isOn = ({ at, radius }: Marker): boolean =>
    at[0] > first - 3 * radius &&
    at[0] < last + 3 * radius &&
    [-radius, 0, radius].some((dx) => Math.abs(heightAt(corners, at[0] + dx) - at[1]) <= radius + unit);
  const touching = [...free].filter(isOn).sort((a, b) => a.at[0] - b.at[0]);
  const crossings = errorBars
    .filter(
      ({ at, from, to }) =>
        at > first - 4 * unit &&
        at < last + 4 * unit &&
        Math.abs(heightAt(corners, at) - (from + to) / 2) < Math.max(0.2 * (to - from), 3 * unit),
    )
    .map(({ at }): Marker => ({ at: [at, heightAt(corners, at)], radius: 3 * unit, symbol: 'circle', hollow: false }));
  const swollen = touching.filter(({ radius }) => radius > Math.max(LARGEST_DOT * unit, 0.5 * thickness + 1));
  const strung = evenlySpaced([...swollen, ...(crossings.length >= 3 ? crossings : [])], unit);
  const points = strung.map((marker) => marker.at);
  const spacing = (last - first) / Math.max(1, strung.length - 1);
  const isMarked = strung.length >= 2 && (points.at(-1)?.[0] ?? 0) - (points[0]?.[0] ?? 0) > 0.6 * (last - first);
  const isFit = corners.length === 2 && free.size > touching.length + 3;
  if (!isFit) for (const marker of touching) free.delete(marker);

  const gaps = path.filter((slice, index) => slice.x - (path[index - 1]?.x ?? slice.x) > 1).length;
  const style = { stroke: colour, width: Math.round(thickness), dashed: gaps > (last - first) / (25 * unit) };
  if (isFit || !isMarked) return [polyline(corners, style)];
  // A marker can be hidden, but the line still turns or ends there.
  const isMissing = (corner: Point): boolean =>
    points.every(([x]) => Math.abs(x - corner[0]) > 0.45 * spacing) &&
    (Math.abs(heightAt(points, corner[0]) - corner[1]) > 3 * unit ||
      corner === corners[0] ||
      corner === corners.at(-1));
  const looks = agreeOnLooks(strung, 1);
  const all = [...looks, ...corners.filter(isMissing).flatMap((at) => (looks[0] ? { ...looks[0], at } : []))].sort(
    (a, b) => a.at[0] - b.at[0],
  );
  return [
    polyline(
      all.map((marker) => marker.at),
      style,
    ),
    ...all.map((marker) => markerMark(marker, colour)),
  ];
}
