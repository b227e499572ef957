import { boxAround, centreOf, unionOf } from '../geometry';
import type { Box, Mark, Outline, Scene } from '../types';
import { alongAndUp } from './run';

/** The largest outlined glyph, as a share of the picture's shorter side. */
const LARGEST_GLYPH = 0.12;
/** The widest gap within a label, in heights of its glyphs. */
const WIDEST_GAP = 0.75;
/** A label whose ends line up this nearly with an axis runs along it, whatever its ascenders and scripts. */
const NEARLY_LEVEL_DEGREES = 25;

/** A label whose characters are drawn as filled shapes. */
export interface OutlinedLabel {
  readonly marks: readonly Mark[];
  readonly box: Box;
  readonly angle: number;
}

/** Finds labels among a scene's marks. A writer paints the glyphs of a label one after another. */
export function outlinedLabels({ marks, width, height }: Scene): OutlinedLabel[] {
  const groups: Mark[][] = [[]];
  for (const mark of marks) {
    const group = groups.at(-1) ?? [];
    const isInk =
      mark.fill?.opacity === 1 && !mark.stroke && thicknessOf(mark.box) < LARGEST_GLYPH * Math.min(width, height);
    if (isInk && continues(group, mark)) group.push(mark);
    else if (isInk && isSignOf(group, mark)) group.unshift(mark);
    else groups.push(isInk ? [mark] : []);
  }
  return groups
    .filter((group) => group.some(isLetterLike))
    .map((group) => ({ marks: group, box: unionOf(group.map(({ box }) => box)), angle: directionOf(group) }));
}

function thicknessOf({ left, top, right, bottom }: Box): number {
  return Math.min(right - left, bottom - top);
}

/** Of a glyph the longer side is about its height; of a whole word drawn as one shape, the shorter. */
function heightOf(mark: Mark): number {
  const { left, top, right, bottom } = mark.box;
  return glyphsWithin(mark).length > 0 ? thicknessOf(mark.box) : Math.max(right - left, bottom - top);
}

function continues(group: readonly Mark[], mark: Mark): boolean {
  const { box, fill } = mark;
  const last = group.at(-1);
  if (!last || last.fill?.colour !== fill?.colour) return false;
  const height = Math.max(...[...group.slice(-4), mark].map(heightOf));
  const across = Math.max(box.left - last.box.right, last.box.left - box.right);
  const down = Math.max(box.top - last.box.bottom, last.box.top - box.bottom);
  if (Math.max(across, down) > WIDEST_GAP * height) return false;
  // The next line starts further back than the last glyph.
  const angle = directionOf(group.slice(-3));
  const [along, up] = alongAndUp(centreOf(box), angle);
  const [lastAlong, lastUp] = alongAndUp(centreOf(last.box), angle);
  return group.length < 2
    ? box.left > last.box.left - height
    : along > lastAlong - height && Math.abs(up - lastUp) < height;
}

/** matplotlib paints a minus sign after the digits that it stands before. */
function isSignOf([first]: readonly Mark[], { box }: Mark): boolean {
  if (!first) return false;
  const [height, [, middle]] = [heightOf(first), centreOf(box)];
  const isBar = box.right - box.left > 3 * (box.bottom - box.top);
  return (
    isBar &&
    Math.abs(first.box.left - box.right) < WIDEST_GAP * height &&
    middle > first.box.top &&
    middle < first.box.bottom
  );
}

/** Markers, bars and ticks are convex; nearly every letter is not. */
function isLetterLike({ outlines }: Mark): boolean {
  return outlines.some(turnsBothWays) || outlines.filter(({ curved }) => curved).length > 1;
}

function turnsBothWays({ points }: Outline): boolean {
  const turns = points.map(([x, y], index) => {
    const [before = [x, y], after = [x, y]] = [points.at(index - 1), points[(index + 1) % points.length]];
    const [ax, ay, bx, by] = [x - before[0], y - before[1], after[0] - x, after[1] - y];
    return (ax * by - ay * bx) / (Math.hypot(ax, ay) * Math.hypot(bx, by));
  });
  return turns.some((sine) => sine > 0.2) && turns.some((sine) => sine < -0.2);
}

function directionOf(group: readonly Mark[]): number {
  const shapes = group.length > 1 ? group.map(({ box }) => box) : glyphsWithin(group[0]);
  const [first, last] = [shapes[0], shapes.at(-1)];
  if (!first || !last || first === last) return 0;
  const [[x, y], [toX, toY]] = [centreOf(first), centreOf(last)];
  const degrees = (Math.atan2(y - toY, toX - x) * 180) / Math.PI;
  const square = Math.round(degrees / 90) * 90;
  const isLevel = Math.abs(degrees - square) < NEARLY_LEVEL_DEGREES || shapes.length < 3;
  // Text is never upside down, though a writer may paint its glyphs from the last.
  return isLevel ? square % 180 || 0 : Math.round(degrees / 5) * 5;
}

/** The outlines of a mark that is a whole word, as opposed to one glyph with holes or a dot. */
function glyphsWithin(mark: Mark | undefined): Box[] {
  return mark && mark.outlines.length > 3 ? mark.outlines.map(({ points }) => boxAround(points)) : [];
}
