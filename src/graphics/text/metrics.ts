import { angleOf, compose, rotation, scaling, transformBox, translation } from '../geometry';
import type { Point, SceneText } from '../types';

/** Advance widths of a common sans-serif face, in ems, for text whose font is not at hand. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/\p{Mn}/u, 0],
  [/[ijl'|]/, 0.22],
  [/[ .,:;!/\\[\]Ift]/, 0.28],
  [/[()\-r{}`]/, 0.33],
  [/[ckszxyvJ]/, 0.5],
  [/[+=<>−×]/, 0.58],
  [/[mM%W@]/, 0.86],
  [/[wA-Z&]/, 0.69],
  [/[\u2e80-\ud7ff\uff00-\uff60]/, 1],
];
const USUAL_WIDTH = 0.556;

/** The height of a capital or a digit, in ems. */
export const CAPITAL_HEIGHT = 0.71;
export const SCRIPT_SIZE = 0.7;

/** In ems. */
export function estimatedWidth(text: string): number {
  return [...text].reduce((sum, each) => sum + (WIDTHS.find(([pattern]) => pattern.test(each))?.[1] ?? USUAL_WIDTH), 0);
}

/** Where a label hangs on its point: shares of its width from the left, and ems above its baseline. */
export interface Anchor {
  readonly along: number;
  readonly up: number;
}

/** A label that TeX would set at `point`, its box estimated. */
export function placeLabel(label: Omit<SceneText, 'box'>, point: Point, { along, up }: Anchor): SceneText {
  const scripts = label.text.match(/(?<=[_^]\{)[^}]*/g)?.join('') ?? '';
  const ems = estimatedWidth(label.text.replace(/[_^]\{[^}]*\}/g, '')) + SCRIPT_SIZE * estimatedWidth(scripts);
  const box = { left: -along * ems, right: (1 - along) * ems, top: up - CAPITAL_HEIGHT, bottom: up };
  const matrix = compose(compose(translation(...point), rotation(label.angle)), scaling(label.size));
  return { ...label, angle: angleOf(matrix), box: transformBox(matrix, box) };
}
