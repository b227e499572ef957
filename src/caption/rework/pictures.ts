import type { ChartReading, FigureReader, ReadOptions } from '../../chart/types';
import { fileOf } from '../../paper/absence';
import type { Figure, Graphic, Span } from '../../paper/types';
import { InputError } from '../../system/errors';
import { panelLetter } from '../passages';

const MOST_PICTURES = 12;

export interface Picture {
  /** Null for a drawing in the source. */
  readonly graphic: Graphic | null;
  /** As in `(b)`, where the picture is all of a panel. */
  readonly letter: string | null;
  readonly reading: ChartReading;
}

/** The figure's pictures in source order, and why any could not be read. */
export async function readFigure(
  figure: Figure,
  reader: FigureReader,
  options: ReadOptions,
): Promise<{ pictures: Picture[]; notes: string[] }> {
  const all = [...figure.graphics, ...figure.drawings].sort((a, b) => a.span.start - b.span.start);
  const holds = (outer: Span, inner: Span): boolean =>
    outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;
  const pictures: Picture[] = [];
  const notes = all.length > MOST_PICTURES ? [`Only the first ${MOST_PICTURES} pictures were read.`] : [];
  for (const one of all.slice(0, MOST_PICTURES)) {
    const graphic = 'name' in one ? one : null;
    const panel = figure.panels.findIndex(
      ({ span }) => holds(span, one.span) && all.every((other) => other === one || !holds(span, other.span)),
    );
    try {
      pictures.push({
        graphic,
        letter: panel < 0 ? null : panelLetter(panel),
        reading: await reader.read('name' in one ? fileOf(one) : one, options),
      });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notes.push(error.message);
    }
  }
  return { pictures, notes };
}
