/** All that is known of one figure. Its own present caption is never part of it. */
import type { ChartPanel, ChartReading, FigureReader, ReadOptions } from '../chart/types';
import { absenceOf } from '../paper/absence';
import type { Caption, Drawing, Figure, GraphicFile, Panel, Paper, Span } from '../paper/types';
import { messageOf } from '../system/errors';
import { likeFigures, namesOf, nameWords, writtenCaption } from './neighbours';
import { contentWords, jaccard } from './overlap';
import { panelLetter, type Sentence, sentencesAbout, withoutAsides } from './passages';
import type { DraftRequest } from './types';

const MOST_PICTURES = 6;
const MOST_WITH_OCR = 2;
const NEIGHBOURS_OPENED = 4;
const NEIGHBOURS_KEPT = 2;
const PICTURE_LIKENESS = 0.5;

/** Another figure's caption. It lends style, not facts. */
export interface Neighbour {
  readonly label: string | null;
  readonly caption: Caption;
  readonly names: readonly string[];
  readonly words: readonly string[];
  readonly likeness: number;
}

export interface Evidence {
  readonly span: Span;
  /** The letter of the panel that is being captioned, as in `(b)`; null for a whole figure. */
  readonly panel: string | null;
  readonly title: string;
  readonly abstract: string;
  readonly section: string;
  readonly names: readonly string[];
  /** Each panel's caption as LaTeX, or an empty string. For a panel, the figure's caption. */
  readonly parts: readonly string[];
  readonly pictureCount: number;
  readonly files: readonly GraphicFile[];
  readonly readings: readonly ChartReading[];
  readonly sentences: readonly Sentence[];
  readonly neighbours: readonly Neighbour[];
  readonly notes: readonly string[];
}

/** A box plot's series are its quartiles, which the picture does not name. */
export function seriesNames({ kind, series }: ChartPanel): (string | null)[] {
  return kind === 'box' ? [] : series.map(({ name }) => name);
}

export function pictureWords(readings: readonly ChartReading[]): string[] {
  const named = readings
    .flatMap(({ chart }) => chart.panels)
    .flatMap((panel) => [panel.title, panel.y.label, panel.x.label, ...seriesNames(panel)]);
  // A bare number or letter, such as a cell of a matrix, says nothing away from its place.
  const telling = readings.flatMap(({ chart }) => chart.words).filter((word) => word.length > 1 && /\p{L}/u.test(word));
  return [...new Set([...named, ...telling].flatMap((word) => word || []))].filter((word) => !word.includes('\uFFFD'));
}

function picturesOf(figure: Figure, panel?: Panel): (GraphicFile | Drawing)[] {
  const inside = ({ span }: Drawing): boolean =>
    !panel || (span.start >= panel.span.start && span.end <= panel.span.end);
  return [...(panel ?? figure).graphics.flatMap(({ file }) => file ?? []), ...figure.drawings.filter(inside)];
}

async function readPictures(
  pictures: readonly (GraphicFile | Drawing)[],
  reader: FigureReader,
  { signal, ocr = true }: ReadOptions,
): Promise<{ readings: ChartReading[]; notes: string[]; unread: Set<GraphicFile | Drawing> }> {
  const read = { readings: [] as ChartReading[], notes: [] as string[], unread: new Set<GraphicFile | Drawing>() };
  for (const [index, picture] of pictures.slice(0, MOST_PICTURES).entries()) {
    try {
      read.readings.push(await reader.read(picture, { signal, ocr: ocr && index < MOST_WITH_OCR }));
    } catch (error) {
      signal?.throwIfAborted();
      read.notes.push(messageOf(error));
      read.unread.add(picture);
    }
  }
  return read;
}

async function neighbourFigures(
  { paper, figure }: DraftRequest,
  reader: FigureReader,
  signal: AbortSignal | undefined,
): Promise<Neighbour[]> {
  // Without OCR, which would take seconds for each of them.
  const wordsIn = async (pictured: Figure): Promise<string[]> =>
    pictureWords((await readPictures(picturesOf(pictured).slice(0, 1), reader, { signal, ocr: false })).readings);
  const own = contentWords((await wordsIn(figure)).join(' '));
  const neighbours: Neighbour[] = [];
  for (const { figure: other, likeness } of likeFigures(paper, figure).slice(0, NEIGHBOURS_OPENED)) {
    const words = own.length > 0 ? await wordsIn(other) : [];
    const alike = PICTURE_LIKENESS * jaccard(own, contentWords(words.join(' ')));
    neighbours.push(...asNeighbour(other, words, likeness + alike));
  }
  return neighbours;
}

function neighbourPanels(paper: Paper, figure: Figure, panel: Panel): Neighbour[] {
  const own = nameWords(namesOf(panel));
  return paper.figures.flatMap((other) =>
    other.panels
      .filter((candidate) => candidate !== panel)
      .flatMap((candidate) =>
        asNeighbour(candidate, [], jaccard(own, nameWords(namesOf(candidate))) + (other === figure ? 0.3 : 0)),
      ),
  );
}

function asNeighbour(owner: Figure | Panel, words: readonly string[], likeness: number): Neighbour[] {
  const caption = writtenCaption(owner);
  return caption ? [{ label: owner.label?.name ?? null, caption, names: namesOf(owner), words, likeness }] : [];
}

export async function gatherEvidence(
  request: DraftRequest,
  reader: FigureReader,
  options: ReadOptions = {},
): Promise<Evidence> {
  const { paper, figure, panel } = request;
  const subject = panel ?? figure;
  const pictures = picturesOf(figure, panel);
  const { readings, notes, unread } = await readPictures(pictures, reader, options);
  const neighbours = panel
    ? neighbourPanels(paper, figure, panel)
    : await neighbourFigures(request, reader, options.signal);
  const missing = subject.graphics.filter(({ file }) => !file).map(absenceOf);
  return {
    span: subject.span,
    panel: panel ? panelLetter(figure.panels.indexOf(panel)) : null,
    title: paper.title?.text ?? '',
    abstract: paper.abstract?.text ?? '',
    section: withoutAsides(figure.section?.latex ?? ''),
    names: namesOf(subject),
    parts: (panel ? [figure] : figure.panels).map((part) => withoutAsides(writtenCaption(part)?.latex ?? '')),
    pictureCount: subject.graphics.length,
    files: pictures.slice(0, MOST_PICTURES).flatMap((one) => ('path' in one && !unread.has(one) ? one : [])),
    readings,
    sentences: sentencesAbout(paper, figure, panel),
    neighbours: neighbours.toSorted((a, b) => b.likeness - a.likeness).slice(0, NEIGHBOURS_KEPT),
    notes: [...missing, ...notes],
  };
}
