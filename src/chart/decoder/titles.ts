import type { Box, SceneText } from '../../graphics/types';
import { distinct, minBy } from '../lists';
import type { Frame } from './frames';
import { centre, gap, holds, length, middle, other, sameSpan, spans, union, type Direction } from './geometry';
import type { Ruler } from './ruler';
import { isLevel, isUpright, type Sheet } from './sheet';
import { clearance, continues, directionOf, withNextLines, type Side } from './tick-labels';
import { tickValue } from './tick-value';

/** A label of one or more lines. */
export interface Title {
  readonly label: SceneText;
  readonly parts: readonly SceneText[];
}

export interface Titles {
  readonly panel?: Title;
  readonly x?: Title;
  readonly y?: Title;
  /** The second axis's title, or the heading of a row of facets. */
  readonly right?: Title;
}

/** How far a title may stand from its tick labels or its frame, in text heights. */
const TITLE_REACH = 3.5;
const SUBCAPTION = /^\(?[a-z]\)/i;

/** The titles of each frame. `texts` are those that are no tick labels or legend entries. */
export function findTitles(frames: readonly Frame[], texts: readonly SceneText[], sheet: Sheet): Titles[] {
  const words = texts.filter((text) => !frames.some(({ box, drawn }) => drawn && holds(box, centre(text.box))));
  const whole = union(frames.map(({ box }) => box));
  const axisTitle = (frame: Frame, side: Side, ruler: Ruler | undefined): Title | undefined =>
    titleBeside(
      frame.box,
      side,
      ruler,
      words.filter(({ text }) => !tickValue(text) && !SUBCAPTION.test(text)),
      frames,
      whole,
    );
  const own = frames.map((frame) => ({
    x: axisTitle(frame, 'bottom', frame.x),
    y: axisTitle(frame, 'left', frame.y),
    right: axisTitle(frame, 'right', frame.secondY),
  }));
  const top = (frame: Frame): Title | undefined =>
    titleBeside(frame.box, 'top', frame.secondX, words, frames, frame.box);
  // Between two rows of panels, a text belongs to the nearer.
  const headings = frames.map((frame) => {
    const title = top(frame);
    const above = frames.find((_, index) => title && own[index]?.x?.parts[0] === title.parts[0]);
    if (!title || !above) return title;
    const labelled = union([
      above.box,
      ...(above.x?.texts ?? []).map(({ box }) => box).filter((box) => box.top < frame.box.top),
    ]);
    return clearance(title.label.box, frame.box, 'top') < clearance(title.label.box, labelled, 'bottom')
      ? title
      : undefined;
  });
  const isHeading = (title: Title | undefined): boolean =>
    headings.some((heading) => heading && heading.parts[0] === title?.parts[0]);
  const axes = own.map((titles) => ({ ...titles, x: isHeading(titles.x) ? undefined : titles.x }));
  return frames.map((frame, index) => {
    const shared = (direction: Direction): Title | undefined =>
      axes[index]?.[direction] ??
      sharedTitle(
        frame,
        direction,
        frames,
        axes.map((titles) => titles[direction]),
        sheet,
      );
    const heading = frame.secondX ? undefined : headings[index];
    const panel = heading ?? (frames.length > 1 ? titleWithin(frame, texts) : undefined);
    return { panel, x: shared('x'), y: shared('y'), right: axes[index]?.right };
  });
}

/** Another panel's axis title holds for this one if it is centred on them all, or if their axes are the same. */
function sharedTitle(
  frame: Frame,
  direction: Direction,
  frames: readonly Frame[],
  titles: readonly (Title | undefined)[],
  sheet: Sheet,
): Title | undefined {
  const whole = union(frames.map(({ box }) => box));
  const only = distinct(titles.flatMap((title) => title?.label.text ?? [])).length === 1;
  const ticksOf = (of: Frame): string => of[direction]?.ticks.map(({ label }) => label).join() ?? '';
  return titles.find((title, index) => {
    const from = frames[index];
    if (!title || !from) return false;
    const central = isCentred(title.label.box, whole, direction);
    if (only && (central || ticksOf(from) === ticksOf(frame))) return true;
    const lent = from[direction] === frame[direction] && sameSpan(from.box, frame.box, direction, sheet.em);
    return lent || (central && !isCentred(title.label.box, from.box, direction));
  });
}

function isCentred(text: Box, box: Box, direction: Direction): boolean {
  return Math.abs(middle(text, direction) - middle(box, direction)) < 0.12 * length(box, direction);
}

function titleBeside(
  box: Box,
  side: Side,
  ruler: Ruler | undefined,
  texts: readonly SceneText[],
  frames: readonly Frame[],
  whole: Box,
): Title | undefined {
  const direction = directionOf(side);
  const between = (text: SceneText): boolean =>
    frames.some((frame) => {
      const ahead = clearance(frame.box, box, side) > 0 && clearance(text.box, frame.box, side) > 0;
      return ahead && gap(frame.box, box, direction) < 0;
    });
  const labels = (ruler?.texts ?? []).filter((text) => clearance(text.box, box, side) > -text.size && !between(text));
  const outer = union([box, ...labels.map((text) => text.box)]);
  const near = texts.filter((text) => {
    const runs =
      direction === 'x'
        ? isLevel(text)
        : isUpright(text) || (isLevel(text) && text.text.length <= 8 && side === 'left');
    const space = clearance(text.box, outer, side);
    const atStart = side === 'top' && !tickValue(text.text) && Math.abs(text.box.left - box.left) < 2 * text.size;
    const atEnd = side === 'bottom' && Math.abs(text.box.right - box.right) < text.size;
    const placed = isCentred(text.box, box, direction) || isCentred(text.box, whole, direction) || atStart || atEnd;
    const facing = spans(box, direction, middle(text.box, direction), length(box, direction) / 2);
    return runs && placed && facing && space > -0.7 * text.size && space < TITLE_REACH * text.size && !between(text);
  });
  const nearest = minBy(
    near,
    (text) =>
      gap(text.box, outer, other(direction)) +
      ((direction === 'y' ? isLevel(text) : tickValue(text.text)) ? 3 * text.size : 0),
  );
  return nearest && wholeLabel(nearest, texts);
}

/** The label of which a text is one line. */
export function wholeLabel(line: SceneText, texts: readonly SceneText[]): Title {
  let first = line;
  for (let above; (above = texts.find((text) => continues(text, first)));) first = above;
  return withNextLines(first, texts);
}

/** The one phrase in the upper part of a panel. */
function titleWithin({ box }: Frame, texts: readonly SceneText[]): Title | undefined {
  const inside = texts.filter((text) => isLevel(text) && holds(box, centre(text.box)) && !tickValue(text.text));
  const [only] = inside;
  return only && inside.length === 1 && only.box.top < box.top + 0.3 * length(box, 'y')
    ? { label: only, parts: [only] }
    : undefined;
}
