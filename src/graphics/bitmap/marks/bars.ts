import { areaOf, contains } from '../../geometry';
import type { Box } from '../../types';
import type { Field } from '../layers';
import { clusters, enclose, grow, heightOf, longerSide, median, shorterSide, transpose, widthOf } from '../patches';
import { brightness, difference, differenceAt, meanColour, rgbAt, unmix } from '../rgb';
import { shadesInto } from './gradients';
import type { Sheet } from './sheet';
import { BLACK, type Block, SAME_PAINT } from './solids';

const JPEG_BLOCK = 8;
const LEAST_FILLED = 0.25;

/** The rectangles that a painted area is made of: one bar, or several that touch. None if it has another shape. */
export function rectanglesOf(solid: Field, sheet: Sheet): Block[] {
  const { width, unit } = sheet.layers;
  const columns = profile(solid, width, false);
  const rows = profile(solid, width, true);
  const isWhole = isFlush(columns, solid.box, unit) && isFlush(rows, transpose(solid.box), unit);
  const boxes = isWhole
    ? [solid.box]
    : (steps(columns, solid, unit) ?? steps(rows, solid, unit)?.map(transpose) ?? bitten(columns, rows, solid));
  // A thick frame has straight sides too.
  return boxes.flatMap((box) =>
    solid.pixels.length < LEAST_FILLED * areaOf(box) ? [] : { box, colour: solid.colour },
  );
}

/** The area's extent in each of its columns, or, transposed, its rows. */
function profile({ pixels, box }: Field, width: number, transposed: boolean): Box[] {
  const frame = transposed ? transpose(box) : box;
  const strips = Array.from({ length: widthOf(frame) }, (_, index) => ({
    left: frame.left + index,
    right: frame.left + index + 1,
    top: Infinity,
    bottom: 0,
  }));
  for (const pixel of pixels) {
    const x = pixel % width;
    const y = (pixel - x) / width;
    const strip = strips[(transposed ? y : x) - frame.left];
    if (!strip) continue;
    strip.top = Math.min(strip.top, transposed ? x : y);
    strip.bottom = Math.max(strip.bottom, (transposed ? x : y) + 1);
  }
  return strips;
}

function isFlush(strips: readonly Box[], box: Box, unit: number): boolean {
  const slack = Math.min(1.5 * unit, 0.12 * heightOf(box));
  const flush = strips.filter((strip) => strip.top <= box.top + slack && strip.bottom >= box.bottom - slack);
  return flush.length >= 0.75 * strips.length;
}

/** Bars that stand side by side on one base, as in a histogram. */
function steps(strips: readonly Box[], solid: Field, unit: number): Box[] | undefined {
  const runs: Box[][] = [];
  for (const strip of strips) {
    const run = runs.at(-1);
    const first = run?.[0];
    if (run && first && Math.abs(strip.top - first.top) <= 1 && Math.abs(strip.bottom - first.bottom) <= 1)
      run.push(strip);
    else runs.push([strip]);
  }
  const bars = runs.filter((run) => run.length >= 4 * unit).map((run) => run.reduce(enclose));
  const base = median(bars.flatMap((bar) => [bar.top, bar.bottom]));
  const shares = (edge: number): boolean =>
    bars.every((bar) => Math.abs(bar.top - edge) <= 2 * unit || Math.abs(bar.bottom - edge) <= 2 * unit);
  const isStepped = bars.reduce((sum, bar) => sum + widthOf(bar), 0) >= 0.85 * strips.length;
  const isFull = solid.pixels.length >= 0.8 * bars.reduce((sum, bar) => sum + areaOf(bar), 0);
  const widths = bars.map(widthOf);
  const narrowest = Math.min(...widths);
  const areEven =
    bars.length > 4 ||
    widths.every((each) => Math.abs(each / narrowest - Math.round(each / narrowest)) < 0.2 && each < 3.2 * narrowest);
  const hasBase = [base, bars[0]?.top ?? 0, bars[0]?.bottom ?? 0].some(shares);
  return bars.length > 1 && isStepped && isFull && areEven && hasBase ? bars : undefined;
}

/** A bar out of which labels or an error bar have taken bites still has straight sides. */
function bitten(columns: readonly Box[], rows: readonly Box[], { box, pixels }: Field): Box[] {
  const straight = (strips: readonly Box[], edge: 'top' | 'bottom'): { at: number; share: number } => {
    const counts = new Map<number, number>();
    for (const strip of strips) counts.set(strip[edge], (counts.get(strip[edge]) ?? 0) + 1);
    const [at = 0] = [...counts].reduce((a, b) => (b[1] > a[1] ? b : a));
    return {
      at,
      share: strips.filter((strip) => Math.abs(strip[edge] - at) <= Number(strips.length > 30)).length / strips.length,
    };
  };
  const sides = [
    straight(rows, 'top'),
    straight(columns, 'top'),
    straight(rows, 'bottom'),
    straight(columns, 'bottom'),
  ] as const;
  const core = { left: sides[0].at, top: sides[1].at, right: sides[2].at, bottom: sides[3].at };
  const shares = sides.map((side) => side.share);
  const isStraight = Math.min(...shares) >= 0.3 && shares.reduce((a, b) => a + b) >= 2.7;
  if (!isStraight || pixels.length < 0.55 * areaOf(core) || pixels.length > 1.2 * areaOf(core)) return [];
  return [areaOf(core) > 0.6 * areaOf(box) ? core : box];
}

/** Joins the parts of a bar that a grid line, an error bar or its own label cuts through. */
export function mend(blocks: readonly Block[], sheet: Sheet): Block[] {
  const { rgb, unit } = sheet.layers;
  const isCut = (a: Box, b: Box, back: (box: Box) => Box, colour: Block['colour']): boolean => {
    const gap = {
      left: Math.max(a.left, b.left),
      right: Math.min(a.right, b.right),
      top: Math.min(a.bottom, b.bottom),
      bottom: Math.max(a.top, b.top),
    };
    if (Math.abs(a.left - b.left) > 2.5 * unit || Math.abs(a.right - b.right) > 2.5 * unit || heightOf(gap) > 22 * unit)
      return false;
    // Neighbouring bars of equal value lie side by side along their length.
    const areTwins =
      Math.abs(heightOf(a) - heightOf(b)) < 2 && heightOf(a) > 6 * unit && widthOf(gap) > 3 * heightOf(a);
    if (areTwins && heightOf(gap) < 4 * unit) return false;
    if (heightOf(gap) <= 0) return true;
    if (heightOf(gap) > 4 * unit)
      return sheet.share(back(gap), (pixel) => sheet.covered[pixel] === 1 || (sheet.ink[pixel] ?? 0) > 40) > 0.6;
    const showsPage = (pixel: number): boolean => {
      const { coverage, error } = unmix(rgbAt(rgb, pixel), sheet.page, colour);
      return coverage < 0.5 && error < 22;
    };
    return sheet.share(back(gap), showsPage) < 0.25;
  };
  const isSameBar = (a: Block, b: Block): boolean => {
    if (shadesInto(a, b, sheet)) return true;
    // JPEG shifts the colour in strips along edges and lines.
    const isStrip = Math.min(shorterSide(a.box), shorterSide(b.box)) <= JPEG_BLOCK;
    if (difference(a.colour, b.colour) >= (isStrip ? 2.5 : 1) * SAME_PAINT) return false;
    const isPart = contains(grow(a.box, 1), b.box) || contains(grow(b.box, 1), a.box);
    return (
      isPart ||
      isCut(a.box, b.box, (box) => box, a.colour) ||
      isCut(transpose(a.box), transpose(b.box), transpose, a.colour)
    );
  };
  return clusters(
    blocks.toSorted((a, b) => areaOf(b.box) - areaOf(a.box)),
    isSameBar,
  ).flatMap((parts) => {
    const [largest] = parts;
    if (!largest) return [];
    const box = parts.map((part) => part.box).reduce(enclose);
    const isShaded = parts.some((part) => shadesInto(largest, part, sheet));
    return { box, colour: isShaded ? meanColour(rgb, sheet.pixelsIn(box)) : largest.colour };
  });
}

/** Moves each side out over the antialiased pixels beside it, or to the middle of the bar's outline. */
export function sharpen({ box, colour }: Block, sheet: Sheet): Block {
  const { rgb, width, unit } = sheet.layers;
  const reach = Math.ceil(2 * unit) + 1;
  const beyond = (start: (share: number) => number, step: number): number =>
    median(
      [0.2, 0.35, 0.8].map((share) => {
        const outside = rgbAt(rgb, start(share) + reach * step);
        let extra = 0;
        for (let distance = 0; distance < reach; distance++) {
          const { coverage, error } = unmix(rgbAt(rgb, start(share) + distance * step), outside, colour);
          const isMixture = error < 25 && difference(outside, colour) > SAME_PAINT;
          if (isMixture) extra += Math.min(1, Math.max(0, coverage));
          else if (differenceAt(rgb, start(share) + distance * step, outside) > 40) extra += 0.5;
        }
        return extra;
      }),
    );
  const column = (share: number): number => Math.floor(box.left + share * widthOf(box));
  const row = (share: number): number => Math.floor(box.top + share * heightOf(box)) * width;
  return {
    colour,
    box: {
      left: box.left - beyond((share) => row(share) + box.left - 1, -1),
      top: box.top - beyond((share) => (box.top - 1) * width + column(share), -width),
      right: box.right + beyond((share) => row(share) + box.right, 1),
      bottom: box.bottom + beyond((share) => box.bottom * width + column(share), width),
    },
  };
}

/** Square markers and level stretches of a thick line are rectangles too: a small one must line up with others to be a bar. */
export function likelyBars(blocks: readonly Block[], unit: number): Block[] {
  const mayBeRule = ({ box, colour }: Block): boolean => brightness(colour) < BLACK && shorterSide(box) < 8 * unit;
  const isSure = (block: Block): boolean =>
    shorterSide(block.box) >= 6 * unit && longerSide(block.box) > 15 * unit && !mayBeRule(block);
  const near = (a: number, b: number): boolean => Math.abs(a - b) <= 1.6 * unit;
  const inStep = (a: Box, b: Box): boolean =>
    near(widthOf(a), widthOf(b)) &&
    (near(a.bottom, b.bottom) ||
      near(a.top, b.top) ||
      (near(a.left, b.left) && Math.max(a.top - b.bottom, b.top - a.bottom) < 4 * unit));
  return blocks.filter((block) => {
    if (isSure(block)) return true;
    const kin = mayBeRule(block)
      ? blocks.filter(({ colour }) => difference(colour, block.colour) < SAME_PAINT)
      : blocks;
    const peers = kin.filter(
      ({ box }) => box !== block.box && (inStep(box, block.box) || inStep(transpose(box), transpose(block.box))),
    );
    const lengths = [block, ...peers].map(({ box }) => longerSide(box));
    return (
      peers.some(isSure) ||
      (peers.length >= 3 && Math.max(...lengths) > Math.max(20 * unit, 1.1 * Math.min(...lengths)))
    );
  });
}
