import type { Box, Colour, Point } from '../types';

/** Stands for a glyph whose character is unknown, so that its label cannot pass for a number. */
export const UNKNOWN = '\ufffd';

/** The font of a glyph that was drawn as a path, apart from the rest of its label. */
export const DRAWN_FONT = 'drawn';

export interface Glyph {
  readonly text: string;
  /** Where it starts on its baseline. */
  readonly origin: Point;
  readonly advance: number;
  /** Its ink. */
  readonly box: Box;
}

/** The glyphs that one operation paints, on one baseline in one font. */
export interface Run {
  readonly glyphs: readonly Glyph[];
  readonly angle: number;
  readonly size: number;
  readonly font: string;
  readonly colour: Colour;
  readonly clip: Box | null;
  /** How many marks were painted before it. */
  readonly order: number;
}

/** A point's distance along a baseline at `angle`, and its height above it. */
export function alongAndUp([x, y]: Point, angle: number): Point {
  const radians = (angle * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return [x * cos - y * sin, -x * sin - y * cos];
}

/** False when most of a label's characters are unknown. */
export function isLegible(text: string): boolean {
  return 2 * (text.split(UNKNOWN).length - 1) < text.replace(/[\s_^{}]/g, '').length;
}

/** A label less its unknown characters. Those beside a digit stay, for they may be its sign or a part of it. */
export function withoutUnknown(text: string): string {
  return text
    .replace(/(?<![\d\ufffd])\ufffd+(?![\d\ufffd])/g, '')
    .replace(/[_^]\{\}/g, '')
    .trim();
}
