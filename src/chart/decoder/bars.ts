import type { Box } from '../../graphics/types';
import { cluster, distinct, groupBy, maxBy, median, minBy, sortBy, spread } from '../lists';
import { area, high, length, low, middle, other, spans, type Direction } from './geometry';
import { isWhite, paintKey } from './look';
import { markerOf } from './markers';
import type { Shape } from './shapes';
import type { Sheet } from './sheet';

/** A bar or one segment of a stack, in the page's coordinates. */
export interface Bar {
  readonly shape: Shape;
  /** Its middle on the category axis. */
  readonly place: number;
  readonly start: number;
  readonly end: number;
  /** True when it starts where another ends. */
  readonly stacked: boolean;
}

const MOST_BAR_STYLES = 24;
const MOST_SEGMENTS = 200;

/** The rectangles that could be bars or boxes: not backgrounds, square markers or the cells of a heat map. */
export function blocksIn(shapes: readonly Shape[], frame: Box, sheet: Sheet): Shape[] {
  const rectangles = shapes.filter(({ form, box, fill, stroke }) => {
    const backdrop = (['x', 'y'] as const).every(
      (direction) => length(box, direction) > 0.95 * length(frame, direction),
    );
    return form === 'rectangle' && !backdrop && (!isWhite(fill) || !isWhite(stroke));
  });
  const blocks = groupBy(rectangles, paintKey).flatMap((style) => {
    const squares = style.filter((shape) => markerOf(shape, sheet.em));
    const markers = squares.length > 1 && spread(squares.map(({ box }) => length(box, 'y'))) <= sheet.slack;
    return markers && squares.length > style.length / 4 ? style.filter((shape) => !markerOf(shape, sheet.em)) : style;
  });
  return isTiling(blocks, sheet) ? [] : sortBy(blocks, ({ order }) => order);
}

/** Cells share their edges with others in both directions; the segments of stacked bars do so in one. */
function isTiling(blocks: readonly Shape[], sheet: Sheet): boolean {
  const cells = blocks.filter(({ box }) => area(box) > 0);
  const inLine = (direction: Direction): Shape[] =>
    cluster(cells, ({ box }) => low(box, direction), sheet.slack / 4)
      .flatMap((same) => cluster(same, ({ box }) => high(box, direction), sheet.slack / 4))
      .flatMap((line) =>
        distinct(line.map(({ box }) => Math.round(middle(box, other(direction))))).length > 1 ? line : [],
      );
  const inRow = new Set(inLine('y'));
  const inColumn = inLine('x');
  const sizes = (direction: Direction): number =>
    cluster(cells, ({ box }) => length(box, direction), sheet.slack).length;
  const regular = Math.max(sizes('x'), sizes('y')) <= 2 || groupBy(cells, paintKey).length > MOST_BAR_STYLES;
  return regular && cells.length >= 6 && inColumn.filter((cell) => inRow.has(cell)).length > 0.8 * cells.length;
}

/**
 * The bars that grow in one direction from a baseline, with the segments stacked on them.
 * `bases` are where a bar may start, besides the frame's edge and beyond.
 */
export function findBars(
  blocks: readonly Shape[],
  grow: Direction,
  bases: readonly number[],
  frame: Box,
  sheet: Sheet,
): Bar[] {
  const across = other(grow);
  const touch = sheet.exact ? 2 * sheet.slack : 1.5 * sheet.slack;
  const outward = grow === 'y' ? 1 : -1;
  const floor = grow === 'y' ? frame.bottom : frame.left;
  const offBase = (position: number): number =>
    Math.min(Math.max(0, (floor - position) * outward), ...bases.map((base) => Math.abs(base - position)));
  const narrow = blocks.filter(
    ({ box }) => length(box, across) > 0 && length(box, across) < 0.95 * length(frame, across),
  );
  const columns = cluster(narrow, ({ box }) => middle(box, across), sheet.slack).flatMap((column) =>
    cluster(column, ({ box }) => length(box, across), 2 * sheet.slack),
  );
  const bars = columns
    .filter((column) => column.length <= MOST_SEGMENTS)
    .flatMap((column) => stackOf(withoutRepeats(column, grow), grow, offBase, touch));
  const width = median(bars.map(({ shape }) => length(shape.box, across)));
  const fills = ({ shape: { box } }: Bar): boolean =>
    low(box, grow) <= low(frame, grow) + touch && high(box, grow) >= high(frame, grow) - touch;
  const onlyBands = bars.every(fills);
  const isBand = (bar: Bar): boolean =>
    fills(bar) &&
    (onlyBands || Math.abs(length(bar.shape.box, across) - width) > touch || (bar.shape.fill?.opacity ?? 1) < 0.4);
  return sortBy(
    bars.filter((bar) => !isBand(bar) && spans(frame, across, bar.place, sheet.em)),
    ({ place }) => place,
  );
}

/** A hatched bar is painted once for its colour and again for its pattern or its outline. */
function withoutRepeats(column: readonly Shape[], grow: Direction): Shape[] {
  const places = groupBy(column, ({ box }) => `${low(box, grow).toFixed(2)} ${high(box, grow).toFixed(2)}`);
  return places.flatMap((same) =>
    same.filter((shape, index) => index === 0 || (shape.fill && length(shape.box, grow) === 0)),
  );
}

function stackOf(
  column: readonly Shape[],
  grow: Direction,
  offBase: (position: number) => number,
  touch: number,
): Bar[] {
  const bars: Bar[] = [];
  const [near, far] = grow === 'y' ? [high, low] : [low, high];
  const place = (shape: Shape): number => middle(shape.box, other(grow));
  const sign = grow === 'y' ? -1 : 1;
  const onward = sortBy(column, ({ box }) => sign * middle(box, grow));
  const rest = new Set(column);
  // Bars grow up or right where they can; what is left may hang from the baseline the other way.
  for (const [order, from, to] of [[onward, near, far] as const, [onward.toReversed(), far, near] as const]) {
    const grown: Bar[] = [];
    for (const shape of order.filter((candidate) => rest.has(candidate))) {
      const [start, end] = [from(shape.box, grow), to(shape.box, grow)];
      const hangs = from === near && offBase(start) === 0 && offBase(end) <= touch && Math.abs(end - start) > touch;
      const below = minBy(grown.toReversed(), (bar) => Math.abs(bar.end - start));
      const offStack = below ? Math.abs(below.end - start) : Infinity;
      if (hangs || Math.min(offBase(start), offStack) > touch) continue;
      const stacked = offStack < offBase(start) - touch / 50;
      grown.push({ shape, place: place(shape), start: stacked && below ? below.end : start, end, stacked });
      rest.delete(shape);
    }
    bars.push(...grown);
  }
  return bars;
}

/** The edge that most of the blocks share, where a plot shows no zero. */
export function commonEdge(blocks: readonly Shape[], grow: Direction, sheet: Sheet): number[] {
  const edges = blocks.flatMap(({ box }) => [low(box, grow), high(box, grow)]);
  const commonest = maxBy(
    cluster(edges, (edge) => edge, sheet.slack / 2),
    (same) => same.length + (grow === 'y' ? 1 : -1) * median(same) * 1e-6,
  );
  return commonest && commonest.length >= (sheet.exact ? 2 : 3) ? [median(commonest)] : [];
}
