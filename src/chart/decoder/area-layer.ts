import { sortBy, sum } from '../lists';
import { isField } from './fields';
import { length, other, spans, type Direction } from './geometry';
import { colourOf, type Look } from './look';
import { isKeyed, legendNames } from './naming';
import type { Layer, Plot, Trace, TraceMark } from './plot';
import { isSquared } from './polylines';
import { coordinate, tickNear } from './reading';
import { positionOf } from './scale';
import type { Shape } from './shapes';
import { binsOf, FEWEST_SECTIONS, sectionsOf, type Section } from './silhouettes';

interface Silhouette {
  readonly shape: Shape;
  readonly sections: readonly Section[];
  readonly binned: boolean;
}

/** Outlines that stand on the baseline or on each other: histograms drawn as steps, and stacked areas. A band floats, and is not data. */
export function areaLayer(plot: Plot): Layer | undefined {
  return areasGrowing('y', plot) ?? areasGrowing('x', plot);
}

function areasGrowing(grow: Direction, plot: Plot): Layer | undefined {
  const { frame, sheet } = plot;
  const across = other(grow);
  const ruler = frame[across];
  if (!ruler) return undefined;
  const touch = 2 * sheet.slack;
  const isBase = baseTest(grow, plot);
  const wide = plot.shapes.filter(
    ({ box, points, curved }) =>
      !curved && points.length >= FEWEST_SECTIONS + 2 && length(box, across) > length(frame.box, across) / 5,
  );
  const silhouettes = wide.flatMap((shape): Silhouette | [] => {
    const bins = binsOf(shape, grow, sheet);
    const sections = bins ?? (grow === 'y' ? sectionsOf(shape, sheet) : undefined);
    return sections ? { shape, sections, binned: !!bins } : [];
  });
  const stands = ({ sections }: Silhouette): boolean => sections.every(({ start }) => isBase(start));
  const standing: Silhouette[] = [];
  const outward = grow === 'y' ? -1 : 1;
  for (const silhouette of sortBy(silhouettes, ({ sections }) => outward * sum(sections.map(({ start }) => start)))) {
    const rests = (below: Silhouette): boolean =>
      silhouette.sections.every(({ start }, index) => Math.abs(start - (below.sections[index]?.end ?? NaN)) <= touch);
    if (stands(silhouette) || standing.some(rests)) standing.push(silhouette);
  }
  const shown = standing.filter(({ binned, shape }) => binned || !standing.every(stands) || !isShading(shape, plot));
  if (shown.length === 0 || (standing.every(stands) && isField(plot))) return undefined;
  const looks = shown.map(({ shape }): Look => (shape.fill ? { patch: shape } : { line: shape.stroke ?? undefined }));
  const names = legendNames(looks, plot.legend, frame.box, sheet);
  const traces = shown.map(({ shape, sections, binned }, index): Trace => {
    const inView = sections.filter(({ place }) => spans(plot.reach, across, place, touch));
    const seen = inView.filter(({ end }) => spans(plot.reach, grow, end, touch));
    const marks = seen.map(({ place, start, end }): TraceMark => ({
      x: ruler.scale ? coordinate(ruler.scale, sheet, place) : (tickNear(ruler, place, 0.1)?.label ?? ''),
      at: end,
      from: isBase(start) ? undefined : start,
    }));
    return {
      name: names[index] ?? null,
      kind: binned ? 'histogram' : 'line',
      order: shape.order,
      colour: colourOf(looks[index] ?? {}),
      marks,
      partial: inView.some(({ end }) => !spans(plot.reach, grow, end, touch) && !isBase(end)) || undefined,
    };
  });
  return { traces, grow, categorical: !ruler.scale, shapes: shown.map(({ shape }) => shape) };
}

/** Areas grow from zero, or from the frame's edge where the plot shows no zero. */
function baseTest(grow: Direction, { frame, sheet }: Plot): (position: number) => boolean {
  const scale = frame[grow]?.scale;
  const zero = scale && scale.kind !== 'log' ? positionOf(scale, 0) : NaN;
  const inside = (position: number): number => (grow === 'y' ? frame.box.bottom - position : position - frame.box.left);
  return (position) =>
    Math.abs(position - zero) <= 2 * sheet.slack || (!(inside(zero) >= 0) && inside(position) <= 2 * sheet.slack);
}

/** A fill under a line only repeats it, and one with no name beside lines marks a region. */
function isShading(patch: Shape, { shapes, legend, sheet }: Plot): boolean {
  const lines = shapes.filter((line) => line.form === 'line' && line.points.length > 2 && !isSquared(line, sheet));
  return isKeyed({ patch }, legend, sheet)
    ? lines.some(({ box }) => Math.abs(box.top - patch.box.top) <= 2 * sheet.slack)
    : lines.length > 0;
}
