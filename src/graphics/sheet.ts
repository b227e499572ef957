import type { GraphicFile } from '../paper/types';
import { InputError } from '../system/errors';
import type { Access } from './access';
import { imageOf, pixelsOf } from './raster';
import { render } from './render';
import type { Pixels } from './types';

/** More would be too small to make out. */
const MAX_PICTURES = 16;
/** The white space between pictures, as a share of a cell's width. */
const GUTTER = 0.02;

/** The files in rows on one white sheet whose longer edge is `edge` pixels. Those that cannot be read are left out. */
export async function renderSheet(files: readonly GraphicFile[], edge: number, access: Access): Promise<Pixels> {
  const shown = files.slice(0, MAX_PICTURES);
  const pictures: Pixels[] = [];
  let failure: unknown;
  for (const file of shown) {
    try {
      pictures.push(await render(file, edge, access));
    } catch (error) {
      failure ??= error;
    }
  }
  if (pictures.length === 0) throw failure ?? new InputError('The figure has no graphics file.');

  const aspect = pictures.reduce((sum, { width, height }) => sum + height / width, 0) / pictures.length;
  const { columns, rows, cellWidth } = gridFor(pictures.length, aspect, edge);
  const [width, height] = [atLeastOne(columns * cellWidth), atLeastOne(rows * cellWidth * aspect)];
  const gutter = pictures.length > 1 ? GUTTER * cellWidth : 0;
  const rgb = new Uint8Array(width * height * 3).fill(255);
  for (const [index, picture] of pictures.entries()) {
    const size = [width / columns, height / rows].map((side) => Math.max(1, Math.floor(side - gutter)));
    const cell = await pixelsOf((await imageOf(picture)).resize(size[0], size[1], { fit: 'inside' }));
    const left = Math.max(0, Math.floor((((index % columns) + 0.5) * width) / columns - cell.width / 2));
    const top = Math.max(0, Math.floor(((Math.floor(index / columns) + 0.5) * height) / rows - cell.height / 2));
    for (let y = 0; y < cell.height; y++) {
      rgb.set(cell.rgb.subarray(y * cell.width * 3, (y + 1) * cell.width * 3), ((top + y) * width + left) * 3);
    }
  }
  return { width, height, rgb };
}

/** The grid that gives the largest cells. */
function gridFor(count: number, aspect: number, edge: number): { columns: number; rows: number; cellWidth: number } {
  const grids = Array.from({ length: count }, (_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(count / (index + 1))];
    return { columns, rows, cellWidth: edge / Math.max(columns, rows * aspect) };
  });
  return grids.reduce((best, grid) => (grid.cellWidth > best.cellWidth ? grid : best));
}

function atLeastOne(length: number): number {
  return Math.max(1, Math.round(length));
}
