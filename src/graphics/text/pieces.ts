import { isMarker } from './markers';
import { alongAndUp, type Glyph, type Run } from './run';

/** A stretch of a run that surely belongs to one label, measured along its baseline. */
export interface Piece {
  readonly run: Run;
  readonly glyphs: readonly Glyph[];
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly baseline: number;
}

/** Gaps, in ems. A narrower one than `space` is kerning; a wider one than `label` parts two labels. */
export const GAP = { space: 0.15, thinSpace: 0.21, label: 0.62 };

export function isBlank(glyph: Glyph): boolean {
  return glyph.text.trim() === '';
}

/** Cuts a run at wide gaps, since some writers paint a whole row of tick labels in one operation. */
export function piecesOf(run: Run): Piece[] {
  const pieces: { run: Run; glyphs: Glyph[]; text: string; start: number; end: number; baseline: number }[] = [];
  let blanks = 0;
  for (const glyph of run.glyphs) {
    if (isBlank(glyph)) {
      blanks++;
      continue;
    }
    const [start, baseline] = alongAndUp(glyph.origin, run.angle);
    const last = pieces.at(-1);
    const joint = last && jointOf(last, glyph, (start - last.end) / run.size, blanks);
    if (last && typeof joint === 'string' && Math.abs(baseline - last.baseline) < run.size / 10) {
      last.text += joint + glyph.text;
      last.glyphs.push(glyph);
      last.end = Math.max(last.end, start + glyph.advance);
    } else {
      pieces.push({ run, glyphs: [glyph], text: glyph.text, start, end: start + glyph.advance, baseline });
    }
    blanks = 0;
  }
  return pieces;
}

/** What stands between a piece and the next glyph, or null when the glyph starts a new piece. */
function jointOf(piece: Piece, glyph: Glyph, gap: number, blanks: number): string | null {
  const previous = piece.glyphs.at(-1);
  if (!previous || isMarker(previous) || isMarker(glyph) || gap < -1) return null;
  if (blanks > 0) return gap <= GAP.label * Math.min(blanks, 2) ? ' ' : null;
  if (gap > GAP.label) return null;
  if (/\d/.test(previous.text) && /[\d−-]/.test(glyph.text)) return gap < GAP.thinSpace ? '' : null;
  return gap < GAP.space ? '' : ' ';
}
