import { angleOf, scaleOf, transform, transformBox, type Matrix } from '../geometry';
import { CAPITAL_HEIGHT, estimatedWidth } from '../text/metrics';
import type { Run } from '../text/run';
import type { Point } from '../types';
import type { Element } from './document';
import { paintOf, type Palette } from './paint';
import type { Style } from './style';
import { lengthOf } from './units';

/** How far the baseline lies below the given position, in ems. */
const BASELINES = new Map(
  Object.entries({ middle: 0.27, central: 0.35, hanging: 0.75, 'text-before-edge': 0.9, 'text-after-edge': -0.22 }),
);
const SCRIPT_SHIFTS = new Map(Object.entries({ super: 0.4, sub: -0.2 }));
const ANCHORS = new Map(Object.entries({ middle: 0.5, end: 1 }));
/** In ems. */
const WIDTH_ERROR = 0.28;
const POSITIONS = ['x', 'y', 'dx', 'dy'] as const;

type Position = Partial<Record<(typeof POSITIONS)[number], number>>;

/** The characters of one `<text>` or `<tspan>` share a span. */
interface Span {
  readonly style: Style;
  readonly size: number;
  readonly rise: number;
}

interface Character extends Position {
  readonly text: string;
  readonly span: Span;
}

interface Placed {
  readonly text: string;
  readonly span: Span;
  readonly y: number;
  advance: number;
  x: number;
}

export interface TextSetting extends Pick<Run, 'clip' | 'order'> {
  readonly matrix: Matrix;
  readonly viewport: Point;
  readonly style: Style;
  readonly opacity: number;
}

/** Lays out a `<text>` element. An SVG file seldom holds its fonts, so widths are estimates. */
export function runsOfText(palette: Palette, element: Element, setting: TextSetting): Run[] {
  const characters: Character[] = [];
  collect(palette, element, setting.style, 0, setting.viewport, characters);
  // Between characters that the file places itself, white space is only the layout of its source.
  const isSeen = ({ text, x }: Character, index: number): boolean =>
    text !== ' ' || x !== undefined || (index + 1 < characters.length && characters[index + 1]?.x === undefined);
  const lines: Placed[][] = [];
  for (const placed of chunksOf(characters.filter(isSeen)).flat()) {
    const last = lines.at(-1);
    const before = last?.at(-1);
    // Where the file places each character, a small gap is only the error of the estimate.
    if (before && Math.abs(placed.x - before.x - before.advance) < WIDTH_ERROR * before.span.size)
      before.advance = placed.x - before.x;
    if (last?.[0]?.span === placed.span && last[0].y === placed.y) last.push(placed);
    else lines.push([placed]);
  }
  return lines.flatMap((line) => runOf(palette, line, setting));
}

function collect(
  palette: Palette,
  element: Element,
  style: Style,
  outerRise: number,
  viewport: Point,
  into: Character[],
): void {
  if (style.display === 'none') return;
  const size = Number(style['font-size']);
  const shift = style['baseline-shift'];
  const scriptShift = SCRIPT_SHIFTS.get(shift ?? '');
  const span = {
    style,
    size,
    rise: outerRise + (scriptShift ? scriptShift * size : (lengthOf(shift, size, size) ?? 0)),
  };
  const first = into.length;
  for (const child of element.children) {
    if (typeof child === 'string') {
      for (const text of child.replace(/[ \t\r\n]+/g, ' ')) {
        if (text !== ' ' || (into.at(-1)?.text ?? ' ') !== ' ') into.push({ text, span });
      }
    } else if (['tspan', 'a', 'textPath'].includes(child.name)) {
      collect(palette, child, palette.sheet.styleOf(child, style), span.rise, viewport, into);
    }
  }
  // Each list of positions applies to the characters in turn; an inner element's own values win.
  for (const name of POSITIONS) {
    element.attributes[name]
      ?.trim()
      .split(/[\s,]+/)
      .forEach((value, index) => {
        const character = into[first + index];
        if (character) character[name] ??= lengthOf(value, viewport[name.endsWith('y') ? 1 : 0], size);
      });
  }
}

/** Each absolute x starts a chunk, which is anchored as a whole. */
function chunksOf(characters: readonly Character[]): Placed[][] {
  const chunks: Placed[][] = [];
  let [x, y] = [0, 0];
  for (const character of characters) {
    const { text, span } = character;
    if (character.x !== undefined || chunks.length === 0) chunks.push([]);
    x = (character.x ?? x) + (character.dx ?? 0);
    y = (character.y ?? y) + (character.dy ?? 0);
    const advance = estimatedWidth(text) * span.size * widthFactor(span.style['font-family'] ?? '');
    const drop = BASELINES.get(span.style['alignment-baseline'] ?? span.style['dominant-baseline'] ?? '') ?? 0;
    chunks.at(-1)?.push({ text, span, advance, x, y: y - span.rise + drop * span.size });
    x += advance;
  }
  for (const chunk of chunks) {
    const [first, last] = [chunk[0], chunk.findLast(({ text }) => text !== ' ')];
    if (!first || !last) continue;
    const shift = (last.x + last.advance - first.x) * (ANCHORS.get(first.span.style['text-anchor'] ?? '') ?? 0);
    for (const placed of chunk) placed.x -= shift;
  }
  return chunks;
}

function widthFactor(family: string): number {
  const first = family.split(',')[0] ?? '';
  if (/DejaVu|Verdana|Vera/i.test(first)) return 1.14;
  return /Times|^\W*serif/i.test(first) ? 0.9 : 1;
}

function runOf(palette: Palette, line: readonly Placed[], { matrix, opacity, clip, order }: TextSetting): Run[] {
  const span = line[0]?.span;
  const paint =
    span && (paintOf(palette, span.style, 'fill', opacity) ?? paintOf(palette, span.style, 'stroke', opacity));
  if (!span || !paint || !(span.size > 0)) return [];
  const scale = scaleOf(matrix);
  const glyphs = line.map(({ text, advance, x, y }) => ({
    text,
    origin: transform(matrix, x, y),
    advance: advance * Math.hypot(matrix[0], matrix[1]),
    box: transformBox(matrix, { left: x, top: y - CAPITAL_HEIGHT * span.size, right: x + advance, bottom: y }),
  }));
  const font = span.style['font-family'] ?? '';
  return [{ glyphs, angle: angleOf(matrix), size: span.size * scale, font, colour: paint.colour, clip, order }];
}
