import type { Box, SceneText } from '../../graphics/types';
import { cluster, distinct, extent, groupBy, maxBy, mean, median, minBy, sortBy, spread } from '../lists';
import { gap, high, length, low, middle, other, spans, type Direction } from './geometry';
import { fitScale, positionOf, steps, type Fit, type Scale } from './scale';
import type { Sheet } from './sheet';
import { clearance, continues, directionOf, isSlanted, labelRuns, withNextLines, type Side } from './tick-labels';
import { multiplierOf, tickDays, tickValue } from './tick-value';

export interface Tick {
  readonly label: string;
  readonly position: number;
}

/** The tick labels along one side of a frame, and the scale that they fit. */
export interface Ruler {
  readonly ticks: readonly Tick[];
  readonly scale: Scale | null;
  readonly unit: string;
  /** True when the ticks stand at tick marks or grid lines, not merely at their labels. */
  readonly anchored: boolean;
  /** The labels, with any multiplier. */
  readonly texts: readonly SceneText[];
}

interface Placing {
  /** One a label; undefined where it has no mark. */
  readonly positions: readonly (number | undefined)[];
  readonly anchored: boolean;
}

/** The share of labels that must lie on a scale. OCR misreads some; an exact scene may hold a stray text. */
const AGREEMENT = { exact: 0.8, measured: 0.6 };

export function readRuler(sheet: Sheet, texts: readonly SceneText[], frame: Box, side: Side): Ruler | undefined {
  const runs = labelRuns(texts, frame, side);
  if (runs.length === 0) return undefined;
  const anchors = anchorSets(sheet, frame, side);
  const scaled = runs.map((run) => scaledRuler(sheet, run, anchors, side)).filter((ruler) => !!ruler);
  const nearest = runs.find((run) => run.length > 1) ?? runs[0] ?? [];
  const most = Math.max(...scaled.map(({ ticks }) => ticks.length));
  const best = maxBy(scaled, ({ ticks, anchored }) => Number(ticks.length >= Math.min(3, most)) * 2 + Number(anchored));
  if (best && best.ticks.length * 2 > nearest.length)
    return withMultiplier(settled(best, sheet, frame, side), texts, frame, side);
  return namedRuler(nearest, texts, anchors, side);
}

/** The positions of tick marks and of grid lines, a set for each style, so that minor ticks stay apart from major. */
function anchorSets(sheet: Sheet, frame: Box, side: Side): number[][] {
  const direction = directionOf(side);
  const across = other(direction);
  const rules = sheet.rulesAt[direction].near(middle(frame, direction), length(frame, direction) / 2 + sheet.em / 4);
  const anchors = rules.filter(({ box }) => {
    const long = length(box, across);
    if (long > 1.5 * sheet.em) return -gap(box, frame, across) > 0.7 * length(frame, across);
    const outside = clearance(box, frame, side);
    return outside < 1.5 * sheet.em && outside > -long - sheet.em / 4;
  });
  const styles = groupBy(anchors, ({ stroke }) => `${stroke.colour} ${stroke.width.toFixed(2)}`);
  const sets = styles.flatMap((style) => cluster(style, ({ box }) => length(box, across), sheet.slack));
  return [...sortBy(sets, (set) => set.length), anchors].map((set) => set.map(({ box }) => middle(box, direction)));
}

/** A slanted label points at its tick with its middle or with its upper end. */
function labelPositions(run: readonly SceneText[], direction: Direction): number[][] {
  const middles = run.map(({ box }) => middle(box, direction));
  if (direction === 'y' || !run.some(isSlanted)) return [middles];
  const ends = run.map(({ box, angle, size }) => {
    const inset = (size * Math.abs(Math.sin((angle * Math.PI) / 180))) / 2;
    return Math.tan((angle * Math.PI) / 180) > 0 ? box.right - inset : box.left + inset;
  });
  const unevenness = (positions: number[]): number => Math.round((spread(steps(positions)) * 4) / (run[0]?.size ?? 1));
  return sortBy([ends, middles], unevenness);
}

/** The ways to place a run of labels on the axis, the likeliest first. */
function placings(run: readonly SceneText[], anchors: readonly number[][], side: Side): Placing[] {
  const guesses = labelPositions(run, directionOf(side));
  const size = median(run.map((text) => text.size));
  const snapped = guesses.flatMap((guess) => {
    const reach = Math.min(size * (run.some(isSlanted) ? 1.2 : 0.6), 0.4 * (median(steps(guess)) || Infinity));
    return anchors.map((set) => {
      const positions = guess.map((at) => {
        const anchor = minBy(set, (position) => Math.abs(position - at));
        return anchor !== undefined && Math.abs(anchor - at) <= reach ? anchor : undefined;
      });
      const misses = positions.flatMap((position, index) =>
        position === undefined ? [] : Math.abs(position - (guess[index] ?? 0)),
      );
      return { positions, anchored: true, found: misses.length, miss: Math.round((mean(misses) / size) * 2) };
    });
  });
  const enough = snapped.filter(({ found }) => found >= Math.min(2, run.length) && found >= 0.6 * run.length);
  enough.sort((a, b) => b.found - a.found || a.miss - b.miss);
  return [...enough, ...guesses.map((positions) => ({ positions, anchored: false }))];
}

function scaledRuler(
  sheet: Sheet,
  run: readonly SceneText[],
  anchors: readonly number[][],
  side: Side,
): Ruler | undefined {
  const ways = placings(run, anchors, side);
  const logTicks = hasLogTicks(ways[0]?.positions ?? [], anchors.at(-1) ?? [], sheet);
  // Over the ticks of a log axis, `102` is a power whose exponent was not seen to be raised.
  const flattened =
    logTicks && run.every(({ text }) => /^10-?\d\d?$/.test(text)) && run.some(({ text }) => !/^100+$/.test(text));
  const read = run.map(({ text }) => tickValue(flattened ? `10^{${text.slice(2)}}` : text));
  const days = read.every(Boolean) ? undefined : tickDays(run.map(({ text }) => text));
  const units = distinct(read.flatMap((tick) => (tick?.unit ? tick.unit : [])));
  if (!days && units.length > 1 && sheet.exact) return undefined;
  const values = days ?? read.map((tick) => tick?.value);
  const size = median(run.map((text) => text.size));
  for (const { positions, anchored } of ways) {
    const samples = run.flatMap((text, index) => {
      const [position, value] = [positions[index], values[index]];
      return position === undefined || value === undefined ? [] : { text, position, value };
    });
    const tolerance = anchored ? Math.max(sheet.slack, 0.08 * size) : 0.3 * size;
    const fit = fitScale(samples, tolerance, logTicks || run.every(({ text }) => /^\d+\^/.test(text)));
    const stated = sheet.exact ? run.filter((text, index) => !multiplierOf(text.text) || positions[index]) : samples;
    const needed = AGREEMENT[sheet.exact ? 'exact' : 'measured'] * (anchored ? samples.length : stated.length);
    if (!fit || fit.samples.length < Math.max(needed, Math.min(3, samples.length), run.length / 2)) continue;
    if ((days && fit.scale.kind === 'log') || (!anchored && fit.samples.length < 3 && run.length > 2)) continue;
    if (!sheet.exact && !days && !isRegular(fit, anchored)) continue;
    const scale: Scale = days ? { ...fit.scale, kind: 'date' } : fit.scale;
    const { ticks, texts } = ticksOn({ ...fit, scale }, run, values, directionOf(side));
    const unit = days
      ? ''
      : (maxBy(
          groupBy(read, (tick) => tick?.unit),
          (group) => group.length,
        )?.[0]?.unit ?? '');
    return { ticks, scale, unit, anchored, texts: sheet.exact ? texts : run };
  }
  return undefined;
}

/** Numbers read by OCR can fit a scale by chance. True ticks go in equal steps, and two alone cannot outvote a misreading. */
function isRegular({ scale, samples }: Fit, anchored: boolean): boolean {
  const values = samples.map(({ value }) => value);
  if (samples.length < 3)
    return anchored && scale.kind === 'linear' && values.some((value) => value === 0 || value > 1900);
  if (scale.kind === 'log')
    return (
      values.every((value) => /^(\d|1\.5|2\.5)e/.test(value.toExponential())) ||
      values.every((value) => Number.isInteger(Math.log2(value)))
    );
  const gaps = steps(values)
    .map(Math.abs)
    .filter((step) => step > 0);
  const least = Math.min(...gaps);
  const even = gaps.filter((step) => Math.abs(step / least - Math.round(step / least)) < 0.02 && step < 3.5 * least);
  return (
    samples.length > 4 ||
    even.length === samples.length - 1 ||
    values.every((value) => value > 1900 && Number.isInteger(value))
  );
}

/** Whether the minor ticks between two labels crowd towards one of them. */
function hasLogTicks(positions: readonly (number | undefined)[], marks: readonly number[], sheet: Sheet): boolean {
  const [from, to] = positions.filter((position) => position !== undefined);
  if (from === undefined || to === undefined) return false;
  const between = cluster(
    marks.filter((mark) => mark > from - sheet.slack && mark < to + sheet.slack),
    (mark) => mark,
    sheet.slack,
  );
  const gaps = steps(between.map(mean));
  const [narrowest, widest] = extent(gaps);
  return gaps.length >= 8 && widest > 3 * narrowest;
}

/** The labels that agree with a fit, with those that had no mark to stand at. */
function ticksOn(
  fit: Fit,
  run: readonly SceneText[],
  values: readonly (number | undefined)[],
  direction: Direction,
): Pick<Ruler, 'ticks' | 'texts'> {
  const placed = run.map((text, index) => ({ text, position: positionOf(fit.scale, values[index] ?? NaN) }));
  const on = placed.filter(({ text, position }) => spans(text.box, direction, position, text.size));
  return { ticks: on.map(({ text, position }) => ({ label: text.text, position })), texts: on.map(({ text }) => text) };
}

function namedRuler(run: readonly SceneText[], texts: readonly SceneText[], anchors: number[][], side: Side): Ruler {
  const direction = directionOf(side);
  const [first] = placings(run, anchors, side);
  // Close lines in a column are separate labels when each has its own tick mark.
  const single =
    direction === 'y' && (run.length > 8 || (first?.anchored === true && !first.positions.includes(undefined)));
  const rest = direction === 'y' ? run : texts.filter((text) => !run.includes(text));
  const heads = run.filter((text) => single || direction === 'x' || !run.some((above) => continues(above, text)));
  const blocks = heads.map((head) => withNextLines(head, single ? [] : rest));
  const labels = blocks.map(({ label }) => label);
  const ways = placings(labels, anchors, side);
  const loose = ways.find(({ anchored }) => !anchored);
  const ticks = labels.map(({ text }, index) => ({
    label: text,
    position: ways[0]?.positions[index] ?? loose?.positions[index] ?? 0,
  }));
  const sorted = sortBy(ticks, ({ position }) => position);
  return {
    ticks: sorted,
    scale: null,
    unit: '',
    anchored: ways[0]?.anchored ?? false,
    texts: blocks.flatMap(({ parts }) => parts),
  };
}

/** Labels without marks sit slightly off their ticks. One that all but meets the frame's edge shows by how much. */
function settled(ruler: Ruler, sheet: Sheet, frame: Box, side: Side): Ruler {
  const { scale, ticks } = ruler;
  if (ruler.anchored || !scale || !sheet.exact) return ruler;
  const edges = [low, high].map((edge) => edge(frame, directionOf(side)));
  const shift =
    edges
      .flatMap((edge) => ticks.map(({ position }) => edge - position))
      .find((off) => Math.abs(off) < 0.25 * sheet.em) ?? 0;
  return {
    ...ruler,
    scale: { ...scale, intercept: scale.intercept - scale.slope * shift },
    ticks: ticks.map((tick) => ({ ...tick, position: tick.position + shift })),
  };
}

/** A multiplier stands over the top of a y axis, or by the right end of an x axis. */
function withMultiplier(ruler: Ruler, texts: readonly SceneText[], frame: Box, side: Side): Ruler {
  const { scale } = ruler;
  if (scale?.kind !== 'linear') return ruler;
  const [, labelsEnd] = extent(ruler.texts.map(({ box }) => high(box, 'y')));
  const note = texts.find(({ text, box, size }) => {
    if (!multiplierOf(text) || ruler.texts.some((label) => label.box === box)) return false;
    if (directionOf(side) === 'x') {
      return (
        spans(box, 'x', frame.right, 2 * size) &&
        (box.top > labelsEnd - size / 2 || (!tickValue(text) && middle(box, 'y') > frame.bottom - size)) &&
        box.top < labelsEnd + 1.5 * size
      );
    }
    const over = middle(box, 'y') < frame.top && frame.top - box.bottom < 1.5 * size;
    const own = side === 'right' || box.right > frame.left || !tickValue(text);
    return over && own && spans(box, 'x', side === 'left' ? low(frame, 'x') : high(frame, 'x'), 1.5 * size);
  });
  const multiplier = note && multiplierOf(note.text);
  if (!note || !multiplier) return ruler;
  const { factor, offset } = multiplier;
  const multiplied = { ...scale, slope: scale.slope * factor, intercept: scale.intercept * factor + offset };
  return { ...ruler, scale: multiplied, texts: [...ruler.texts, note] };
}
