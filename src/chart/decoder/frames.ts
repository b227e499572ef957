import type { Box, SceneText } from '../../graphics/types';
import { cluster, distinct, sortBy, sum } from '../lists';
import { drawnFrames, impliedFrames } from './frame-candidates';
import { area, centre, encloses, gap, holds, length, middle, other, sameSpan, spans } from './geometry';
import { colourDistance } from './look';
import { collide, withSharedRulers, withSiblings } from './panel-grid';
import { tickSpacing } from './reading';
import { readRuler, type Ruler } from './ruler';
import { positionOf } from './scale';
import type { Sheet } from './sheet';
import { clearance, directionOf, type Side } from './tick-labels';
import { tickValue } from './tick-value';

/** A plot area with its rulers, which may be a neighbour's. */
export interface Frame {
  readonly box: Box;
  /** False when only its labels tell where it is: data may then lie somewhat outside. */
  readonly drawn: boolean;
  readonly x?: Ruler;
  readonly y?: Ruler;
  readonly secondX?: Ruler;
  readonly secondY?: Ruler;
  /** Smaller plots inside it, whose marks are not its data. */
  readonly insets: readonly Frame[];
}

/** The plot areas of a picture in reading order. */
export function findFrames(sheet: Sheet): Frame[] {
  const boxes = drawnFrames(sheet);
  const labelled = choose(
    boxes.map((box) => frameAt(sheet, sheet.texts, box, true)).filter((frame) => !isFragment(frame, sheet)),
  );
  const taken = new Set(labelled.flatMap(tickTexts));
  const drawn = withSiblings(sheet, labelled, boxes);
  const free = sheet.texts.filter(
    (text) => !taken.has(text) && !drawn.some(({ box }) => holds(box, centre(text.box), 2 * sheet.em)),
  );
  const implied = choose(impliedFrames(sheet, free).map((box) => frameAt(sheet, free, box, false)));
  const found = [...labelled, ...implied.filter(({ box }) => drawn.every((frame) => !collide(frame.box, box)))];
  const outer = found.filter((frame) => !found.some((host) => isInset(frame, host)));
  const all = withSiblings(sheet, outer, boxes);
  // Now that the plots are known, a text inside one cannot be taken for its neighbour's tick label.
  const margins = sheet.texts.filter((text) => !all.some(({ box }) => holds(box, centre(text.box), -text.size / 4)));
  const read = all.map((frame) => ({
    ...frameAt(sheet, margins, frame.box, frame.drawn),
    insets: found.filter((inset) => isInset(inset, frame)),
  }));
  const owners = new Map(read.flatMap((frame) => tickTexts(frame).map((text) => [text, frame] as const)));
  const complete = read.map((frame) => withOuterRulers(sheet, frame, margins, owners));
  const rows = cluster(withSharedRulers(sheet, complete), ({ box }) => box.top, 3 * sheet.em);
  return rows.flatMap((row) => sortBy(row, ({ box }) => box.left));
}

export function tickTexts(frame: Frame): SceneText[] {
  const own = [frame.x, frame.y, frame.secondX, frame.secondY].flatMap((ruler) => ruler?.texts ?? []);
  return [...own, ...frame.insets.flatMap(tickTexts)];
}

function frameAt(sheet: Sheet, texts: readonly SceneText[], box: Box, drawn: boolean): Frame {
  const ruler = (side: Side): Ruler | undefined => {
    const found = readRuler(sheet, texts, box, side);
    // One stray word is a title or a note, unless a tick mark points at it.
    return found && (found.ticks.length > 1 || found.anchored || tickValue(found.ticks[0]?.label ?? ''))
      ? found
      : undefined;
  };
  return {
    box,
    drawn,
    x: ruler('bottom') ?? innerRuler(sheet, box, 'bottom'),
    y: ruler('left') ?? innerRuler(sheet, box, 'left'),
    insets: [],
  };
}

function isConvincing(ruler: Ruler | undefined): boolean {
  return !!ruler?.scale && (ruler.anchored || ruler.ticks.length >= 3);
}

/** How well a frame's labels show it to be a plot; 0 when they do not. */
function merit({ x, y }: Frame): number {
  const marked = [x, y].every(
    (ruler) =>
      ruler?.anchored && distinct(ruler.ticks.map(({ label }) => label)).length > Math.max(1, ruler.ticks.length / 2),
  );
  if (!isConvincing(x) && !isConvincing(y) && !marked) return 0;
  const worth = (ruler: Ruler): number => ruler.ticks.length * (ruler.scale ? 1 : 0.2) * (ruler.anchored ? 1.2 : 1);
  return sum([x, y].map((ruler) => (ruler ? worth(ruler) : 0)));
}

function isInset(frame: Frame, host: Frame): boolean {
  return area(frame.box) < 0.5 * area(host.box) && encloses(host.box, frame.box, length(host.box, 'x') / 20);
}

/** The best frames that compete neither for room nor for labels. */
function choose(candidates: readonly Frame[]): Frame[] {
  const chosen: Frame[] = [];
  const taken = new Set<SceneText>();
  const plausible = candidates.filter((frame) => merit(frame) > 0);
  for (const frame of sortBy(plausible, (candidate) => -merit(candidate))) {
    const numbers = [frame.x, frame.y].flatMap((ruler) => (ruler?.scale ? ruler.texts : []));
    const clash = chosen.some(
      (rival) => collide(rival.box, frame.box) && !isInset(frame, rival) && !isInset(rival, frame),
    );
    if (clash || numbers.filter((text) => taken.has(text)).length > numbers.length / 3) continue;
    if (numbers.length === 0 && chosen.some((rival) => collide(rival.box, frame.box))) continue;
    chosen.push(frame);
    for (const text of tickTexts(frame)) taken.add(text);
  }
  return chosen;
}

/** Reads the right and the top side, from the texts that are no other panel's tick labels. */
function withOuterRulers(
  sheet: Sheet,
  frame: Frame,
  texts: readonly SceneText[],
  owners: ReadonlyMap<SceneText, Frame>,
): Frame {
  const ruler = (side: 'right' | 'top'): Ruler | undefined => {
    const free = texts.filter((text) => {
      const owner = owners.get(text);
      const toOwner = owner && clearance(text.box, owner.box, side === 'right' ? 'left' : 'bottom');
      return toOwner === undefined || (owner !== frame && toOwner >= 2 * clearance(text.box, frame.box, side));
    });
    const found = readRuler(sheet, free, frame.box, side);
    const close = found?.texts.some((text) => clearance(text.box, frame.box, side) < 1.5 * text.size);
    return found && close && found.ticks.length > 1 && (found.anchored || isConvincing(found)) ? found : undefined;
  };
  const [right, top] = [ruler('right'), ruler('top')];
  return { ...frame, ...(frame.x ? { secondX: top } : { x: top }), ...(frame.y ? { secondY: right } : { y: right }) };
}

/** A bar beside an axis has some of its labels, but the scale goes on past it. */
function isFragment(frame: Frame, sheet: Sheet): boolean {
  return (['x', 'y'] as const).some((direction) => {
    const ruler = frame[direction];
    const [scale, label] = [ruler?.scale, ruler?.texts[0]];
    if (!ruler || !scale || !label) return false;
    return sheet.texts.some(({ text, box, size }) => {
      const position = middle(box, direction);
      if (gap(box, label.box, other(direction)) > 0 || spans(frame.box, direction, position, size)) return false;
      const next = spans(frame.box, direction, position, 1.1 * tickSpacing(ruler));
      return next && Math.abs(positionOf(scale, tickValue(text)?.value ?? NaN) - position) < 0.25 * size;
    });
  });
}

/** Axes that cross inside a plot carry their labels there. */
function innerRuler(sheet: Sheet, box: Box, side: 'left' | 'bottom'): Ruler | undefined {
  const [direction, across] = [directionOf(side), other(directionOf(side))];
  const inside = sheet.rulesAt[across].near(middle(box, across), length(box, across) / 2 - sheet.em);
  const lines = inside.filter((rule) => sameSpan(rule.box, box, direction, sheet.em) && rule.stroke.dash.length === 0);
  return sortBy(lines, ({ stroke }) => colourDistance(stroke.colour, '#000000'))
    .slice(0, 2)
    .map((line) => readRuler(sheet, sheet.texts, { ...box, [side]: middle(line.box, across) }, side))
    .find(
      (ruler) => ruler?.scale && ruler.anchored && ruler.texts.every((text) => holds(box, centre(text.box), text.size)),
    );
}
