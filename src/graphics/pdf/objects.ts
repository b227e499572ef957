import { compose, narrowClip, scaleOf, type Matrix } from '../geometry';
import { boxOfOutlines, colourOf, Pen } from '../pen';
import type { Box, Mark, Outline, Paint, Point, Stroke } from '../types';
import type { Pdfium } from './pdfium';

export const OBJECT = { text: 1, path: 2, image: 3, shading: 4, form: 5 };
const SEGMENT = { line: 0, curve: 1, move: 2 };

/** What the forms around an object do to it. */
export interface Setting {
  readonly matrix: Matrix;
  readonly clip: Box | null;
  readonly opacity: number;
  /** The bounds of clip paths by their address: thousands of objects may share one long path. */
  readonly clipBounds: Map<number, Box>;
}

/** The matrix that a call has just returned. */
export function returnedMatrix(pdfium: Pdfium): Matrix {
  return [pdfium.float(0), pdfium.float(1), pdfium.float(2), pdfium.float(3), pdfium.float(4), pdfium.float(5)];
}

export function matrixOf(pdfium: Pdfium, object: number, setting: Setting): Matrix {
  return pdfium.api.FPDFPageObj_GetMatrix(object, pdfium.out)
    ? compose(setting.matrix, returnedMatrix(pdfium))
    : setting.matrix;
}

export function clipOf(pdfium: Pdfium, object: number, setting: Setting): Box | null {
  const { api } = pdfium;
  const path = api.FPDFPageObj_GetClipPath(object);
  let clip = setting.clip;
  for (let index = api.FPDFClipPath_CountPaths(path) - 1; index >= 0; index--) {
    const segmentAt = (segment: number): number => api.FPDFClipPath_GetPathSegment(path, index, segment);
    const bounds =
      setting.clipBounds.get(segmentAt(0)) ??
      boxOfOutlines(trace(pdfium, setting.matrix, api.FPDFClipPath_CountPathSegments(path, index), segmentAt));
    setting.clipBounds.set(segmentAt(0), bounds);
    clip = narrowClip(clip, bounds);
  }
  return clip;
}

/** Null when the paint is wholly transparent. */
export function paintOf(pdfium: Pdfium, object: number, part: 'fill' | 'stroke', setting: Setting): Paint | null {
  const { api, out } = pdfium;
  const read = part === 'fill' ? api.FPDFPageObj_GetFillColor : api.FPDFPageObj_GetStrokeColor;
  if (!read(object, out, out + 4, out + 8, out + 12)) return { colour: '#000000', opacity: setting.opacity };
  const opacity = (pdfium.integer(3) / 255) * setting.opacity;
  return opacity > 0 ? { colour: colourOf(pdfium.integer(0), pdfium.integer(1), pdfium.integer(2)), opacity } : null;
}

export function outlinesOf(pdfium: Pdfium, path: number, matrix: Matrix): Outline[] {
  const { api } = pdfium;
  return trace(pdfium, matrix, api.FPDFPath_CountSegments(path), (index) => api.FPDFPath_GetPathSegment(path, index));
}

export function markOf(pdfium: Pdfium, path: number, setting: Setting): Mark | null {
  pdfium.api.FPDFPath_GetDrawMode(path, pdfium.out, pdfium.out + 4);
  const [filled, stroked] = [pdfium.integer(0), pdfium.integer(1)];
  const matrix = matrixOf(pdfium, path, setting);
  const fill = filled ? paintOf(pdfium, path, 'fill', setting) : null;
  const stroke = stroked ? strokeOf(pdfium, path, scaleOf(matrix), setting) : null;
  const outlines = fill || stroke ? outlinesOf(pdfium, path, matrix) : [];
  if (outlines.length === 0) return null;
  return { outlines, box: boxOfOutlines(outlines), fill, stroke, clip: clipOf(pdfium, path, setting) };
}

const MAX_DASHES = 32;

function strokeOf(pdfium: Pdfium, path: number, scale: number, setting: Setting): Stroke | null {
  const { api, out } = pdfium;
  const paint = paintOf(pdfium, path, 'stroke', setting);
  if (!paint) return null;
  api.FPDFPageObj_GetStrokeWidth(path, out);
  const width = pdfium.float(0) * scale;
  const count = api.FPDFPageObj_GetDashCount(path);
  const dashed = count > 0 && api.FPDFPageObj_GetDashArray(path, out, MAX_DASHES);
  const dash = dashed ? Array.from({ length: count }, (_, index) => pdfium.float(index) * scale) : [];
  return { colour: paint.colour, opacity: paint.opacity, width, dash };
}

function trace(pdfium: Pdfium, matrix: Matrix, count: number, segmentAt: (index: number) => number): Outline[] {
  const { api, out } = pdfium;
  const pen = new Pen(matrix);
  // A curve arrives as three segments: two control points, then its end.
  let controls: Point[] = [];
  for (let index = 0; index < count; index++) {
    const segment = segmentAt(index);
    api.FPDFPathSegment_GetPoint(segment, out, out + 4);
    const [x, y] = [pdfium.float(0), pdfium.float(1)];
    const type = api.FPDFPathSegment_GetType(segment);
    if (type === SEGMENT.move) pen.moveTo(x, y);
    else if (type === SEGMENT.line) pen.lineTo(x, y);
    else if (controls[0] && controls[1]) {
      pen.curveTo(controls[0], controls[1], [x, y]);
      controls = [];
    } else controls.push([x, y]);
    if (api.FPDFPathSegment_GetClose(segment)) pen.close();
  }
  return pen.outlines;
}
