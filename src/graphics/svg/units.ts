import { compose, IDENTITY, rotation, scaling, translation, type Matrix } from '../geometry';
import type { Point } from '../types';

const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/gi;
export const PIXELS_PER_POINT = 96 / 72;
const PIXELS = new Map(Object.entries({ px: 1, pt: PIXELS_PER_POINT, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4 }));

export function numbersIn(text: string | undefined): number[] {
  return (text?.match(NUMBER) ?? []).map(Number);
}

/** In user units. A percentage is of `whole`. */
export function lengthOf(text: string | undefined, whole: number, em: number): number | undefined {
  const value = parseFloat(text ?? '');
  if (!Number.isFinite(value)) return undefined;
  const unit = /(%|[a-z]{2})\s*$/.exec(text ?? '')?.[1] ?? 'px';
  return value * (PIXELS.get(unit) ?? { '%': whole / 100, em, ex: em / 2 }[unit] ?? 1);
}

export function transformOf(text: string | undefined): Matrix {
  let matrix = IDENTITY;
  for (const [, name = '', values] of text?.matchAll(/\b([a-zA-Z]+)\s*\(([^()]*)\)/g) ?? []) {
    matrix = compose(matrix, stepOf(name, numbersIn(values)));
  }
  return matrix;
}

function stepOf(name: string, values: readonly number[]): Matrix {
  const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = values;
  const slope = Math.tan((a * Math.PI) / 180);
  switch (name) {
    case 'matrix':
      return [a, b, c, d, e, f];
    case 'translate':
      return translation(a, b);
    case 'scale':
      return scaling(a, values[1]);
    case 'rotate':
      return compose(compose(translation(b, c), rotation(-a)), translation(-b, -c));
    case 'skewX':
      return [1, 0, slope, 1, 0, 0];
    case 'skewY':
      return [1, slope, 0, 1, 0, 0];
    default:
      return IDENTITY;
  }
}

/** From the units of a `viewBox` to those of its viewport. */
export function fitViewBox(viewBox: readonly number[], [width, height]: Point, aspect = 'xMidYMid'): Matrix {
  const [x = 0, y = 0, innerWidth = 0, innerHeight = 0] = viewBox;
  if (innerWidth <= 0 || innerHeight <= 0) return IDENTITY;
  const scales = [width / innerWidth, height / innerHeight] as const;
  if (aspect.includes('none')) return compose(scaling(...scales), translation(-x, -y));
  const scale = (aspect.includes('slice') ? Math.max : Math.min)(...scales);
  const share = (axis: string): number => (aspect.includes(`${axis}Min`) ? 0 : aspect.includes(`${axis}Max`) ? 1 : 0.5);
  const offset = translation((width - innerWidth * scale) * share('x'), (height - innerHeight * scale) * share('Y'));
  return compose(offset, compose(scaling(scale), translation(-x, -y)));
}
