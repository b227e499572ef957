import type { Point } from '../../graphics/types';
import { cluster, extent, maxBy, pairs, sortBy } from '../lists';
import { length, spans } from './geometry';
import { colourOf, type Look } from './look';
import { legendNames } from './naming';
import type { Layer, Plot, Trace, TraceMark } from './plot';
import { coordinate, tickNear } from './reading';
import { positionOf } from './scale';
import type { Shape } from './shapes';

/** Where an area starts and ends on the value axis, at one x. */
interface Section {
  readonly x: number;
  readonly top: number;
  readonly bottom: number;
}

interface Silhouette {
  readonly shape: Shape;
  readonly sections: readonly Section[];
  readonly binned: boolean;
}

const FEWEST_SECTIONS = 4;

/** Outlines that stand on the baseline or on each other: histograms drawn as steps, and stacked areas. A band floats, and is not data. */
export function areaLayer(plot: Plot): Layer | undefined {
  const { frame, sheet } = plot;
  const scale = frame.y?.scale;
  if (!scale || !frame.x) return undefined;
  const touch = 2 * sheet.slack;
  const zero = scale.kind === 'log' ? Infinity : positionOf(scale, 0);
  const isBase = (position: number): boolean =>
    Math.abs(position - zero) <= touch || (zero > frame.box.bottom && position >= frame.box.bottom - touch);
  const wide = plot.shapes.filter(
    ({ box, points, curved }) =>
      !curved && points.length >= 2 * FEWEST_SECTIONS && length(box, 'x') > length(frame.box, 'x') / 5,
  );
  const silhouettes = wide.flatMap((shape) => steps(shape, isBase, plot) ?? filledArea(shape, plot) ?? []);
  const standing: Silhouette[] = [];
  for (const silhouette of sortBy(
    silhouettes,
    ({ sections }) => -sections.reduce((total, { bottom }) => total + bottom, 0),
  )) {
    const rests = (below: Silhouette): boolean =>
      silhouette.sections.every(({ bottom }, index) => Math.abs(bottom - (below.sections[index]?.top ?? NaN)) <= touch);
    if (silhouette.sections.every(({ bottom }) => isBase(bottom)) || standing.slice(-1).some(rests))
      standing.push(silhouette);
  }
  const stacked = standing.some(({ sections }) => !sections.every(({ bottom }) => isBase(bottom)));
  // A fill under a line only repeats it.
  const shown = standing.filter(({ binned, shape }) => binned || stacked || !isOutlined(shape, plot));
  if (shown.length === 0) return undefined;
  const looks = shown.map(({ shape }): Look => (shape.fill ? { patch: shape } : { line: shape.stroke ?? undefined }));
  const names = legendNames(looks, plot.legend, frame.box, sheet);
  const traces = shown.map(({ shape, sections, binned }, index): Trace => {
    const inView = sections.filter(({ x }) => spans(plot.reach, 'x', x, touch));
    const seen = inView.filter(({ top }) => spans(plot.reach, 'y', top, touch));
    const marks = seen.map(({ x, top, bottom }): TraceMark => ({
      x: frame.x?.scale ? coordinate(frame.x.scale, sheet, x) : (tickNear(frame.x, x, 0.1)?.label ?? ''),
      at: top,
      from: isBase(bottom) ? undefined : bottom,
    }));
    const partial = inView.some(({ top }) => top < plot.reach.top - touch) || undefined;
    return {
      name: names[index] ?? null,
      kind: binned ? 'histogram' : 'line',
      order: shape.order,
      colour: colourOf(looks[index] ?? {}),
      marks,
      partial,
    };
  });
  return { traces, grow: 'y', categorical: !frame.x.scale, shapes: shown.map(({ shape }) => shape) };
}

/** The bins of an outline that rises from the baseline and returns to it in level steps. */
function steps(shape: Shape, isBase: (position: number) => boolean, { sheet }: Plot): Silhouette | undefined {
  const { points, box } = shape;
  const apart = (a: Point, b: Point, axis: 0 | 1): boolean => Math.abs(a[axis] - b[axis]) > sheet.slack / 2;
  const sides = pairs(points);
  const grounded = [points[0], points.at(-1)].every((end) => end && !apart(end, [0, box.bottom], 1));
  if (!isBase(box.bottom) || !(grounded || shape.fill) || sides.some(([a, b]) => apart(a, b, 0) && apart(a, b, 1)))
    return undefined;
  const treads = sides.filter(([a, b]) => apart(a, b, 0));
  const forward = treads.filter(([a, b]) => b[0] > a[0]);
  const upper =
    maxBy([forward, treads.filter(([a, b]) => b[0] < a[0])], (side) =>
      side.reduce((total, [a]) => total + box.bottom - a[1], 0),
    ) ?? [];
  const sections = sortBy(
    upper.map(([a, b]) => ({ x: (a[0] + b[0]) / 2, top: a[1], bottom: box.bottom })),
    ({ x }) => x,
  );
  const levels = cluster(sections, ({ top }) => top, sheet.slack).length;
  return levels >= FEWEST_SECTIONS - 1 && sections.length >= FEWEST_SECTIONS
    ? { shape, sections, binned: true }
    : undefined;
}

function filledArea(shape: Shape, { sheet }: Plot): Silhouette | undefined {
  if (shape.form !== 'area' || (shape.fill?.opacity ?? 0) < 0.5) return undefined;
  const columns = cluster(shape.points, ([x]) => x, sheet.slack / 10);
  const sections = columns.map((column) => {
    const [top, bottom] = extent(column.map(([, y]) => y));
    return { x: column[0]?.[0] ?? 0, top, bottom };
  });
  const paired = columns.every((column) => column.length > 1);
  return paired && sections.length >= FEWEST_SECTIONS ? { shape, sections, binned: false } : undefined;
}

function isOutlined({ box }: Shape, { shapes, sheet }: Plot): boolean {
  return shapes.some(
    (line) => line.form === 'line' && line.points.length > 2 && Math.abs(line.box.top - box.top) <= 2 * sheet.slack,
  );
}
