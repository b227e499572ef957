import { areaOf, overlaps } from '../geometry';
import type { Box, Pixels } from '../types';
import type { Field, Layers } from './layers';
import { connectedPatches, heightOf, type Patch, patchOf, shorterSide, transpose, widthOf } from './patches';
import { difference, differenceAt, type Rgb } from './rgb';
import { rhythmicStretches } from './rhythm';

const SAME_FILL = 16;
const FAINTEST_HATCH = 35;
/** The widths of stroke to close over, in pixels of a chart of 800: lines, then dots and stars. */
const GAPS = [4, 11, 20];
/** A wider gap may also join neighbouring bars, so it must explain this much more. */
const WIDER_GAIN = 1.3;
const WIDEST_STROKE = 5;
const MOST_FILLS = 6;
/** A share of the picture's area. */
const RAREST_FILL = 0.002;
/** A share of its shorter side. A wider rectangle is a panel, or a whole row of like bars. */
const WIDEST_BAR = 0.4;
const LEAST_CLOSED = 0.9;
const LEAST_FLUSH = 0.6;
/** The share of a bar that its pattern is seen to cover. Lines of pixels between dots show none. */
const LEAST_PATTERNED = 0.1;
/** A bold word closes into a rectangle too, and its stems may happen to recur. */
const TALLEST_WORD = 24;
const LEAST_PATTERNED_IF_THIN = 0.5;

interface Fill {
  readonly colour: Rgb;
  readonly areas: Field[];
}

/** The picture with its coloured bars painted plain where they are hatched or stippled. Null if it has none. */
export function withoutHatching(layers: Layers): Pixels | null {
  const { width, height } = layers;
  const bars = fillsOf(layers).flatMap((fill) =>
    hatchedBars(fill, layers).map((box) => ({ box, colour: fill.colour })),
  );
  if (bars.length === 0) return null;
  const rgb = Uint8Array.from(layers.rgb);
  for (const { box, colour } of bars) {
    for (let y = box.top; y < box.bottom; y++) {
      for (let x = box.left; x < box.right; x++) rgb.set(colour, 3 * (y * width + x));
    }
  }
  return { width, height, rgb };
}

/** The commonest colours after the page's. */
function fillsOf({ fields, slivers, width, height }: Layers): Fill[] {
  const fills: Fill[] = [];
  for (const area of [...fields, ...slivers].sort((a, b) => b.pixels.length - a.pixels.length)) {
    const fill = fills.find(({ colour }) => difference(colour, area.colour) < SAME_FILL);
    if (fill) fill.areas.push(area);
    else fills.push({ colour: area.colour, areas: [area] });
  }
  const sizeOf = ({ areas }: Fill): number => areas.reduce((sum, { pixels }) => sum + pixels.length, 0);
  return fills
    .slice(1)
    .filter((fill) => sizeOf(fill) > RAREST_FILL * width * height)
    .slice(0, MOST_FILLS);
}

function hatchedBars({ colour, areas }: Fill, layers: Layers): Box[] {
  const { width, unit } = layers;
  const pixels = areas.flatMap((area) => area.pixels);
  const { box: whole } = patchOf(pixels, width);
  if (patternedArea(whole, colour, layers) === 0) return [];
  const readings = GAPS.map((gap) => {
    const rectangles = connectedPatches(closed(pixels, whole, width, Math.round(gap * unit)), width)
      .filter((patch) => isRectangle(patch, layers))
      .map(({ box }) => withOffcuts(box, colour, layers));
    // Swatches and short bars hold too little of a pattern to show its rhythm, so one bar speaks for its colour.
    const isHatched = rectangles.some((box) => {
      const least = shorterSide(box) < TALLEST_WORD * unit ? LEAST_PATTERNED_IF_THIN : LEAST_PATTERNED;
      return patternedArea(box, colour, layers) > least * areaOf(box);
    });
    return isHatched && !rectangles.some((box) => hasWhiskers(box, layers)) ? rectangles : [];
  });
  const areaOfAll = (boxes: readonly Box[]): number => boxes.reduce((sum, box) => sum + areaOf(box), 0);
  const best = readings.reduce((best, next) => (areaOfAll(next) > WIDER_GAIN * areaOfAll(best) ? next : best));
  return [...best, ...readings.flat().filter((box) => !best.some((other) => overlaps(box, other)))];
}

/** Thin bars of nearly one length close into nearly a rectangle, but their ends are not flush. */
function isRectangle({ box, pixels }: Patch, { width, height, unit }: Layers): boolean {
  const side = shorterSide(box);
  if (side < 5 * unit || side > WIDEST_BAR * Math.min(width, height) || pixels.length < LEAST_CLOSED * areaOf(box))
    return false;
  const depth = Math.round(3 * unit);
  const rims = [
    { right: box.left + depth },
    { left: box.right - depth },
    { bottom: box.top + depth },
    { top: box.bottom - depth },
  ];
  return rims.every((cut) => {
    const rim = { ...box, ...cut };
    const inside = pixels.filter((pixel) => {
      const [x, y] = [pixel % width, Math.floor(pixel / width)];
      return x >= rim.left && x < rim.right && y >= rim.top && y < rim.bottom;
    });
    return inside.length >= LEAST_FLUSH * areaOf(rim);
  });
}

/** The box of a box plot, whose median must not be painted over. */
function hasWhiskers(box: Box, { contrast, width, unit }: Layers): boolean {
  return [false, true].some((isLevel) => {
    const { left, right, top, bottom } = isLevel ? transpose(box) : box;
    const inkNear = (share: number, along: number): boolean =>
      [-2, -1, 0, 1, 2].some((offset) => {
        const across = Math.round(left + share * (right - left)) + offset;
        return (contrast[isLevel ? across * width + along : along * width + across] ?? 0) > FAINTEST_HATCH;
      });
    // The tick under a bar is shorter than this.
    const reach = Math.round(8 * unit);
    return [top - reach, bottom + reach].every((at) => inkNear(0.5, at) && !inkNear(0.1, at) && !inkNear(0.9, at));
  });
}

/** A stroke just inside a bar's edge cuts off a strip that is too thin to be an area. */
function withOffcuts(box: Box, colour: Rgb, { rgb, width, height, unit }: Layers): Box {
  const reach = (edge: 'left' | 'right' | 'top' | 'bottom'): number => {
    const isUpright = edge === 'left' || edge === 'right';
    const step = edge === 'left' || edge === 'top' ? -1 : 1;
    const [from, to] = isUpright ? [box.top, box.bottom] : [box.left, box.right];
    let reached = box[edge];
    // One line of the right colour may be only the soft edge of an outline.
    for (let next = reached + step, inRow = 1; Math.abs(next - reached) <= WIDEST_STROKE * unit; next += step) {
      const line = step < 0 ? next : next - 1;
      if (line < 0 || line >= (isUpright ? width : height) || Math.abs(next - box[edge]) > 2 * WIDEST_STROKE * unit)
        break;
      let filled = 0;
      for (let at = from; at < to; at++) {
        filled += Number(differenceAt(rgb, isUpright ? at * width + line : line * width + at, colour) <= SAME_FILL);
      }
      inRow = filled > (to - from) / 2 ? inRow + 1 : 0;
      if (inRow > 1) reached = next;
    }
    return reached;
  };
  return { left: reach('left'), top: reach('top'), right: reach('right'), bottom: reach('bottom') };
}

/** How much of a box shows a rhythm, along its columns or else its rows. */
function patternedArea(box: Box, colour: Rgb, { rgb, width, unit }: Layers): number {
  const areas = [false, true].map((inRows) => {
    const frame = inRows ? transpose(box) : box;
    let area = 0;
    for (let line = frame.left; line < frame.right; line += 2) {
      const isInk = (at: number): boolean =>
        differenceAt(rgb, inRows ? line * width + at : at * width + line, colour) > FAINTEST_HATCH;
      area += 2 * Math.max(0, ...rhythmicStretches(frame, isInk, unit).map(({ top, bottom }) => bottom - top));
    }
    return area;
  });
  return Math.max(...areas);
}

/** The pixels with every gap of at most `gap` between them filled, along rows and columns. */
function closed(pixels: readonly number[], box: Box, width: number, gap: number): number[] {
  const [columns, rows] = [widthOf(box), heightOf(box)];
  const cells = new Uint8Array(columns * rows);
  for (const pixel of pixels) cells[(Math.floor(pixel / width) - box.top) * columns + (pixel % width) - box.left] = 1;
  const bridge = (start: number, step: number, count: number): void => {
    for (let index = 0, last = -Infinity; index < count; index++) {
      if (!cells[start + index * step]) continue;
      if (index - last <= gap + 1) while (++last < index) cells[start + last * step] = 1;
      last = index;
    }
  };
  // Where two strokes cross, only the second round finds the gap's sides.
  for (let round = 0; round < 2; round++) {
    for (let row = 0; row < rows; row++) bridge(row * columns, 1, columns);
    for (let column = 0; column < columns; column++) bridge(column, columns, rows);
  }
  const result: number[] = [];
  cells.forEach((isSet, cell) => {
    if (isSet) result.push((Math.floor(cell / columns) + box.top) * width + (cell % columns) + box.left);
  });
  return result;
}
