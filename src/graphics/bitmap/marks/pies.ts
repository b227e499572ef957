import { centreOf, overlaps, unionOf } from '../../geometry';
import type { Mark, Point } from '../../types';
import type { Field } from '../layers';
import { clusters, grow, heightOf, longerSide, widthOf } from '../patches';
import { difference, differenceAt, type Rgb } from '../rgb';
import { arc, markOf } from './shapes';
import type { Sheet } from './sheet';
import { SAME_PAINT } from './solids';

const SMALLEST_PIE = 60;
const SPOKES = 1440;
/** Where a spoke is looked at, in radii: outside the hole of a doughnut. */
const RINGS = [0.72, 0.8, 0.88, 0.93, 0.96];
const THINNEST_SLICE = 3;

export interface Pie {
  readonly solids: readonly Field[];
  readonly wedges: readonly Mark[];
}

/** The groups of painted areas that together make a disc. */
export function findPies(solids: readonly Field[], sheet: Sheet): Pie[] {
  const { unit } = sheet.layers;
  const large = solids.filter((solid) => longerSide(solid.box) > (SMALLEST_PIE * unit) / 3);
  return clusters(large, (a, b) => overlaps(a.box, b.box, 6 * unit)).flatMap((group) => {
    const box = unionOf(group.map((solid) => solid.box));
    if (group.length < 2 || widthOf(box) < SMALLEST_PIE * unit || Math.abs(widthOf(box) / heightOf(box) - 1) > 0.05)
      return [];
    const [centre, radius] = [centreOf(box), (widthOf(box) + heightOf(box)) / 4];
    const inside = solids.filter((solid) => overlaps(solid.box, box) && distance(centreOf(solid.box), centre) < radius);
    const paints = clusters(
      inside.map((solid) => solid.colour),
      (a, b) => difference(a, b) < SAME_PAINT / 2,
    ).flatMap((same) => same.slice(0, 1));
    const spokes = spokeColours(centre, radius, RINGS, paints, sheet);
    const painted = (colours: readonly (Rgb | undefined)[]): number => colours.filter(Boolean).length / SPOKES;
    const isDisc =
      painted(spokeColours(centre, radius, [0.96], paints, sheet)) > 0.8 &&
      painted(spokeColours(centre, radius, [1.06], paints, sheet)) < 0.1;
    const slices = slicesOf(spokes);
    if (!isDisc || slices.length < 2) return [];
    sheet.rubOutBox(grow(box, 2));
    const wedges = slices.map(({ from, to, colour }) =>
      markOf({ points: [centre, ...arc(centre, radius, from, to)], closed: true, curved: true }, { fill: colour }),
    );
    return [{ solids: inside, wedges }];
  });
}

const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

function spokeColours(
  [x, y]: Point,
  radius: number,
  rings: readonly number[],
  paints: readonly Rgb[],
  { layers }: Sheet,
): (Rgb | undefined)[] {
  return Array.from({ length: SPOKES }, (_, spoke) => {
    const angle = (2 * Math.PI * (spoke + 0.5)) / SPOKES;
    const pixels = rings.map(
      (ring) =>
        Math.floor(y - ring * radius * Math.cos(angle)) * layers.width +
        Math.floor(x + ring * radius * Math.sin(angle)),
    );
    const votes = paints.map(
      (paint) => pixels.filter((pixel) => differenceAt(layers.rgb, pixel, paint) < SAME_PAINT / 2 + 2).length,
    );
    const most = Math.max(...votes);
    return most >= Math.min(2, rings.length) ? paints[votes.indexOf(most)] : undefined;
  });
}

/** Runs of one colour, clockwise from the top. The gaps between them are shared out. */
function slicesOf(spokes: readonly (Rgb | undefined)[]): { from: number; to: number; colour: Rgb }[] {
  const all: { first: number; last: number; colour: Rgb }[] = [];
  const extend = (runs: typeof all, run: (typeof all)[number]): void => {
    const previous = runs.at(-1);
    if (previous?.colour === run.colour) previous.last = run.last;
    else runs.push(run);
  };
  spokes.forEach((colour, spoke) => colour && extend(all, { first: spoke, last: spoke + 1, colour }));
  const runs: typeof all = [];
  for (const run of all) if (run.last - run.first >= THINNEST_SLICE) extend(runs, run);
  const [head, tail] = [runs[0], runs.at(-1)];
  if (!head || !tail || head === tail) return [];
  if (head.colour === tail.colour) head.first = (runs.pop()?.first ?? 0) - SPOKES;

  const radians = (a: number, b: number): number => (Math.PI * (a + b)) / SPOKES;
  return runs.map(({ first, last, colour }, index) => ({
    from: radians(first, runs[index - 1]?.last ?? (runs.at(-1)?.last ?? 0) - SPOKES),
    to: radians(last, runs[index + 1]?.first ?? head.first + SPOKES),
    colour,
  }));
}
