import type { Colour } from '../../graphics/types';
import { extent } from '../lists';
import { length, spans } from './geometry';
import { colourDistance, isGrey } from './look';
import type { Plot, Trace } from './plot';
import type { Ruler } from './ruler';
import { valueAt } from './scale';
import type { Title, Titles } from './titles';

type Verdict = readonly (boolean | undefined)[];

/** Whether a frame's right side has a scale of its own. */
export function hasSecondScale({ frame: { y, secondY, box } }: Plot): boolean {
  const [left, right] = [y?.scale, secondY?.scale];
  if (!left || !right) return false;
  const range = Math.abs(valueAt(left, box.top) - valueAt(left, box.bottom));
  return [box.top, box.bottom].some(
    (position) => Math.abs(valueAt(left, position) - valueAt(right, position)) > range / 100,
  );
}

/** For each trace, whether it is read on the right axis; undefined where the picture does not tell. */
export function onSecondAxis(traces: readonly Trace[], plot: Plot, titles: Titles): Verdict {
  if (traces.length === 1) return [false];
  const clues = [
    byColour(traces, plot, titles),
    byName(traces, titles),
    ...byPaintingOrder(traces, plot),
    byKind(traces),
  ];
  const splits = (verdict: Verdict): boolean =>
    verdict.includes(true) && verdict.includes(false) && !verdict.includes(undefined);
  return clues.map(completed).find(splits) ?? traces.map(() => undefined);
}

/** Of two traces, one on each axis, knowing one is enough. */
function completed(verdict: Verdict): Verdict {
  const [first, second] = verdict;
  if (verdict.length !== 2 || (first === undefined) === (second === undefined)) return verdict;
  return [first ?? !second, second ?? !first];
}

function sideOf(left: boolean, right: boolean): boolean | undefined {
  return left === right ? undefined : right;
}

function byColour(traces: readonly Trace[], { frame }: Plot, titles: Titles): Verdict {
  const inked = (colour: Colour | undefined, ruler?: Ruler, title?: Title): boolean =>
    [ruler?.texts[0], title?.label].some(
      (text) => text && colour && !isGrey(text.colour) && colourDistance(text.colour, colour) < 40,
    );
  return traces.map(({ colour }) =>
    sideOf(inked(colour, frame.y, titles.y), inked(colour, frame.secondY, titles.right)),
  );
}

function byName(traces: readonly Trace[], titles: Titles): Verdict {
  const words = (text: string): string[] => text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  return traces.map(({ name }) => {
    const shared = (side: string): number => words(name ?? '').filter((word) => words(side).includes(word)).length;
    const [left, right] = [
      shared(`left ${titles.y?.label.text ?? ''}`),
      shared(`right ${titles.right?.label.text ?? ''}`),
    ];
    return sideOf(left > right, right > left);
  });
}

/** A second axis is a second plot laid over the first, so its ticks, or the first's outline, part the two in painting order. */
function byPaintingOrder(traces: readonly Trace[], { frame, sheet }: Plot): Verdict[] {
  if (!sheet.exact) return [];
  const { box } = frame;
  const ticks = (frame.secondY?.ticks ?? [])
    .map(({ position }) => sheet.rulesAt.y.near(position, sheet.slack))
    .map((rules) =>
      rules.filter((rule) => spans(rule.box, 'x', box.right, sheet.slack) && length(rule.box, 'x') < 1.5 * sheet.em),
    );
  const [, lastTick] = extent(ticks.flat().map(({ shape }) => shape.order));
  const spines = sheet.rulesAt.x
    .near(box.left, sheet.slack)
    .filter((rule) => length(rule.box, 'y') > 0.9 * length(box, 'y') && rule.shape.order < lastTick);
  const [, firstOutline] = extent(
    spines.filter((rule) => spans(box, 'y', rule.box.top, sheet.slack)).map(({ shape }) => shape.order),
  );
  return [lastTick, firstOutline].map((divider) => traces.map(({ order }) => order > divider));
}

/** By convention, bars are read on the left and a line over them on the right. */
function byKind(traces: readonly Trace[]): Verdict {
  const lines = traces.filter(({ kind }) => kind === 'line');
  return traces.map(({ kind }) => (lines.length === 1 ? kind === 'line' : undefined));
}
