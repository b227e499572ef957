import { compose, scaling } from '../geometry';
import type { Pixels } from '../types';
import type { Page } from './page';

const BGR_FORMAT = 2;
const WHITE = 0xffffffff;
const RGB_ORDER = 0x10;

/** The page's view, `edge` pixels along its longer side. Annotations are left out, as TeX leaves them out. */
export function renderPage({ pdfium, handle, view }: Page, edge: number): Pixels {
  const { api } = pdfium;
  const scale = edge / Math.max(view.width, view.height);
  const width = Math.max(1, Math.round(view.width * scale));
  const height = Math.max(1, Math.round(view.height * scale));
  const length = width * height * 3;
  const buffer = pdfium.allocate(length);
  const bitmap = api.FPDFBitmap_CreateEx(width, height, BGR_FORMAT, buffer, width * 3);
  api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  const matrix = compose(scaling(scale), view.matrix);
  const address = pdfium.floats([...matrix, 0, 0, width, height]);
  api.FPDF_RenderPageBitmapWithMatrix(bitmap, handle, address, address + 4 * matrix.length, RGB_ORDER);
  const rgb = pdfium.bytes(buffer, length).slice();
  api.FPDFBitmap_Destroy(bitmap);
  pdfium.free(buffer);
  return { width, height, rgb };
}
