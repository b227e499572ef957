import { resizeImage } from '../resize';
import type { Image } from '../types';

/** Each tile costs a pass of the vision tower. */
const MAX_TILES_A_SIDE = 2;

/** The tiles that the model sees before the whole picture. */
export interface Grid {
  readonly rows: number;
  readonly columns: number;
}

export const WHOLE_ONLY: Grid = { rows: 0, columns: 0 };

export function gridFor({ width, height }: Image, tileSize: number): Grid {
  const longer = Math.max(width, height);
  if (longer <= tileSize) return WHOLE_ONLY;
  const count = (edge: number): number => Math.ceil((MAX_TILES_A_SIDE * edge) / longer);
  return { rows: count(height), columns: count(width) };
}

/** The grid's tiles, row by row, and then the whole picture. */
export function tilesOf(image: Image, { rows, columns }: Grid, size: number): Image[] {
  if (rows === 0) return [image];
  const fitted = resizeImage(image, columns * size, rows * size);
  const tiles = Array.from({ length: rows * columns }, (_, index) => {
    const [left, top] = [(index % columns) * size, Math.floor(index / columns) * size];
    const rgb = new Uint8Array(size * size * 3);
    for (let y = 0; y < size; y++) {
      const start = ((top + y) * fitted.width + left) * 3;
      rgb.set(fitted.rgb.subarray(start, start + size * 3), y * size * 3);
    }
    return { width: size, height: size, rgb };
  });
  return [...tiles, fitted];
}
