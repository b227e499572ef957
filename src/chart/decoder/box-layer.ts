import { distinct, groupBy, maxBy, pairs, share, sortBy } from '../lists';
import { blocksIn } from './bars';
import { gap, high, length, low, middle, other, sameBox, spans, type Direction } from './geometry';
import { inkOf, paintKey } from './look';
import { markerOf } from './markers';
import { legendNames } from './naming';
import type { Layer, Plot, Trace } from './plot';
import { coordinate, tickNear } from './reading';
import type { Shape } from './shapes';

/** A box with its five positions on the value axis, in the order of `STATISTICS`. */
interface WhiskerBox {
  readonly shape: Shape;
  readonly positions: readonly number[];
}

const STATISTICS = ['median', 'lower quartile', 'upper quartile', 'lower whisker', 'upper whisker'];

/** The boxes of a box plot: rectangles with a line across and a whisker from an end. */
export function boxLayer(plot: Plot): Layer | undefined {
  const { frame, sheet } = plot;
  const rectangles = [
    ...blocksIn(plot.shapes, frame.box, sheet),
    ...plot.shapes.filter((shape) => isNotched(shape) && !markerOf(shape, sheet.em)),
  ];
  const options = (['y', 'x'] as const).map((grow) => {
    const found = rectangles.flatMap((shape) => whiskerBox(shape, grow, plot) ?? []);
    const sorted = sortBy(found, ({ shape }) => middle(shape.box, other(grow)));
    const boxes = sorted.filter(
      ({ shape }, index) => !sameBox(shape.box, sorted[index - 1]?.shape.box ?? sheet.page, sheet.slack),
    );
    return { grow, boxes, found: found.length };
  });
  const best = maxBy(options, ({ boxes }) => boxes.length);
  // Bars with error bars can look like boxes here and there, but their whiskers reach into them.
  if (!best || best.boxes.length === 0 || best.found < 0.4 * (rectangles.length - 3)) return undefined;
  const { grow, boxes } = best;
  // Boxes stand side by side; markers with error bars crowd each other.
  if (share(pairs(boxes), ([a, b]) => gap(a.shape.box, b.shape.box, other(grow)) < -sheet.slack) > 0.2)
    return undefined;
  const ruler = frame[other(grow)];
  const placeOf = ({ shape }: WhiskerBox): number => middle(shape.box, other(grow));
  const labels = boxes.map((box) => tickNear(ruler, placeOf(box), 0.5)?.label ?? '');
  const grouped = distinct(labels).length < boxes.length;
  const styles = groupBy(boxes, ({ shape }) => (grouped ? paintKey(shape) : ''));
  const scale = grouped && styles.length === 1 ? ruler?.scale : undefined;
  const names = grouped
    ? legendNames(
        styles.map((style) => ({ patch: style[0]?.shape })),
        plot.legend,
        frame.box,
        sheet,
      )
    : [];
  const traces = styles.flatMap((style, index) =>
    STATISTICS.map((statistic, rank): Trace => ({
      name: names[index] ? `${names[index]}, ${statistic}` : statistic,
      kind: 'box',
      order: style[0]?.shape.order ?? 0,
      colour: style[0] && inkOf(style[0].shape),
      marks: style
        .map((box) => ({
          x: scale ? coordinate(scale, sheet, placeOf(box)) : (labels[boxes.indexOf(box)] ?? ''),
          at: box.positions[rank] ?? NaN,
        }))
        .filter(({ at }) => spans(plot.reach, grow, at, sheet.slack)),
    })),
  );
  return { traces, grow, categorical: !scale, shapes: plot.shapes };
}

function isNotched({ form, curved, points }: Shape): boolean {
  return form === 'area' && !curved && (points.length === 10 || points.length === 11);
}

function whiskerBox(shape: Shape, grow: Direction, { sheet, frame }: Plot): WhiskerBox | undefined {
  const { box } = shape;
  const across = other(grow);
  const [from, to, width] = [low(box, grow), high(box, grow), length(box, across)];
  const touch = (sheet.exact ? 2 : 3) * sheet.slack;
  if (width < 0.2 * sheet.em || width > 0.9 * length(frame.box, across) || to - from > 0.9 * length(frame.box, grow))
    return undefined;
  // In a bitmap, the tick under a striped bar can pass for a whisker.
  const floor = grow === 'y' ? frame.box.bottom - to : from - frame.box.left;
  if (!sheet.exact && Math.abs(floor) <= sheet.slack) return undefined;
  const stems = sheet.rulesAt[across].near(middle(box, across), sheet.slack).map((rule) => rule.box);
  const inside = (position: number): boolean => position > from + touch && position < to - touch;
  const own = stems.filter((stem) => length(stem, grow) < 0.99 * length(frame.box, grow));
  const before = own.find((stem) => Math.abs(high(stem, grow) - from) <= touch && low(stem, grow) < from);
  const after = own.find((stem) => Math.abs(low(stem, grow) - to) <= touch && high(stem, grow) > to);
  const through = own.find((stem) => low(stem, grow) < from && high(stem, grow) > to);
  if (!(before ?? after ?? through) || own.some((stem) => inside(low(stem, grow)) !== inside(high(stem, grow))))
    return undefined;
  const crossing = sheet.rulesAt[grow].near(middle(box, grow), (to - from) / 2 + sheet.slack).filter((rule) => {
    const fits =
      length(rule.box, across) <= 1.1 * width + touch &&
      length(rule.box, across) >= (isNotched(shape) ? 0.3 : 0.9) * width - touch;
    return fits && Math.abs(middle(rule.box, across) - middle(box, across)) <= touch;
  });
  const median = maxBy(
    crossing,
    (rule) => Number(inside(middle(rule.box, grow))) + Number(rule.stroke.dash.length === 0) / 2,
  );
  if (!median) return undefined;
  // In a bitmap, the outline of a bar with an error bar can pass for a median at its end.
  if (!sheet.exact && !inside(middle(median.box, grow)) && !(before && after)) return undefined;
  const ends = [from, to, low(before ?? through ?? box, grow), high(after ?? through ?? box, grow)] as const;
  const rising = (frame[grow]?.scale?.slope ?? (grow === 'x' ? 1 : -1)) > 0;
  return { shape, positions: [middle(median.box, grow), ...(rising ? ends : [ends[1], ends[0], ends[3], ends[2]])] };
}
