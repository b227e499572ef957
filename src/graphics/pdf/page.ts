import type { GraphicFile } from '../../paper/types';
import { InputError, messageOf } from '../../system/errors';
import type { FigureFile } from '../figure-file';
import { compose, rotation, scaling, transformBox, translation, type Matrix } from '../geometry';
import { viewOf, type View } from '../view';
import { discardPdfium, loadPdfium, type Pdfium } from './pdfium';

const PASSWORD_ERROR = 4;
const SECURITY_ERROR = 5;
/** A WebAssembly heap never shrinks, so the one that a huge figure has grown is given up. */
const MAX_IDLE_HEAP_BYTES = 256e6;

/** An open page of a PDF file. */
export interface Page {
  readonly pdfium: Pdfium;
  readonly bytes: Buffer;
  readonly document: number;
  readonly handle: number;
  readonly view: View;
  /** From PDF's own coordinates to the view. */
  readonly matrix: Matrix;
}

/** Opens the page that `file` names for the length of `use`. */
export async function withPage<T>({ name, bytes }: FigureFile, file: GraphicFile, use: (page: Page) => T): Promise<T> {
  const pdfium = await loadPdfium();
  const { api } = pdfium;
  let [address, document, handle] = [0, 0, 0];
  try {
    address = pdfium.allocate(bytes.length);
    pdfium.bytes(address, bytes.length).set(bytes);
    document = api.FPDF_LoadMemDocument(address, bytes.length, '');
    if (!document) throw refusal(name, api.FPDF_GetLastError());
    const [page, pages] = [file.page ?? 1, api.FPDF_GetPageCount(document)];
    if (pages > 0 && (page < 1 || page > pages)) {
      throw new InputError(`${name} has no page ${page}: its last is ${pages}. Check the page option.`);
    }
    handle = api.FPDF_LoadPage(document, page - 1);
    if (!handle) throw refusal(name);
    const view = viewOf(file, api.FPDF_GetPageWidthF(handle), api.FPDF_GetPageHeightF(handle));
    const result = use({
      pdfium,
      bytes,
      document,
      handle,
      view,
      matrix: compose(view.matrix, upright(pdfium, handle)),
    });
    close();
    return result;
  } catch (error) {
    if (error instanceof InputError) {
      close();
      throw error;
    }
    // After a trap the heap cannot be trusted.
    discardPdfium();
    throw new InputError(`${name} could not be read (${messageOf(error)}). Export the figure again.`, { cause: error });
  }

  function close(): void {
    if (handle) api.FPDF_ClosePage(handle);
    if (document) api.FPDF_CloseDocument(document);
    pdfium.free(address);
    if (pdfium.heapBytes > MAX_IDLE_HEAP_BYTES) discardPdfium();
  }
}

function refusal(name: string, code?: number): InputError {
  return code === PASSWORD_ERROR || code === SECURITY_ERROR
    ? new InputError(`${name} is encrypted. Save a copy without a password.`)
    : new InputError(`${name} is a damaged PDF file. Export the figure again.`);
}

/** From PDF's coordinates to those of the cropped and rotated page, measured from its top left. */
function upright(pdfium: Pdfium, handle: number): Matrix {
  const turn = compose(rotation(-90 * pdfium.api.FPDFPage_GetRotation(handle)), scaling(1, -1));
  pdfium.api.FPDF_GetPageBoundingBox(handle, pdfium.out);
  const crop = { left: pdfium.float(0), top: pdfium.float(1), right: pdfium.float(2), bottom: pdfium.float(3) };
  const { left, top } = transformBox(turn, crop);
  return compose(translation(-left, -top), turn);
}
