import type { GraphicFile } from '../paper/types';
import { loadFigureFile } from './figure-file';
import { withPage } from './pdf/page';
import { renderPage } from './pdf/render';
import { rasterise } from './raster';
import type { Pixels } from './types';

/** What the paper shows of a file, `edge` pixels along its longer side. A bitmap is never enlarged. */
export async function render(file: GraphicFile, edge: number): Promise<Pixels> {
  const figure = await loadFigureFile(file.path);
  return figure.format === 'pdf'
    ? withPage(figure, file, (page) => renderPage(page, edge))
    : rasterise(figure, file, edge);
}
