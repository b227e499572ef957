import type { Box, SceneText } from '../../graphics/types';
import { distinct, extent, groupBy, maxBy, median, sortBy } from '../lists';
import { high, low, middle, spans, type Direction } from './geometry';
import { fitScale, positionOf, steps, valueAt, type Fit, type Sample, type Scale } from './scale';
import type { Sheet } from './sheet';
import { continues, directionOf, labelRuns, withNextLines, type Side } from './tick-labels';
import { anchorSets, hasLogTicks, placings } from './tick-marks';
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
    if ((days && fit.scale.kind === 'log') || (!anchored && fit.samples.length < 3)) continue;
    if (!sheet.exact && !days && !isRegular(fit, anchored)) continue;
    if (sheet.exact && breaksAtEnd(fit, samples, size)) continue;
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

/**
 * A label that disagrees at either end shows a broken axis, or one that changes its scale, and no value is then safe.
 * One that has only lost its sign or its point was misread.
 */
function breaksAtEnd({ scale }: Fit, samples: readonly Sample[], size: number): boolean {
  const digits = (value: number): string => String(Math.abs(Number(value.toPrecision(2)))).replace(/^0\.0*|\./, '');
  return [...samples.slice(0, 1), ...samples.slice(-1)].some(({ position, value }) => {
    const agrees = Math.abs(positionOf(scale, value) - position) <= size;
    return !agrees && (scale.kind === 'log' || digits(value) !== digits(valueAt(scale, position)));
  });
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
