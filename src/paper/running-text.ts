import type { CaptionSite } from './captions';
import type { Flow } from './flow';
import { lazy } from './lazy';
import { bodyStart, invocationOf, type Outline } from './outline';
import { type Passage, passageOf, proseAt } from './prose';
import { firstFrom, holding, outermost, type Range, within } from './range';
import { sentenceRanges } from './sentences';
import type { Prose } from './types';
import { isFigureEnvironment } from './vocabulary';

export interface Sentence extends Range {
  readonly passage: Passage;
  /** The sentences of its paragraph, itself among them. */
  readonly paragraph: readonly Sentence[];
  readonly inCaption: boolean;
}

interface Paragraph extends Range {
  readonly sentences: () => Sentence[];
}

const SET_APART = /^(?:\w*table|tabular[xy]?|tabu|algorithm|algorithmic|listing|thebibliography|tikzpicture)\*?$/;
const MATHS =
  'equation|align|eqnarray|gather|multline|split|cases|array|.?matrix|displaymath|flalign|subequations|math|smallmatrix';
const BREAK = new RegExp(
  [
    String.raw`\n[ \t\r]*\n`,
    String.raw`\\(?:par|maketitle|newpage|clearpage|cleardoublepage|appendix|tableofcontents|listoffigures|listoftables|bigskip|medskip|FloatBarrier|pause)(?![a-zA-Z])`,
    String.raw`\\item(?![a-zA-Z])(?:<[^>]{0,20}>)?(?:\s*\[[^\]]{0,200}\])?`,
    String.raw`\\(?:begin|end)\s*\{(?!${MATHS})[^{}]{0,50}\}(?:\[[^\]]{0,200}\]|\{[^{}]{0,200}\})*`,
  ].join('|'),
  'g',
);
const CELL_BREAK = new RegExp(String.raw`${BREAK.source}|\\\\|(?<!\\)&`, 'g');
/** How many paragraphs without words are passed over to find the text next to a figure. */
const MAX_EMPTY_PARAGRAPHS = 12;
/** A float or a comment inside a sentence counts too. */
const MAX_SENTENCE = 50_000;

/** The paper's text in paragraphs and sentences. Floats, captions, headings and notes each stand apart from it. */
export class RunningText {
  readonly #flow: Flow;
  readonly #main: Paragraph[];
  /** From the innermost kind of text to the outermost. */
  readonly #layers: { readonly start: number; readonly end: number; readonly paragraphs: () => Paragraph[] }[][];

  constructor(
    flow: Flow,
    outline: Outline,
    captions: readonly CaptionSite[],
    figures: readonly Range[],
    pictures: readonly Range[],
  ) {
    this.#flow = flow;
    const { excerpt } = flow;
    const calls = (kind: 'notes' | 'headings'): (Range & { text: Range })[] =>
      outermost(
        outline[kind].flatMap((command) => {
          const { start, end, groups } = invocationOf(excerpt, command);
          return groups[0] ? [{ start, end, text: groups[0] }] : [];
        }),
      );
    const notes = calls('notes');
    const headings = calls('headings');
    const captionTexts = outermost(captions.map(({ text }) => text));
    const floats = outermost<Range>([
      ...figures,
      ...outline.environments.filter(
        ({ name, closed }) => isFigureEnvironment(name) || (closed && SET_APART.test(name)),
      ),
    ]);
    const layer = (
      range: Range,
      blanks: readonly Range[],
      breaks: RegExp,
      inCaption = false,
    ): Range & { paragraphs: () => Paragraph[] } => ({
      start: range.start,
      end: range.end,
      paragraphs: lazy(() => paragraphsOf(passageOf(flow, range, within(blanks, range)), breaks, [], inCaption)),
    });
    const inFloats = outermost([...captions, ...pictures.filter((picture) => picture.end - picture.start < 500)]);
    this.#layers = [
      notes.map(({ text }) => layer(text, [], BREAK)),
      captionTexts.map((text) => layer(text, notes, BREAK, true)),
      headings.map(({ text }) => layer(text, notes, BREAK)),
      floats.map((float) => layer(float, inFloats, CELL_BREAK)),
    ];
    const start = bodyStart(outline);
    const labels = outline.labels.map((label) => invocationOf(excerpt, label));
    const titles = outline.titles
      .filter(({ name }) => name !== 'maketitle')
      .map((title) => invocationOf(excerpt, title));
    const blanks = [...floats, ...notes, ...headings, ...labels, ...titles, ...captions];
    const preamble = { start: 0, end: start };
    this.#layers.push([layer(preamble, [], BREAK)]);
    this.#main = paragraphsOf(passageOf(flow, { start, end: excerpt.text.length }, blanks), BREAK, headings, false);
  }

  sentenceAt(offset: number): Sentence | undefined {
    const apart = this.#layers.map((layer) => holding(layer, offset)).find(Boolean);
    return holding(holding(apart?.paragraphs() ?? this.#main, offset)?.sentences() ?? [], offset);
  }

  /** The sentences of the paragraph that comes before (-1) or after (1) a figure. */
  beside(figure: Range, direction: -1 | 1): Prose[] {
    const here = firstFrom(this.#main, figure.start + 1) - 1;
    for (let step = 0; step < MAX_EMPTY_PARAGRAPHS; step++) {
      const sentences = this.#main[here + step * direction]?.sentences() ?? [];
      const cut = firstFrom(sentences, figure.start);
      const prose = this.proseOf(
        direction < 0
          ? sentences.slice(Math.max(0, cut - MAX_NEIGHBOURS), cut)
          : sentences.slice(cut, cut + MAX_NEIGHBOURS),
      );
      if (prose.length > 0) return prose;
    }
    return [];
  }

  /** Those of the sentences that hold words. */
  proseOf(sentences: readonly Sentence[]): Prose[] {
    return sentences
      .map((sentence) => proseAt(this.#flow, sentence, {}, sentence.passage))
      .filter(({ text }) => /\p{L}{2}/u.test(text));
  }
}

/** The most sentences that are kept on either side of a mention or a figure. */
export const MAX_NEIGHBOURS = 20;

function paragraphsOf(passage: Passage, breaks: RegExp, headings: readonly Range[], inCaption: boolean): Paragraph[] {
  const shift = passage.start;
  const end = shift + passage.text.length;
  const gaps = Array.from(passage.text.matchAll(breaks), ({ 0: gap, index }) => ({
    start: shift + index,
    end: shift + index + gap.length,
  }));
  const paragraphs: Paragraph[] = [];
  let start = shift;
  for (const gap of [...outermost([...gaps, ...headings]), { start: end, end }]) {
    const range = { start, end: gap.start };
    if (range.end > range.start)
      paragraphs.push({ ...range, sentences: lazy(() => sentencesOf(passage, range, inCaption)) });
    start = Math.max(start, gap.end);
  }
  return paragraphs;
}

/** Data or code without a full stop is cut at spaces, so that no later step meets a sentence of megabytes. */
function inPieces(text: string, { start, end }: Range): Range[] {
  const pieces: Range[] = [];
  while (end - start > MAX_SENTENCE) {
    const space = text.slice(start, start + MAX_SENTENCE).lastIndexOf(' ');
    const cut = start + (space > 0 ? space : MAX_SENTENCE);
    pieces.push({ start, end: cut });
    start = cut;
  }
  return [...pieces, { start, end }];
}

function sentencesOf(passage: Passage, range: Range, inCaption: boolean): Sentence[] {
  const paragraph: Sentence[] = [];
  const text = passage.text.slice(range.start - passage.start, range.end - passage.start);
  for (const { start, end } of sentenceRanges(text, true).flatMap((sentence) => inPieces(text, sentence))) {
    paragraph.push({ start: range.start + start, end: range.start + end, passage, paragraph, inCaption });
  }
  return paragraph;
}
