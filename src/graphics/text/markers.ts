import { boxAround } from '../geometry';
import type { Mark, Point } from '../types';
import type { Glyph, Run } from './run';

interface Shape {
  readonly filled: string;
  readonly hollow: string;
  /** In a square from -1 to 1. */
  readonly points: readonly Point[];
}

const CIRCLE_POINTS = 16;

// prettier-ignore
const SHAPES: readonly Shape[] = [
  {
    filled: '●•⚫⬤', hollow: '○◯◦❍⚪',
    points: Array.from({ length: CIRCLE_POINTS }, (_, i) => (2 * Math.PI * i) / CIRCLE_POINTS).map((t) => [Math.cos(t), Math.sin(t)]),
  },
  { filled: '■◼▪', hollow: '□◻▫❏❐❑', points: [[-1, -1], [1, -1], [1, 1], [-1, 1]] },
  { filled: '▲▴', hollow: '△▵', points: [[0, -1], [1, 1], [-1, 1]] },
  { filled: '▼▾', hollow: '▽▿', points: [[0, 1], [-1, -1], [1, -1]] },
  { filled: '◆♦⬥', hollow: '◇◊♢', points: [[0, -1], [1, 0], [0, 1], [-1, 0]] },
];

function shapeOf(text: string): Shape | undefined {
  return text.length === 1 ? SHAPES.find((shape) => (shape.filled + shape.hollow).includes(text)) : undefined;
}

/** R and Mathematica draw the points of a plot as characters. */
export function isMarker(glyph: Glyph): boolean {
  return shapeOf(glyph.text) !== undefined;
}

export function markerOf(glyph: Glyph, run: Run): Mark {
  const { left, top, right, bottom } = glyph.box;
  const shape = shapeOf(glyph.text);
  const points = (shape?.points ?? []).map(([x, y]): Point => [
    (left + right + x * (right - left)) / 2,
    (top + bottom + y * (bottom - top)) / 2,
  ]);
  const paint = { colour: run.colour, opacity: 1 };
  const filled = shape?.filled.includes(glyph.text);
  return {
    outlines: [{ points, closed: true, curved: points.length === CIRCLE_POINTS }],
    box: boxAround(points),
    fill: filled ? paint : null,
    stroke: filled ? null : { ...paint, width: run.size / 20, dash: [] },
    clip: run.clip,
  };
}
