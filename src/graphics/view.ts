import path from 'node:path';
import type { GraphicFile } from '../paper/types';
import { InputError } from '../system/errors';
import { compose, rotation, transformBox, translation, type Matrix } from './geometry';
import type { Box } from './types';

/** The part of a picture that the paper shows, the way up that it shows it. */
export interface View {
  readonly width: number;
  readonly height: number;
  /** From the whole picture, measured from its top left. */
  readonly matrix: Matrix;
}

/** What `viewport` and `trim` leave of a picture whose size is given in points. */
export function shownBox(file: GraphicFile, width: number, height: number): Box {
  const [left, bottom, right, top] = file.viewport ?? [0, 0, width, height];
  const trim = file.trim ?? [0, 0, 0, 0];
  const box = {
    left: Math.max(0, left + trim[0]),
    top: Math.max(0, height - top + trim[3]),
    right: Math.min(width, right - trim[2]),
    bottom: Math.min(height, height - bottom - trim[1]),
  };
  if (box.right > box.left && box.bottom > box.top) return box;
  throw new InputError(`Nothing of ${path.basename(file.path)} is left to show. Check its size, trim and viewport.`);
}

export function viewOf(file: GraphicFile, width: number, height: number): View {
  const turn = rotation(file.angle ?? 0);
  const box = transformBox(turn, shownBox(file, width, height));
  return {
    width: box.right - box.left,
    height: box.bottom - box.top,
    matrix: compose(translation(-box.left, -box.top), turn),
  };
}
