import { colord, extend } from 'colord';
import names from 'colord/plugins/names';
import type { Paint, Stroke } from '../types';
import { childrenOf, linkedFrom, referredTo, type SvgDocument } from './document';
import { DEFAULT_FONT_SIZE, type Style, type StyleSheet } from './style';
import { lengthOf, numbersIn } from './units';

extend([names]);

export interface Palette {
  readonly document: SvgDocument;
  readonly sheet: StyleSheet;
}

/** Null when that part is not painted. `opacity` is that of the element and the groups around it. */
export function paintOf(palette: Palette, style: Style, part: 'fill' | 'stroke', opacity: number): Paint | null {
  const value = style[part] ?? (part === 'fill' ? 'black' : 'none');
  if (value === 'none' || style.visibility === 'hidden' || style.visibility === 'collapse') return null;
  const named = value.startsWith('url') ? serverColour(palette, value) : value;
  const colour = colord(named === 'currentColor' ? (style.color ?? 'black') : named);
  const alpha = colour.alpha() * opacity * opacityOf(style[`${part}-opacity`]);
  const pattern = referredTo(palette.document, value)?.name === 'pattern' && { pattern: value };
  return alpha > 0 && colour.isValid() ? { colour: colour.alpha(1).toHex(), opacity: alpha, ...pattern } : null;
}

export function opacityOf(value: string | undefined): number {
  return Math.min(1, lengthOf(value, 1, 1) ?? 1);
}

export function strokeOf(palette: Palette, style: Style, opacity: number, scale: number): Stroke | null {
  const paint = paintOf(palette, style, 'stroke', opacity);
  const factor = style['vector-effect'] === 'non-scaling-stroke' ? 1 : scale;
  const width = (lengthOf(style['stroke-width'], 1, DEFAULT_FONT_SIZE) ?? 1) * factor;
  const dash = numbersIn(style['stroke-dasharray']).map((length) => length * factor);
  return paint && width > 0 ? { ...paint, width, dash: dash.some((length) => length > 0) ? dash : [] } : null;
}

/** One colour for a gradient or a pattern: that of its middle stop, or of the first thing in its tile. */
function serverColour({ document, sheet }: Palette, reference: string): string {
  const server = referredTo(document, reference);
  const linked = server && linkedFrom(document, server);
  const styles = [server, linked]
    .flatMap((each) => (each ? childrenOf(each) : []))
    .map((part) => sheet.styleOf(part, {}));
  const stops = styles.flatMap((style) => style['stop-color'] ?? []);
  const tile = styles.flatMap((style) => [style.fill, style.stroke]).find((colour) => colour && colour !== 'none');
  return stops[Math.floor(stops.length / 2)] ?? tile ?? 'grey';
}
