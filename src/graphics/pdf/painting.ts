import type { GraphicFile } from '../../paper/types';
import type { FigureFile } from '../figure-file';
import { narrowClip, transformBox } from '../geometry';
import type { Painting } from '../painting';
import { UNKNOWN, type Run } from '../text/run';
import type { Box, Mark } from '../types';
import { DrawnGlyphs } from './drawn-glyphs';
import { labelHatching, TILED } from './hatching';
import { mapGlyphNames } from './named-fonts';
import { clipOf, markOf, matrixOf, OBJECT, paintOf, type Setting } from './objects';
import { withPage, type Page } from './page';
import { PdfSource } from './source';
import { PageText } from './text';

const UNIT_SQUARE = { left: 0, top: 0, right: 1, bottom: 1 };

/** What a page paints. Where PDFium leaves characters or hatching unknown, a mended copy of the file is read. */
export async function paintingOfPdf(figure: FigureFile, file: GraphicFile): Promise<Painting> {
  const { painting, bytes, unlabel } = await withPage(figure, file, (page) => {
    const painting = paintingOfPage(page);
    const unknown = painting.runs.some(({ glyphs }) => glyphs.some(({ text }) => text === UNKNOWN));
    const tiled = painting.marks.some(({ fill }) => fill?.colour === TILED);
    if (!unknown && !tiled) return { painting };
    const source = new PdfSource(page);
    if (unknown) mapGlyphNames(source);
    const unlabel = tiled ? labelHatching(source) : undefined;
    return { painting, unlabel, bytes: source.changedFile() };
  });
  const mended = bytes && (await withPage({ ...figure, bytes }, file, paintingOfPage).catch(() => null));
  if (mended?.marks.length !== painting.marks.length) return painting;
  return unlabel ? { ...mended, marks: mended.marks.map(unlabel) } : mended;
}

/** Walks the objects of a page, through nested forms. */
function paintingOfPage(page: Page): Painting {
  const { pdfium, handle, view } = page;
  const { api } = pdfium;
  const text = new PageText(page);
  const drawnGlyphs = new DrawnGlyphs(page);
  const runs: Run[] = [];
  const marks: Mark[] = [];
  const images: Box[] = [];

  function visit(object: number, setting: Setting): void {
    const type = api.FPDFPageObj_GetType(object);
    if (type === OBJECT.path) {
      const mark = markOf(pdfium, object, setting);
      if (mark) marks.push(mark);
    } else if (type === OBJECT.text) {
      const run = text.runOf(object, setting, marks.length);
      if (run) runs.push(run);
    } else if (type === OBJECT.image) {
      const box = transformBox(matrixOf(pdfium, object, setting), UNIT_SQUARE);
      images.push(narrowClip(clipOf(pdfium, object, setting), box) ?? box);
    } else if (type === OBJECT.form) {
      visitForm(object, setting);
    }
  }

  function visitForm(form: number, outer: Setting): void {
    const setting = {
      matrix: matrixOf(pdfium, form, outer),
      clip: clipOf(pdfium, form, outer),
      opacity: paintOf(pdfium, form, 'fill', outer)?.opacity ?? outer.opacity,
      clipBounds: new Map(),
    };
    const glyph = drawnGlyphs.runOf(form, setting, marks.length);
    if (glyph) runs.push(glyph);
    const count = glyph ? 0 : api.FPDFFormObj_CountObjects(form);
    for (let index = 0; index < count; index++) visit(api.FPDFFormObj_GetObject(form, index), setting);
  }

  const setting = { matrix: page.matrix, clip: null, opacity: 1, clipBounds: new Map() };
  const count = api.FPDFPage_CountObjects(handle);
  for (let index = 0; index < count; index++) visit(api.FPDFPage_GetObject(handle, index), setting);
  return { width: view.width, height: view.height, runs, labels: [], marks, images };
}
