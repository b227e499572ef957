import { chroma, difference, differenceAt, meanColour, type Rgb, rgbAt, unmix } from '../rgb';
import type { Sheet } from './sheet';

/** The pixels that are drawn in one colour. */
export interface Ink {
  readonly colour: Rgb;
  readonly pixels: readonly number[];
}

const FAINTEST_INK = 45;
const MOST_INKS = 12;
const FEWEST_PIXELS = 14;
/** How far the strongest pixels of one ink scatter, from JPEG and from thin strokes. */
const SAME_INK = 36;
const LEAST_COVERAGE = 0.4;

/** Sorts what is left on the sheet by colour. Nothing, if it has too many colours to be a chart's series. */
export function findInks(sheet: Sheet): Ink[] {
  const { rgb, width } = sheet.layers;
  const inked: number[] = [];
  sheet.ink.forEach((ink, pixel) => ink >= FAINTEST_INK && inked.push(pixel));
  const strongestNear = (pixel: number, reach: number): number => {
    let best = pixel;
    for (let row = pixel - reach * width; row <= pixel + reach * width; row += width) {
      for (let near = row - reach; near <= row + reach; near++)
        if ((sheet.ink[near] ?? 0) > (sheet.ink[best] ?? 0)) best = near;
    }
    return best;
  };
  const cores = inked.filter((pixel) => (sheet.ink[pixel] ?? 0) >= 0.9 * (sheet.ink[strongestNear(pixel, 2)] ?? 0));
  const inks = paletteOf(cores, sheet).map((colour) => ({ colour, pixels: [] as number[] }));
  if (inks.length > MOST_INKS) return [];
  for (const pixel of inked) {
    const ground = sheet.groundAt(pixel);
    const [own, core] = [rgbAt(rgb, pixel), rgbAt(rgb, strongestNear(pixel, 1))];
    let [best, least] = [inks[0], Infinity];
    for (const ink of inks) {
      const blend = unmix(core, ground, ink.colour);
      const misfit = blend.error + unmix(own, ground, ink.colour).error + 25 * Math.abs(1 - blend.coverage);
      if (misfit < least) [best, least] = [ink, misfit];
    }
    if (best && least < 4 * SAME_INK && unmix(own, ground, best.colour).coverage >= LEAST_COVERAGE)
      best.pixels.push(pixel);
  }
  return inks;
}

function paletteOf(cores: readonly number[], sheet: Sheet): Rgb[] {
  const { rgb, width, unit } = sheet.layers;
  const bins = new Map<number, number[]>();
  for (const pixel of cores) {
    const key = rgbAt(rgb, pixel).reduce((sum, channel) => sum * 16 + (channel >> 4), 0);
    bins
      .set(key, bins.get(key) ?? [])
      .get(key)
      ?.push(pixel);
  }
  const groups: { colour: Rgb; pixels: number[] }[] = [];
  for (const pixels of [...bins.values()].sort((a, b) => b.length - a.length)) {
    const colour = meanColour(rgb, pixels);
    const group = groups.find((known) => difference(known.colour, colour) < SAME_INK);
    if (group) for (const pixel of pixels) group.pixels.push(pixel);
    else groups.push({ colour, pixels });
  }
  const common = groups.filter(({ pixels }) => pixels.length >= Math.max(FEWEST_PIXELS * unit, 0.012 * cores.length));

  // A thin stroke is a paler shade of its ink. Only a shade that covers areas is an ink of its own.
  const coversAreas = ({ colour, pixels }: (typeof groups)[number]): boolean =>
    pixels.filter((pixel) => [1, -1, width, -width].every((step) => differenceAt(rgb, pixel + step, colour) < 20))
      .length >
    0.2 * pixels.length;
  const isShadeOf = (shade: (typeof groups)[number], other: (typeof groups)[number]): boolean => {
    const { coverage, error } = unmix(shade.colour, sheet.groundAt(shade.pixels[0] ?? 0), other.colour);
    if (coversAreas(shade) && coverage < 0.8) return false;
    // JPEG keeps less colour than brightness, so thin strokes also turn greyer.
    const isFaded =
      !coversAreas(shade) &&
      chroma(shade.colour) > 25 &&
      hueGap(shade.colour, other.colour) < 0.35 &&
      chroma(other.colour) > chroma(shade.colour);
    return isFaded || (coverage < 1 && error < SAME_INK);
  };
  const kept: typeof groups = [];
  const vividness = ({ colour }: (typeof groups)[number]): number =>
    Math.hypot(...colour.map((channel, index) => channel - (sheet.page[index] ?? 0))) + 2 * chroma(colour);
  for (const group of common.sort((a, b) => vividness(b) - vividness(a)))
    if (!kept.some((other) => isShadeOf(group, other))) kept.push(group);
  return kept.map(({ colour }) => colour);
}

/** In radians. */
function hueGap(a: Rgb, b: Rgb): number {
  const hue = ([red, green, blue]: Rgb): number => Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
  const gap = Math.abs(hue(a) - hue(b));
  return Math.min(gap, 2 * Math.PI - gap);
}
