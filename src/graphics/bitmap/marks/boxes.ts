import { contains } from '../../geometry';
import type { Box, Mark, Point } from '../../types';
import { grow, heightOf, median, transpose, widthOf } from '../patches';
import { difference, meanColour, type Rgb } from '../rgb';
import { findBodies, type Shade, shadeOf } from './bodies';
import { polyline, rectangle } from './shapes';
import type { Sheet } from './sheet';

/** One box of a box plot, as if it stood upright. */
interface WhiskerBox {
  readonly body: Box;
  readonly middle: number;
  readonly top: number;
  readonly bottom: number;
}

const FAINTEST_LINE = 45;
/** The gap between the dashes of a whisker. */
const DASH_GAP = 7;
/** A shorter stroke under a bar is a tick mark. */
const LONGEST_TICK = 13;
const LARGEST_MARKER = 18;
/** A share of the picture. */
const WIDEST_BOX = 0.4;
const OUTLINE: Rgb = [0, 0, 0];

/**
 * Takes the boxes of a box plot off the sheet. They are measured on the pixels, since stippling, dashes, grid lines
 * and the points drawn over them break their lines into scraps.
 */
export function takeBoxes(sheet: Sheet, words: readonly Box[], snap: (colour: Rgb) => Rgb): Mark[] {
  const { unit, rgb } = sheet.layers;
  for (const level of [false, true]) {
    const shade = shadeOf(sheet, level);
    const turned = (box: Box): Box => (level ? transpose(box) : box);
    const bodies = findBodies(shade, unit).filter(
      (body) =>
        widthOf(body) < WIDEST_BOX * shade.width && !words.some((word) => contains(grow(word, 2), turned(body))),
    );
    const boxes = bodies.flatMap((body) => whiskerBox(body, shade, unit) ?? []);
    const alike = bodies.filter((body) => boxes.some((box) => Math.abs(widthOf(box.body) - widthOf(body)) <= 2 * unit));
    // A few bars among many can look like boxes, and so can square markers, which are all of one height.
    const heights = boxes.map(({ body }) => heightOf(body));
    if (
      boxes.length < Math.max(2, alike.length / 2) ||
      (Math.max(...heights) < LARGEST_MARKER * unit && Math.max(...heights) - Math.min(...heights) < 3 * unit)
    )
      continue;
    const line = (...ends: Point[]): Mark =>
      polyline(
        ends.map(([x, y]) => (level ? [y, x] : [x, y])),
        { stroke: OUTLINE },
      );
    return boxes.flatMap(({ body, middle, top, bottom }) => {
      const x = (body.left + body.right) / 2;
      const inside = sheet.pixelsIn(turned(grow(body, -Math.min(3 * unit, heightOf(body) / 3))));
      const usual = meanColour(rgb, inside);
      const fill = meanColour(
        rgb,
        inside.filter((pixel) => difference(meanColour(rgb, [pixel]), usual) < 60),
      );
      sheet.rubOutBox(turned(grow({ ...body, top, bottom }, 2.5 * unit)));
      return [
        rectangle(turned(body), { fill: snap(fill), stroke: OUTLINE }),
        line([body.left, middle], [body.right, middle]),
        line([x, top], [x, body.top]),
        line([x, body.bottom], [x, bottom]),
      ];
    });
  }
  return [];
}

function whiskerBox(body: Box, shade: Shade, unit: number): WhiskerBox | undefined {
  const [top, bottom] = [whiskerEnd(body, -1, shade, unit), whiskerEnd(body, 1, shade, unit)];
  const reaches = [body.top - top, bottom - body.bottom];
  const standsOnAxis = [body.top, body.bottom].some(
    (edge, index) => (reaches[index] ?? 0) < LONGEST_TICK * unit && runsOn(body, Math.floor(edge), shade, unit) > 0.9,
  );
  const middle = Math.max(...reaches) > 3 * unit && !standsOnAxis ? medianOf(body, shade, unit) : undefined;
  return middle === undefined ? undefined : { body, middle, top, bottom };
}

/** How much of a row is inked just outside a box, as an axis or a grid line is. */
function runsOn({ left, right }: Box, y: number, { ink }: Shade, unit: number): number {
  const steps = [3, 4, 5, 6].map((step) => Math.round(step * unit));
  const beside = steps.flatMap((step) => [Math.floor(left) - step, Math.floor(right) + step]);
  return (
    beside.filter((x) => Math.max(ink(x, y), ink(x, y - 1), ink(x, y + 1)) >= FAINTEST_LINE).length / beside.length
  );
}

/** Follows a whisker, solid or dashed, to its cap or its end. */
function whiskerEnd(body: Box, way: 1 | -1, shade: Shade, unit: number): number {
  const { ink } = shade;
  const x = Math.floor((body.left + body.right) / 2);
  const start = way > 0 ? body.bottom : body.top;
  const stem = (y: number): number => Math.max(ink(x - 1, y), ink(x, y), ink(x + 1, y));
  const arm = (y: number, side: number): number => {
    let reach = 1;
    while (reach < widthOf(body) && ink(x + side * reach, y) >= 0.4 * stem(y)) reach++;
    return reach;
  };
  const isCap = (y: number): boolean => {
    const [short = 0, long = 0] = [arm(y, -1), arm(y, 1)].sort((a, b) => a - b);
    return short >= Math.max(3.5 * unit, 0.12 * widthOf(body)) && long <= Math.min(short + 3, 0.6 * widthOf(body) + 2);
  };
  let y = Math.floor(start);
  while (
    Math.abs(y - start) < 3 * unit &&
    Math.min(arm(y, -1), arm(y, 1)) > 0.4 * widthOf(body) &&
    stem(y) >= FAINTEST_LINE
  )
    y += way;
  let [end, strongest] = [start, 0];
  for (; Math.abs(y + 0.5 - end) <= DASH_GAP * unit; y += way) {
    if (stem(y) < Math.max(FAINTEST_LINE, 0.5 * strongest)) continue;
    if (isCap(y)) return y + 0.5 + (isCap(y + way) && stem(y + way) >= 0.5 * stem(y) ? way / 2 : 0);
    // A grid line beyond the end is no part of it.
    if (Math.abs(y + 0.5 - end) > 2 * unit && Math.min(arm(y, -1), arm(y, 1)) >= widthOf(body)) continue;
    [end, strongest] = [y + 0.5, Math.max(strongest, stem(y))];
  }
  return end;
}

/** The row that stands out most from the box's fill all the way across. One at an edge only thickens the outline. */
function medianOf(body: Box, shade: Shade, unit: number): number | undefined {
  const [left, first] = [Math.ceil(body.left + 2 * unit), Math.floor(body.top)];
  const columns = Array.from(
    { length: Math.max(1, Math.floor(body.right - 2 * unit) - left) },
    (_, index) => left + index,
  );
  const rows = Array.from({ length: Math.ceil(body.bottom) - first }, (_, index) => first + index);
  const fill = median(rows.map((y) => median(columns.map((x) => shade.ink(x, y)))));
  const contrasts = rows.map(
    (y) => columns.map((x) => Math.abs(shade.ink(x, y) - fill)).sort((a, b) => a - b)[columns.length >> 3] ?? 0,
  );
  const strokes: { from: number; to: number; mass: number; moment: number }[] = [];
  contrasts.forEach((contrast, index) => {
    if (contrast < FAINTEST_LINE) return;
    if (strokes.at(-1)?.to !== index) strokes.push({ from: index, to: index, mass: 0, moment: 0 });
    const stroke = strokes.at(-1);
    if (stroke)
      Object.assign(stroke, {
        to: index + 1,
        mass: stroke.mass + contrast,
        moment: stroke.moment + contrast * (first + index + 0.5),
      });
  });
  const isEdge = ({ from, to }: (typeof strokes)[number]): boolean => from <= 1 || to >= rows.length - 1;
  const worth = ({ mass, moment }: (typeof strokes)[number]): number =>
    runsOn(body, Math.floor(moment / mass), shade, unit) > 0.7 ? mass / 3 : mass;
  const [inner] = strokes.filter((stroke) => !isEdge(stroke)).sort((a, b) => worth(b) - worth(a));
  const [thick, thin] = strokes.filter(isEdge).sort((a, b) => b.mass - a.mass);
  const stroke = inner ?? (thick && thin && thick.mass > 1.6 * thin.mass ? thick : undefined);
  return stroke && stroke.moment / stroke.mass;
}
