import type { Colour } from '../types';

export type Rgb = readonly [red: number, green: number, blue: number];

export const WHITE: Rgb = [255, 255, 255];

export function rgbAt(rgb: Uint8Array, pixel: number): Rgb {
  return [rgb[pixel * 3] ?? 0, rgb[pixel * 3 + 1] ?? 0, rgb[pixel * 3 + 2] ?? 0];
}

/** The largest difference in any channel. */
export function difference(a: Rgb, b: Rgb): number {
  return Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]));
}

/** `difference` for a pixel, without allocating. */
export function differenceAt(rgb: Uint8Array, pixel: number, colour: Rgb): number {
  return Math.max(
    Math.abs((rgb[pixel * 3] ?? 0) - colour[0]),
    Math.abs((rgb[pixel * 3 + 1] ?? 0) - colour[1]),
    Math.abs((rgb[pixel * 3 + 2] ?? 0) - colour[2]),
  );
}

export function brightness([red, green, blue]: Rgb): number {
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}

/** 0 for a grey. */
export function chroma(colour: Rgb): number {
  return Math.max(...colour) - Math.min(...colour);
}

export function meanColour(rgb: Uint8Array, pixels: ArrayLike<number>): Rgb {
  let [red, green, blue] = [0, 0, 0];
  for (let index = 0; index < pixels.length; index++) {
    const at = (pixels[index] ?? 0) * 3;
    red += rgb[at] ?? 0;
    green += rgb[at + 1] ?? 0;
    blue += rgb[at + 2] ?? 0;
  }
  const count = Math.max(1, pixels.length);
  return [red / count, green / count, blue / count];
}

export interface Blend {
  /** How much of the pixel the ink covers: 0 is bare ground, 1 is pure ink. Not clamped. */
  readonly coverage: number;
  /** How far the colour lies from every mixture of the two. */
  readonly error: number;
}

/** Explains a colour as ink laid partly over a ground, as antialiasing does. */
export function unmix(colour: Rgb, ground: Rgb, ink: Rgb): Blend {
  const inkRed = ink[0] - ground[0];
  const inkGreen = ink[1] - ground[1];
  const inkBlue = ink[2] - ground[2];
  const red = colour[0] - ground[0];
  const green = colour[1] - ground[1];
  const blue = colour[2] - ground[2];
  const coverage =
    (red * inkRed + green * inkGreen + blue * inkBlue) / (inkRed ** 2 + inkGreen ** 2 + inkBlue ** 2 || 1);
  const share = Math.min(1, Math.max(0, coverage));
  const error = Math.sqrt(
    (red - share * inkRed) ** 2 + (green - share * inkGreen) ** 2 + (blue - share * inkBlue) ** 2,
  );
  return { coverage, error };
}

export function hex(colour: Rgb): Colour {
  return `#${colour.map((channel) => Math.round(channel).toString(16).padStart(2, '0')).join('')}`;
}
