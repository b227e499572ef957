import type { Box, SceneText } from '../../graphics/types';
import { maxBy, minBy } from '../lists';
import { gap, length, middle, Sweep, union } from './geometry';
import { colourOf, isWhite, paintKey, type Look } from './look';
import { markerOf, type Marker } from './markers';
import type { Shape } from './shapes';
import type { Sheet } from './sheet';

export interface Candidate {
  readonly text: SceneText;
  readonly swatch: readonly Shape[];
  readonly key: Box;
  readonly look: Look;
}

/** In text heights: the largest swatch, and its furthest distance from its name. */
export const SWATCH = { width: 6, height: 2.6, reach: 2.2 };

/** After names that are flush left, a swatch may stand this far from a short one. */
export const RAGGED_REACH = 10;

const MOST_SWATCH_MARKS = 8;

export function candidateFor(text: SceneText, side: 1 | -1, index: Sweep<Shape>, sheet: Sheet): Candidate | undefined {
  const { size } = text;
  const reach = side === 1 ? SWATCH.reach : RAGGED_REACH;
  const space = ({ box }: Shape): number => (side === 1 ? text.box.left - box.right : box.left - text.box.right);
  const beside = index.near(middle(text.box, 'y'), 0.7 * size).filter((shape) => {
    const fits = length(shape.box, 'x') <= SWATCH.width * size && length(shape.box, 'y') <= SWATCH.height * size;
    return fits && space(shape) > -0.2 * size && space(shape) < (reach + SWATCH.width) * size;
  });
  const offLine = ({ box }: Shape): number => Math.abs(middle(box, 'y') - middle(text.box, 'y'));
  const near = beside.filter((shape) => space(shape) < reach * size && length(shape.box, 'x') > 0.1 * size);
  const seed = minBy(near, (shape) => space(shape) + 4 * offLine(shape));
  if (!seed) return undefined;
  const level = (shape: Shape): boolean => Math.abs(middle(shape.box, 'y') - middle(seed.box, 'y')) < 0.2 * size;
  const twin = (shape: Shape): boolean => shape.form === 'rectangle' && paintKey(shape) === paintKey(seed);
  const core = beside.filter((shape) => (level(shape) || twin(shape)) && gap(shape.box, seed.box, 'x') < 0.4 * size);
  const span = union(core.map(({ box }) => box));
  const repeated = (shape: Shape): boolean =>
    paintKey(shape) === paintKey(seed) && gap(shape.box, span, 'x') < 1.5 * size;
  const found = beside.filter(
    (shape) => core.includes(shape) || (level(shape) && (gap(shape.box, span, 'x') < 0 || repeated(shape))),
  );
  const swatch = sheet.exact ? withoutCovered(found, sheet) : found;
  const look = lookOf(swatch, sheet);
  return colourOf(look) ? { text, swatch, key: union(swatch.map(({ box }) => box)), look } : undefined;
}

/** A data marker that lies under a swatch was painted long before it. */
function withoutCovered(shapes: readonly Shape[], sheet: Sheet): Shape[] {
  const markers = shapes.filter((shape) => shape.form !== 'rectangle' && markerOf(shape, sheet.em));
  const last = Math.max(...markers.map(({ order }) => order));
  return shapes.filter((shape) => !markers.includes(shape) || shape.order > last - MOST_SWATCH_MARKS);
}

function lookOf(swatch: readonly Shape[], sheet: Sheet): Look {
  const seen = swatch.filter(({ fill, stroke }) => !isWhite(fill) || !isWhite(stroke));
  // A straight stroke that slants leads from a note to what it is about.
  const lines = seen.filter(
    ({ form, box, points }) =>
      form === 'line' &&
      length(box, 'x') > Math.max(2 * length(box, 'y'), sheet.em / 5) &&
      (points.length > 2 || length(box, 'y') <= sheet.slack),
  );
  const line = maxBy(lines.toReversed(), ({ box }) => Math.round(length(box, 'x')))?.stroke ?? undefined;
  const solids = seen.filter(({ form }) => form !== 'line');
  // The last one painted lies over any background of the key.
  const top = maxBy(solids, ({ order, fill }) => order + (fill ? solids.length : 0));
  const isGround = ({ symbol, shape }: Marker): boolean =>
    symbol === 'square' && lines.some(({ box }) => length(box, 'x') <= length(shape.box, 'x') + sheet.slack);
  const markers = solids.flatMap((shape) => markerOf(shape, sheet.em) ?? []).filter((marker) => !isGround(marker));
  return { line, marker: maxBy(markers, ({ shape }) => shape.order), patch: top };
}
