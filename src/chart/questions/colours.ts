import { colord, extend } from 'colord';
import lab from 'colord/plugins/lab';
import type { Colour } from '../../graphics/types';
import { minBy } from '../lists';

extend([lab]);

/** Shades that each word is used for in charts, the most typical first. */
const SHADES: Readonly<Record<string, readonly Colour[]>> = {
  blue: ['#2876dd', '#0000ff', '#436983', '#8fb8de', '#14304f', '#3c4e66', '#00bfff'],
  green: ['#2ca02c', '#87bc24', '#949d48', '#006400', '#00847e', '#b5d99c', '#5a5f2a'],
  red: ['#e02020', '#a60b0b', '#bf3927', '#883039'],
  orange: ['#ff7f0e', '#e99d2d', '#d1600f'],
  yellow: ['#ffe020', '#ebb523', '#e6d27a'],
  purple: ['#7b3294', '#9467bd', '#4b0082'],
  pink: ['#f781bf', '#ff1493', '#ffc0cb', '#cf0a66'],
  brown: ['#8c564b', '#a55a26', '#756a47', '#c2a56e'],
  gray: ['#999999', '#bababa', '#5a5a5a', '#dcdcd4'],
  black: ['#000000', '#222222'],
  white: ['#ffffff'],
};

/** Words that are understood but never given as an answer. */
const OTHER_SHADES: Readonly<Record<string, readonly Colour[] | undefined>> = {
  grey: SHADES.gray,
  violet: SHADES.purple,
  navy: ['#0f283e', '#000080'],
  teal: ['#008080'],
  cyan: ['#17becf'],
  olive: ['#808000'],
  maroon: ['#800000'],
  magenta: ['#e020c0'],
  gold: ['#d4af37'],
  beige: ['#e0d5b0'],
};

/** CIEDE2000, from 0 to 1: beyond this a colour would not be called by the word. */
const FARTHEST_SHADE = 0.22;
/** Colours about as near as the nearest are told apart by lightness or by the typical shade. */
const AS_NEAR = 0.08;

const NAVY_BRIGHTNESS = 0.2;

export type Tone = 'light' | 'dark';

function shadesOf(word: string): readonly Colour[] {
  return Object.hasOwn(SHADES, word) || Object.hasOwn(OTHER_SHADES, word)
    ? (SHADES[word] ?? OTHER_SHADES[word] ?? [])
    : [];
}

export function isColourWord(word: string): boolean {
  return shadesOf(word).length > 0;
}

function distance(colour: Colour, shades: readonly Colour[]): number {
  return Math.min(...shades.map((shade) => colord(colour).delta(shade)));
}

/** The colour of the palette that "dark blue", "green" or just "light" means. */
export function colourCalled(palette: readonly Colour[], word: string | null, tone: Tone | null): Colour | undefined {
  const shades = word === null ? [] : shadesOf(word);
  const nearest = Math.min(...palette.map((colour) => distance(colour, shades)));
  const limit = word === null ? Infinity : Math.min(FARTHEST_SHADE, nearest + AS_NEAR);
  const near = palette.filter((colour) => distance(colour, shades) <= limit);
  if (tone === null) return minBy(near, (colour) => distance(colour, shades.slice(0, 1)));
  return minBy(near, (colour) => colord(colour).brightness() * (tone === 'dark' ? 1 : -1));
}

/** A colour's everyday name, with its tone where the palette has another of that name. */
export function colourName(colour: Colour, palette: readonly Colour[]): string {
  const plainName = (of: Colour): string => minBy(Object.keys(SHADES), (word) => distance(of, shadesOf(word))) ?? '';
  const name = plainName(colour);
  if (name === 'blue' && colord(colour).brightness() < NAVY_BRIGHTNESS) return 'navy blue';
  const alike = palette.filter(
    (other) =>
      other !== colour &&
      plainName(other) === name &&
      (name !== 'blue' || colord(other).brightness() >= NAVY_BRIGHTNESS),
  );
  const brighter = alike.filter((other) => colord(other).brightness() > colord(colour).brightness());
  if (alike.length === 0 || (brighter.length > 0 && brighter.length < alike.length)) return name;
  return `${brighter.length > 0 ? 'dark' : 'light'} ${name}`;
}
