import type { Box } from '../../types';
import { differenceAt } from '../rgb';
import type { Sheet } from './sheet';

/** A picture's contrast to its page or panel, whatever has been rubbed out; 0 beyond its edges. */
export interface Shade {
  readonly width: number;
  readonly height: number;
  readonly ink: (x: number, y: number) => number;
}

/** An upright edge, with bare ground on its outer side. */
interface Side {
  readonly x: number;
  readonly top: number;
  readonly bottom: number;
}

const FAINTEST_SIDE = 60;
const SHORTEST_SIDE = 6;
const NARROWEST_BODY = 7;
/** More sides than this are text or a texture. */
const MOST_SIDES = 4000;

export function shadeOf(sheet: Sheet, transposed: boolean): Shade {
  const { width, height, rgb } = sheet.layers;
  const at = (x: number, y: number): number =>
    x < 0 || y < 0 || x >= width || y >= height ? 0 : differenceAt(rgb, y * width + x, sheet.groundAt(y * width + x));
  return transposed ? { width: height, height: width, ink: (x, y) => at(y, x) } : { width, height, ink: at };
}

/** Rectangles of any filling, found by two sides of one extent that a top and a bottom join. Edges are the middles of the outline. */
export function findBodies(shade: Shade, unit: number): Box[] {
  const [lefts, rights] = sidesOf(shade, unit);
  if (lefts.length > MOST_SIDES) return [];
  const isInked = (from: number, to: number, y: number, inward: number): boolean => {
    let bare = 0;
    for (let x = from; x <= to; x++)
      bare += Number(Math.max(shade.ink(x, y), shade.ink(x, y + inward)) < 0.7 * FAINTEST_SIDE);
    return bare <= 0.05 * (to - from);
  };
  const bodies: Box[] = [];
  for (const left of lefts) {
    const right = rights.find(
      ({ x, top, bottom }) =>
        x - left.x >= NARROWEST_BODY * unit &&
        Math.max(Math.abs(top - left.top), Math.abs(bottom - left.bottom)) <= 2.5 * unit,
    );
    if (!right) continue;
    const [top, bottom] = [Math.max(left.top, right.top), Math.min(left.bottom, right.bottom)];
    const isKnown = bodies.some(
      (body) => Math.abs(left.x - body.left) < 4 * unit && top < body.bottom && bottom > body.top,
    );
    if (isKnown || !isInked(left.x, right.x, top, 1) || !isInked(left.x, right.x, bottom - 1, -1)) continue;
    const inset = 0.75 * unit;
    bodies.push({ left: left.x + inset, right: right.x + 1 - inset, top: top + inset, bottom: bottom - inset });
  }
  return bodies;
}

/** The left and the right sides, each from left to right. A grid line may pass behind them. */
function sidesOf({ width, height, ink }: Shade, unit: number): [Side[], Side[]] {
  const sides: [Side[], Side[]] = [[], []];
  const reach = Math.ceil(1.5 * unit);
  for (let x = 0; x < width; x++) {
    for (let top = 0; top < height; top++) {
      let bottom = top;
      while (ink(x, bottom) >= FAINTEST_SIDE) bottom++;
      if (bottom - top >= SHORTEST_SIDE * unit) {
        sides.forEach((found, index) => {
          let open = 0;
          for (let y = top; y < bottom; y++)
            open += Number(ink(x + (index === 0 ? -reach : reach), y) < 0.5 * ink(x, y));
          if (open >= 0.7 * (bottom - top)) found.push({ x, top, bottom });
        });
      }
      top = bottom;
    }
  }
  // Of the columns of one right side, the outermost counts.
  const isOuter = (side: Side, index: number, all: readonly Side[]): boolean =>
    !all
      .slice(index + 1, index + 40)
      .some(
        (next) => next.x === side.x + 1 && Math.abs(next.top - side.top) + Math.abs(next.bottom - side.bottom) <= 3,
      );
  return [sides[0], sides[1].filter(isOuter)];
}
