import type { Box } from '../types';

/** A set of pixels, each given as `y * width + x`. Its box runs along their outer edges. */
export interface Patch {
  readonly pixels: readonly number[];
  readonly box: Box;
}

export function patchOf(pixels: readonly number[], width: number): Patch {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  for (const pixel of pixels) {
    const x = pixel % width;
    const y = (pixel - x) / width;
    if (x < left) left = x;
    if (x >= right) right = x + 1;
    if (y < top) top = y;
    if (y >= bottom) bottom = y + 1;
  }
  return { pixels, box: { left, top, right, bottom } };
}

/** Splits pixels into the groups that touch at a side or a corner. */
export function connectedPatches(pixels: readonly number[], width: number): Patch[] {
  const { box } = patchOf(pixels, width);
  // A margin of one pixel saves the tests for the edges.
  const stride = box.right - box.left + 2;
  const waiting = new Uint8Array(pixels.length > 0 ? stride * (box.bottom - box.top + 2) : 0);
  const cellOf = (pixel: number): number =>
    (Math.floor(pixel / width) - box.top + 1) * stride + (pixel % width) - box.left + 1;
  for (const pixel of pixels) waiting[cellOf(pixel)] = 1;

  const patches: Patch[] = [];
  for (const seed of pixels) {
    if (!waiting[cellOf(seed)]) continue;
    waiting[cellOf(seed)] = 0;
    const members = [seed];
    for (const pixel of members) {
      const cell = cellOf(pixel);
      for (let dy = -1; dy <= 1; dy++) {
        for (let dx = -1; dx <= 1; dx++) {
          if (!waiting[cell + dy * stride + dx]) continue;
          waiting[cell + dy * stride + dx] = 0;
          members.push(pixel + dy * width + dx);
        }
      }
    }
    patches.push(patchOf(members, width));
  }
  return patches;
}

export const widthOf = (box: Box): number => box.right - box.left;
export const heightOf = (box: Box): number => box.bottom - box.top;
export const longerSide = (box: Box): number => Math.max(widthOf(box), heightOf(box));
export const shorterSide = (box: Box): number => Math.min(widthOf(box), heightOf(box));

export function enclose(a: Box, b: Box): Box {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

export function grow({ left, top, right, bottom }: Box, x: number, y: number = x): Box {
  return { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
}

/** Swaps x and y, so that one piece of code serves rows and columns. */
export function transpose({ left, top, right, bottom }: Box): Box {
  return { left: top, top: left, right: bottom, bottom: right };
}

/** Splits items into the groups that `isLinked` connects. */
export function clusters<T>(items: readonly T[], isLinked: (a: T, b: T) => boolean): T[][] {
  const waiting = new Set(items);
  const groups: T[][] = [];
  for (const seed of waiting) {
    waiting.delete(seed);
    const group = [seed];
    for (const member of group) {
      for (const other of waiting) if (isLinked(member, other) && waiting.delete(other)) group.push(other);
    }
    groups.push(group);
  }
  return groups;
}
