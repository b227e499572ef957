import { narrowClip, transformBox } from '../geometry';
import type { Painting } from '../painting';
import type { Run } from '../text/run';
import type { Box, Mark } from '../types';
import { DrawnGlyphs } from './drawn-glyphs';
import { clipOf, markOf, matrixOf, OBJECT, paintOf, type Setting } from './objects';
import type { Page } from './page';
import { PageText } from './text';

const UNIT_SQUARE = { left: 0, top: 0, right: 1, bottom: 1 };

/** Walks the objects of a page, through nested forms. */
export function paintingOfPage(page: Page): Painting {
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
