import type { Box, Point, Scene, SceneText, Stroke } from '../../graphics/types';
import { median, pairs } from '../lists';
import { withoutArrows } from './arrows';
import { boundsOf, length, middle, Sweep, type Direction } from './geometry';
import { shapesOf, type Shape } from './shapes';

/** A level or upright stroke: an axis, a tick mark, a grid line, a whisker. */
export interface Rule {
  readonly box: Box;
  readonly stroke: Stroke;
  readonly shape: Shape;
}

/** A scene, sorted out for decoding. */
export interface Sheet {
  readonly page: Box;
  readonly exact: boolean;
  /** The usual text height, by which nearness is judged at any size of page. */
  readonly em: number;
  /** How far apart two positions may be and still be the same. */
  readonly slack: number;
  readonly texts: readonly SceneText[];
  readonly shapes: readonly Shape[];
  readonly images: readonly Box[];
  /** By the direction in which they run. */
  readonly rules: Readonly<Record<Direction, readonly Rule[]>>;
  /** By the axis on which they mark a position: upright rules under `x`. */
  readonly rulesAt: Readonly<Record<Direction, Sweep<Rule>>>;
}

const EXACT_SLACK_EM = 0.025;
const PIXEL_SLACK = 2;
const UNKNOWN_GLYPH = '\uFFFD';

export function sheetOf(scene: Scene): Sheet {
  const texts = scene.texts.filter(
    ({ text }) => text.trim() !== '' && text.replaceAll(UNKNOWN_GLYPH, '').length > text.length / 2,
  );
  const em = median(texts.map((text) => text.size)) || Math.min(scene.width, scene.height) / 30;
  const slack = scene.exact ? EXACT_SLACK_EM * em : PIXEL_SLACK;
  const drawn = shapesOf(scene.marks, em, slack);
  const shapes = scene.exact ? withoutArrows(drawn, em, slack) : drawn;
  const all = shapes.flatMap((shape) => rulesOf(shape, em, slack));
  const level = all.filter(({ box }) => length(box, 'x') > length(box, 'y'));
  const upright = all.filter(({ box }) => length(box, 'y') > length(box, 'x'));
  return {
    page: { left: 0, top: 0, right: scene.width, bottom: scene.height },
    exact: scene.exact,
    em,
    slack,
    texts,
    shapes,
    images: scene.images,
    rules: { x: level, y: upright },
    rulesAt: {
      x: new Sweep(upright, ({ box }) => middle(box, 'x')),
      y: new Sweep(level, ({ box }) => middle(box, 'y')),
    },
  };
}

function rulesOf(shape: Shape, em: number, slack: number): Rule[] {
  const { box, stroke, fill } = shape;
  if (shape.form === 'rectangle' && fill && !stroke) {
    const [width, long] = [length(box, 'x'), length(box, 'y')].sort((a, b) => a - b) as [number, number];
    return width < 0.15 * em && long > 2 * width ? [{ box, stroke: { ...fill, width, dash: [] }, shape }] : [];
  }
  if (!stroke || shape.form !== 'line' || shape.curved) return [];
  const sides = pairs(shape.points);
  const straight = ([a, b]: [Point, Point]): boolean =>
    Math.min(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])) <= slack / 2;
  return sides.length <= 8 && sides.every(straight)
    ? sides.map((ends) => ({ box: boundsOf(ends), stroke, shape }))
    : [];
}

export function isLevel(text: SceneText): boolean {
  return Math.abs(text.angle) < 5;
}

export function isUpright(text: SceneText): boolean {
  return Math.abs(Math.abs(text.angle) - 90) < 5 || Math.abs(text.angle - 270) < 5;
}
