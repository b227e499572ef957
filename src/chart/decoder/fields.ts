import { distinct, sum } from '../lists';
import { area, encloses, middle, overlapArea, union } from './geometry';
import { isWhite } from './look';
import { markerOf } from './markers';
import type { Plot } from './plot';
import { isNamed, tickNear } from './reading';
import type { Shape } from './shapes';

const FEWEST_CELLS = 50;
const FEWEST_RINGS = 3;
/** Only so many outlines are compared with each other, which keeps a crowded plot cheap. */
const MOST_RINGS = 60;
/** An outline with more corners than this, and no curves, was traced from data. */
const MARKER_CORNERS = 16;
/** A triangle as a marker points one of four ways. */
const MARKER_DIRECTIONS = 4;

/** Over a picture, a heat map, contours, arrows or violins, unnamed marks are details of those, and not the data. */
export function isField(plot: Plot): boolean {
  const { frame, sheet } = plot;
  if (sheet.images.some((image) => overlapArea(image, frame.box) > 0.5 * area(frame.box))) return sheet.exact;
  const patches = plot.shapes.filter(
    (shape) => !isWhite(shape.fill) && area(shape.box) < 0.95 * area(frame.box) && !markerOf(shape, sheet.em),
  );
  return (
    areViolins(patches, plot) ||
    fillWithBands(patches, plot) ||
    hasCells(plot) ||
    (sheet.exact && (hasContours(plot) || hasArrows(plot)))
  );
}

function areViolins(patches: readonly Shape[], { frame }: Plot): boolean {
  const violins = patches.filter(
    ({ form, points, box }) => form === 'area' && points.length > 30 && tickNear(frame.x, middle(box, 'x'), 0.02),
  );
  return distinct(violins.map(({ box }) => Math.round(box.left))).length > 1 && isNamed(frame.x);
}

function fillWithBands(patches: readonly Shape[], { frame }: Plot): boolean {
  const room = area(frame.box);
  const bands = patches.filter(
    ({ form, fill, box }) => form === 'area' && fill?.opacity === 1 && area(box) > room / 10,
  );
  return (
    distinct(bands.map(({ fill }) => fill?.colour)).length > 2 &&
    overlapArea(union(bands.map(({ box }) => box)), frame.box) > 0.98 * room
  );
}

function hasCells({ frame, shapes }: Plot): boolean {
  const room = area(frame.box);
  const cells = shapes.filter(({ form, fill }) => form === 'rectangle' && fill);
  return (
    cells.length > FEWEST_CELLS &&
    distinct(cells.map(({ fill }) => fill?.colour)).length > 2 &&
    sum(cells.map(({ box }) => (area(box) < room / 20 ? area(box) : 0))) > 0.9 * room
  );
}

/** Closed outlines, each within the last. The bands around a line are as wide as each other. */
function hasContours({ shapes, sheet }: Plot): boolean {
  const rings = shapes
    .filter(({ form, curved, points }) => form === 'area' && !curved && points.length > MARKER_CORNERS)
    .slice(0, MOST_RINGS);
  // Markers repeat one outline, and contours never do.
  if (distinct(rings.map(({ points }) => points.length)).length < FEWEST_RINGS) return false;
  const isWithin = (inner: Shape, outer: Shape): boolean =>
    encloses(outer.box, inner.box, sheet.slack) && inner.box.right < outer.box.right - sheet.slack;
  return rings.some(
    (ring) => rings.some((inner) => isWithin(inner, ring)) && rings.some((outer) => isWithin(ring, outer)),
  );
}

/** One outline of seven corners, turned every way. */
function hasArrows({ shapes, sheet }: Plot): boolean {
  const symbols = shapes.flatMap((shape) => markerOf(shape, sheet.em)?.symbol ?? []);
  return distinct(symbols.filter((symbol) => symbol.startsWith('area 7'))).length > MARKER_DIRECTIONS;
}
