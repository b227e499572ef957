import type { Point, SceneText } from '../../graphics/types';
import { groupBy, minBy, pairs, sortBy } from '../lists';
import type { Curve } from './curves';
import { centre, distanceToBox } from './geometry';
import { colourDistance, colourOf, isGrey } from './look';
import { COLOUR_TOLERANCE } from './naming';
import { isLevel, type Sheet } from './sheet';
import { tickValue } from './tick-value';

/** More curves or words than this are not labelled one by one. */
const MOST_LABELS = 20;
const PANEL_LETTER = /^\(?\w[).]$/;
const SEGMENT_STEPS = [0.2, 0.4, 0.6, 0.8];

/** Names for curves without a legend: words in their colour, at their right ends, or close along them. */
export function directNames(
  curves: readonly Curve[],
  texts: readonly SceneText[],
  sheet: Sheet,
): (SceneText | undefined)[] {
  const words = texts
    .filter(({ text }) => /\p{L}/u.test(text) && !tickValue(text) && !PANEL_LETTER.test(text))
    .filter(isLevel);
  if (curves.length > MOST_LABELS) return [];
  const alongside =
    curves.length > 1 && words.length <= MOST_LABELS ? words.map((word) => nearestCurve(word, curves)) : [];
  const labels = curves.map((curve) => {
    const beside = words.filter((_, index) => alongside[index] === curve);
    return inColour(curve, words, sheet) ?? atEnd(curve, words) ?? (beside.length === 1 ? beside[0] : undefined);
  });
  const claimedOnce = new Set(
    groupBy(labels, (label) => label).flatMap(([label, second]) => (label && !second ? label : [])),
  );
  // A word by one line among many is more likely a remark.
  return claimedOnce.size > curves.length / 2
    ? labels.map((label) => (label && claimedOnce.has(label) ? label : undefined))
    : [];
}

function inColour({ look }: Curve, words: readonly SceneText[], sheet: Sheet): SceneText | undefined {
  const colour = colourOf(look);
  const tolerance = COLOUR_TOLERANCE[sheet.exact ? 'exact' : 'measured'];
  const alike =
    colour && !isGrey(colour) ? words.filter((word) => colourDistance(word.colour, colour) <= tolerance) : [];
  return alike.length === 1 ? alike[0] : undefined;
}

function atEnd({ look, points }: Curve, words: readonly SceneText[]): SceneText | undefined {
  const end = points.at(-1);
  if (!end || !look.line) return undefined;
  const near = words.filter(({ box, size }) => box.left > end[0] - size && distanceToBox(end, box) < 1.5 * size);
  return minBy(near, ({ box }) => Math.abs(centre(box)[1] - end[1]));
}

/** The curve that a word all but touches, if every other is much further off. */
function nearestCurve({ box, size }: SceneText, curves: readonly Curve[]): Curve | undefined {
  const remoteness = (curve: Curve): number =>
    traced(curve).reduce((least, point) => Math.min(least, distanceToBox(point, box)), Infinity);
  const [first, second] = sortBy(
    curves.map((curve) => ({ curve, off: remoteness(curve) })),
    ({ off }) => off,
  );
  return first && second && first.off < 1.2 * size && second.off > 2 * first.off + 0.3 * size ? first.curve : undefined;
}

/** A sparse line's points with some between them. */
function traced({ look, points }: Curve): readonly Point[] {
  if (!look.line || points.length > 100) return points;
  const between = pairs(points).flatMap(([a, b]) =>
    SEGMENT_STEPS.map((step): Point => [a[0] + step * (b[0] - a[0]), a[1] + step * (b[1] - a[1])]),
  );
  return [...points, ...between];
}
