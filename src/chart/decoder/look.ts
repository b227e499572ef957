import type { Colour, Paint, Stroke } from '../../graphics/types';
import type { Marker } from './markers';
import type { Shape } from './shapes';

/** What tells one series from another, in the plot and in its legend. */
export interface Look {
  readonly line?: Stroke;
  readonly marker?: Marker;
  readonly patch?: Shape;
}

function channels(colour: Colour): number[] {
  const packed = parseInt(colour.slice(1), 16);
  return [packed >> 16, (packed >> 8) & 255, packed & 255];
}

/** The largest difference in one channel, from 0 to 255. */
export function colourDistance(a: Colour, b: Colour): number {
  const other = channels(b);
  return Math.max(...channels(a).map((channel, index) => Math.abs(channel - (other[index] ?? 0))));
}

export function isWhite(paint: Paint | null): boolean {
  return !paint || paint.opacity === 0 || (!paint.pattern && colourDistance(paint.colour, '#ffffff') < 4);
}

export function isGrey(colour: Colour): boolean {
  return Math.max(...channels(colour)) - Math.min(...channels(colour)) < 16;
}

/** The fill, or the outline of a hollow shape. */
export function inkOf(shape: Shape): Colour {
  return (isWhite(shape.fill) ? (shape.stroke ?? shape.fill) : shape.fill)?.colour ?? '#000000';
}

export function colourOf({ line, marker, patch }: Look): Colour | undefined {
  const shape = patch ?? marker?.shape;
  return line?.colour ?? (shape && inkOf(shape));
}

export function dashName({ dash, width }: Stroke): 'solid' | 'dotted' | 'dashed' | 'dash-dotted' {
  const [on, , next] = dash;
  if (on === undefined) return 'solid';
  if (next !== undefined && Math.abs(next - on) > 0.2 * on) return 'dash-dotted';
  return on <= 1.6 * Math.max(width, 0.6) ? 'dotted' : 'dashed';
}

export function strokeKey(stroke: Stroke | null): string {
  return stroke
    ? [stroke.colour, stroke.opacity, stroke.width.toFixed(2), ...stroke.dash.map((run) => run.toFixed(1))].join()
    : '';
}

export function paintKey({ fill, stroke }: Shape): string {
  return [fill?.colour, fill?.pattern, fill?.opacity.toFixed(2), stroke?.colour].join();
}

export function lookKey({ line, marker, patch }: Look): string {
  const shape = patch ?? marker?.shape;
  return [strokeKey(line ?? null), marker?.symbol, shape && paintKey(shape)].join();
}
