import { cluster, distinct, groupBy, maxBy, median, pairs, share, sortBy, spread } from '../lists';
import { blocksIn, commonEdge, findBars, type Bar } from './bars';
import { area, gap, high, length, low, other, spans, type Direction } from './geometry';
import { inkOf, paintKey } from './look';
import { legendNames } from './naming';
import type { Layer, Plot, Trace, TraceMark } from './plot';
import { coordinate, tickNear } from './reading';
import type { Ruler } from './ruler';
import { positionOf } from './scale';
import type { Shape } from './shapes';

interface Placed extends Bar {
  readonly x: number | string;
  /** Equal for the bars of one category. */
  readonly slot: number;
}

const FEWEST_BINS = 5;

/** The bars of a plot, upright or level, whichever accounts for more rectangles. */
export function barLayer(plot: Plot): Layer | undefined {
  const { frame, sheet } = plot;
  const blocks = blocksIn(plot.shapes, frame.box, sheet);
  const options = (['y', 'x'] as const).map((grow) => {
    const scale = frame[grow]?.scale;
    const origin = scale ? [positionOf(scale, scale.kind === 'log' ? 1 : 0)] : [];
    const showsZero = sheet.exact ? frame.drawn : origin.some((zero) => spans(frame.box, grow, zero, sheet.em));
    const inferred = commonEdge(blocks, grow, sheet).filter(
      (edge) => !showsZero || scale?.kind !== 'linear' || isRaisedBase(edge, blocks, grow, plot),
    );
    const bars = findBars(blocks, grow, [...origin, ...inferred], frame.box, sheet);
    const even = spread(bars.map(({ shape }) => length(shape.box, other(grow)))) <= 2 * sheet.slack;
    const standing = bars.filter(({ stacked }) => !stacked).length;
    return { grow, bars, merit: (bars.length + standing) * (scale ? 1 : 0.3) * (even ? 1 : 0.7) };
  });
  const best = maxBy(options, ({ merit }) => merit);
  const seen = blocks.filter(({ box }) => area(box) > 0);
  if (!best || best.bars.length < seen.length / 3) return undefined;
  const { grow, bars } = best;
  if (bars.every(({ start, end }) => Math.abs(end - start) <= sheet.slack)) return undefined;
  const ruler = frame[other(grow)];
  const binned = !!ruler?.scale && isBinned(bars, ruler, grow, plot);
  const { placed, categorical } = place(bars, ruler, binned, grow, plot);
  const traces = tracesOf(placed, binned, grow, plot);
  return { traces, grow, categorical, shapes: bars.map(({ shape }) => shape) };
}

/** Bars may grow from a value other than zero, as speed-ups do from 1. */
function isRaisedBase(edge: number, blocks: readonly Shape[], grow: Direction, { frame, sheet }: Plot): boolean {
  const starts = ({ box }: Shape): boolean => [low, high].some((end) => Math.abs(end(box, grow) - edge) <= sheet.slack);
  return (
    blocks.length > 2 &&
    share(blocks, starts) > 0.8 &&
    !!tickNear(frame[grow], edge, 0.01) &&
    spans(frame.box, grow, edge, -sheet.em)
  );
}

/** A histogram's bars of one colour touch each other along a numeric axis. */
function isBinned(bars: readonly Bar[], ruler: Ruler, grow: Direction, { sheet }: Plot): boolean {
  const style =
    maxBy(
      groupBy(bars, ({ shape }) => paintKey(shape)),
      (same) => same.length,
    ) ?? [];
  const touching = share(
    pairs(style),
    ([a, b]) => Math.abs(gap(a.shape.box, b.shape.box, other(grow))) <= 2 * sheet.slack,
  );
  const oneATick = style.length === ruler.ticks.length && style.every((bar) => tickNear(ruler, bar.place, 0.05));
  return style.length >= FEWEST_BINS && touching > 0.6 && !oneATick;
}

function place(
  bars: readonly Bar[],
  ruler: Ruler | undefined,
  binned: boolean,
  grow: Direction,
  plot: Plot,
): { placed: Placed[]; categorical: boolean } {
  const { sheet } = plot;
  const groups = binned ? cluster(bars, (bar) => bar.place, sheet.slack) : groupsOf(bars, grow, plot);
  const middleOf = (group: readonly Bar[]): number => ((group[0]?.place ?? 0) + (group.at(-1)?.place ?? 0)) / 2;
  const scale = ruler?.scale;
  const labelled = groups.every((group) => tickNear(ruler, middleOf(group), 0.3));
  const ticks = distinct(groups.map((group) => tickNear(ruler, middleOf(group), 0.3)));
  if (scale && (binned || !labelled || ticks.length < groups.length / 2)) {
    const placed = groups.flatMap((group, slot) =>
      group.map((bar) => ({ ...bar, slot, x: coordinate(scale, sheet, middleOf(group)) })),
    );
    return { placed, categorical: false };
  }
  const styles = distinct(bars.map(({ shape }) => paintKey(shape))).length;
  const skipsLabels = styles === 1 && !sheet.exact && groups.length > (ruler?.ticks.length ?? 0);
  const placed = groups.flatMap((group, index) =>
    group.map((bar) => {
      const tick =
        ruler?.ticks.length === groups.length
          ? ruler.ticks[index]
          : tickNear(ruler, bar.place, skipsLabels ? 0.2 : 0.55);
      return { ...bar, x: tick?.label ?? '', slot: tick?.position ?? -1 - index };
    }),
  );
  return { placed, categorical: true };
}

/** Bars that stand together form a group, until a style comes round again. */
function groupsOf(bars: readonly Bar[], grow: Direction, { sheet }: Plot): Bar[][] {
  const columns = cluster(bars, (bar) => bar.place, sheet.slack);
  const space = ([a, b]: [Bar[], Bar[]]): number =>
    a[0] && b[0] ? gap(a[0].shape.box, b[0].shape.box, other(grow)) : 0;
  const spaces = pairs(columns).map(space);
  const tightest = spaces.reduce((least, next) => Math.min(least, next), Infinity);
  const width = median(bars.map(({ shape }) => length(shape.box, other(grow))));
  const uneven = spread(spaces) > 0.15 * width + sheet.slack;
  const groups: Bar[][] = [];
  columns.forEach((column, index) => {
    const group = groups.at(-1);
    const close = uneven && (spaces[index - 1] ?? Infinity) <= tightest + 0.15 * width + sheet.slack;
    const repeats = group?.some((bar) => column.some(({ shape }) => paintKey(shape) === paintKey(bar.shape)));
    if (group && close && !repeats) group.push(...column);
    else groups.push([...column]);
  });
  return groups;
}

function tracesOf(bars: readonly Placed[], binned: boolean, grow: Direction, plot: Plot): Trace[] {
  const sets = sortBy(
    groupBy(bars, ({ shape }) => paintKey(shape)).flatMap(byPlaceInGroup),
    (set) => set[0]?.shape.order ?? 0,
  );
  const names = legendNames(
    sets.map((set) => ({ patch: set[0]?.shape })),
    plot.legend,
    plot.frame.box,
    plot.sheet,
  );
  const trace = (set: readonly Placed[], name: string | null): Trace => {
    // A bar that runs out of the plot does not show its value.
    const shown = set.filter(({ end }) => spans(plot.reach, grow, end, 2 * plot.sheet.slack));
    const colours = shown.map(({ shape }) => inkOf(shape));
    return {
      name,
      kind: binned ? 'histogram' : 'bar',
      order: set[0]?.shape.order ?? 0,
      partial: shown.length < set.length || undefined,
      marks: shown.map(({ x, start, end, stacked, shape }): TraceMark => ({
        x,
        at: end,
        from: stacked ? start : undefined,
        box: shape.box,
      })),
      ...(distinct(colours).length > 1 ? { pointColours: colours } : { colour: colours[0] }),
    };
  };
  const nameOf = new Map(sets.flatMap((set, index) => set.map((bar) => [bar, names[index] ?? null] as const)));
  const side = distinct(bars.map((bar) => Math.round(bar.place))).length === bars.length;
  if (
    side &&
    sets.length > 1 &&
    sets.every((set) => set.length === 1) &&
    distinct(bars.map(({ x }) => x)).length === 1
  ) {
    // One bar of each colour, and no category: the legend names the bars themselves.
    if (!names.includes(null) && bars[0]?.x === '')
      return [
        trace(
          bars.map((bar) => ({ ...bar, x: nameOf.get(bar) ?? '' })),
          null,
        ),
      ];
  }
  const oneEach = distinct(bars.map(({ slot }) => slot)).length === bars.length;
  if (sets.length > 1 && oneEach && bars.every((bar) => [null, bar.x].includes(nameOf.get(bar) ?? null)))
    return [trace(bars, null)];
  return sets.map((set, index) => trace(set, names[index] ?? null));
}

/** Bars that differ only in their hatching look alike here, so their place in each group tells them apart. */
function byPlaceInGroup(style: readonly Placed[]): Placed[][] {
  const ranked = groupBy(style, ({ slot }) => slot).flatMap((group) => group.map((bar, rank) => ({ bar, rank })));
  return groupBy(ranked, ({ rank }) => rank).map((same) => same.map(({ bar }) => bar));
}
