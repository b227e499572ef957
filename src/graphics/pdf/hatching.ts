import { colourOf } from '../pen';
import type { Colour, Mark, Paint } from '../types';
import type { PdfSource } from './source';

/** What PDFium gives as the colour of any tiled fill. */
export const TILED: Colour = '#bfbfbf';
const NUMBER = String.raw`[\d.]{1,20}\s+`;
const PATTERN_FILL = new RegExp(String.raw`/[\w.-]+\s+cs\s+((?:${NUMBER}){0,3})/([\w.-]+)\s+scn`, 'g');
const TILE_COLOUR = new RegExp(String.raw`(?<!\S)((?:${NUMBER}){3})(rg|RG|scn?|SCN?)\s|(?<!\S)(${NUMBER})(g|G)\s`, 'g');
const MAX_PATTERNS = 256;

/**
 * Replaces each tiled fill with a solid one in a colour that stands for it, which PDFium then reports.
 * The result turns those colours back into the tile's own, with a name that tells one hatching from another.
 */
export function labelHatching(source: PdfSource): (mark: Mark) => Mark {
  const tiles = new Map<string, string>();
  for (const [name, object] of source.namedObjects()) {
    if (/\/PatternType\s+1/.test(source.dictionary(object))) tiles.set(name, source.stream(object));
  }
  const kinds: string[] = [];
  const paints = new Map<Colour, Pick<Paint, 'colour' | 'pattern'>>();
  const standIn = (operation: string, ink: string, name: string): string => {
    const tile = tiles.get(name);
    if (tile === undefined) return operation;
    const index = kinds.includes(ink + tile) ? kinds.indexOf(ink + tile) : kinds.push(ink + tile) - 1;
    if (index >= MAX_PATTERNS) return operation;
    paints.set(colourOf(1, 2, index), { colour: parseColour(ink || tileColour(tile)), pattern: `tile ${index}` });
    return `${[1, 2, index].map((part) => (part / 255).toFixed(5)).join(' ')} rg`;
  };
  for (const object of tiles.size > 0 ? source.objects : []) {
    if (/\/Subtype\s*\/(?!Form)|\/Length1|\/PatternType/.test(source.dictionary(object))) continue;
    const content = source.stream(object);
    const solid = content.replace(PATTERN_FILL, standIn);
    if (solid !== content) source.setStream(solid, object);
  }
  return (mark) => {
    const paint = mark.fill && paints.get(mark.fill.colour);
    return mark.fill && paint ? { ...mark, fill: { ...mark.fill, ...paint } } : mark;
  };
}

/** Its first fill, which is its ground, or else its first stroke. */
function tileColour(tile: string): string {
  const settings = [...tile.matchAll(TILE_COLOUR)];
  const [, rgb, , grey] = settings.find(([setting]) => /[a-z]/.test(setting)) ?? settings[0] ?? [];
  return rgb ?? grey ?? '0';
}

function parseColour(parts: string): Colour {
  const [red = 0, green = red, blue = red] = parts
    .trim()
    .split(/\s+/)
    .map((part) => Math.round(Math.min(1, Number(part)) * 255));
  return colourOf(red, green, blue);
}
