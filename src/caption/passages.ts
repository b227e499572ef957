/** The sentences of the paper that speak of a figure, made ready for a prompt or a rule. */
import { plainText } from '../paper/plain-text';
import type { Figure, Mention, Panel, Paper, Prose, Span } from '../paper/types';

/** Stands for a reference to the figure that is being captioned. */
export const THIS_FIGURE = 'this figure';

const FIGURE_WORD = String.raw`(?:(?:\\?\b(?:sub-?)?fig(?:ure)?s?(?:name)?|\bAbb(?:ildung)?)(?:\{\}|\.|\\?\s|~|\\,)*)?`;
/** In "as proposed by \cite{x}" the citation is a noun, and the sentence breaks without it. */
const NOUN = String.raw`(?<!(?:\b(?:in|by|of|from|with|to|see|and|following|Refs?\.)|^)[~\s]*(?=\\cite))`;
const ASIDE = new RegExp(
  String.raw`[~\s]*${NOUN}\\(?:cite|citep|parencite|autocite|supercite|footnote|index)\*?(?:\[[^\]]*\])*\{(?:[^{}]|\{[^{}]*\})*\}`,
  'g',
);
const LAYOUT =
  /\\(?:noindent|centering|newline|par|item|hfill|protect|(?:small|med|big)skip|(?:footnote|script|normal)size|small)\b|\\[vh]space\*?\{[^{}]*\}|\\\\(?:\[[^\]]*\])?/g;

export interface Sentence extends Prose {
  /** Sentences from the nearest mention: 0 for a mention, negative before one. Null for text that only stands near the figure. */
  readonly offset: number | null;
  /** Lower ones tell more about the figure. */
  readonly priority: number;
  readonly span: Span;
  /** True in another float's caption, which is mostly about that float. */
  readonly inCaption: boolean;
}

/** Without citations, footnotes and spacing, which say nothing of a figure. */
export function withoutAsides(latex: string): string {
  return latex.replace(ASIDE, '').replace(LAYOUT, ' ').replace(/\s+/g, ' ').trim();
}

export function panelLetter(index: number): string {
  return `(${String.fromCharCode('a'.charCodeAt(0) + (index % 26))})`;
}

function withOwnReferencesNamed(paper: Paper, figure: Figure, mention: Mention): string {
  const { file, start, end } = mention.span;
  const source = paper.sources.get(file) ?? '';
  return paper.references
    .filter(
      ({ label, span }) =>
        span.file === file && span.start >= start && span.end <= end && mention.labels.includes(label),
    )
    .reduce((latex, { label, span }) => {
      const command = source
        .slice(span.start, span.end)
        .replace(/\s+/g, ' ')
        .replace(/[^\w ]/g, '\\$&');
      const panel = figure.panels.findIndex((candidate) => candidate.label?.name === label);
      const name = panel < 0 ? THIS_FIGURE : `${THIS_FIGURE} ${panelLetter(panel)}`;
      const spelled = new RegExp(String.raw`~?${FIGURE_WORD}(?:\(${command}\)|${command})([a-z]\b)?`, 'i');
      return latex.replace(spelled, (found, letter?: string) => {
        return `${found.startsWith('~') ? ' ' : ''}${name}${letter ? ` (${letter})` : ''}`;
      });
    }, mention.latex);
}

const SENTENCES_AFTER = 4;
const SENTENCES_BEFORE = 2;
const SENTENCES_NEARBY = 3;
const MOST_MENTIONS = 6;

/** In reading order, each once. */
export function sentencesAbout(paper: Paper, figure: Figure, panel?: Panel): Sentence[] {
  const found = new Map<string, Sentence>();
  const add = (prose: Prose, written: string, place: Omit<Sentence, keyof Prose>): void => {
    const latex = withoutAsides(written);
    const known = found.get(prose.latex);
    if (latex && (!known || place.priority < known.priority)) {
      found.set(prose.latex, { latex, text: plainText(latex, paper.macros), ...place });
    }
  };
  const ofPanel = figure.mentions.filter(({ labels }) => panel?.label && labels.includes(panel.label.name));
  const mentions = (ofPanel.length > 0 ? ofPanel : figure.mentions).toSorted(
    (a, b) => remoteness(figure, a) - remoteness(figure, b),
  );
  mentions.slice(0, MOST_MENTIONS).forEach((mention, rank) => {
    const { span, inCaption } = mention;
    mention.before.slice(-SENTENCES_BEFORE).forEach((prose, index, { length }) => {
      const offset = index - length;
      add(prose, prose.latex, { offset, priority: 2 * rank - 2 * offset + 0.5, span, inCaption });
    });
    add(mention, withOwnReferencesNamed(paper, figure, mention), { offset: 0, priority: 0.6 * rank, span, inCaption });
    mention.after.slice(0, SENTENCES_AFTER).forEach((prose, index) => {
      add(prose, prose.latex, { offset: index + 1, priority: 2 * rank + 1.3 * (index + 1), span, inCaption });
    });
  });
  const nearby = (prose: Prose, distance: number): void =>
    add(prose, prose.latex, { offset: null, priority: 6 + distance, span: figure.span, inCaption: false });
  figure.before.slice(-SENTENCES_NEARBY).forEach((prose, index, { length }) => nearby(prose, length - index));
  figure.after.slice(0, SENTENCES_NEARBY).forEach((prose, index) => nearby(prose, index + 1.5));
  return [...found.values()];
}

const PRESENTS = /\b(show|plot|illustrat|depict|present|display|compar|summari[sz]|visuali[sz]|report|give)/i;
const NEAR_LINES = 60;

/** The sentence that introduces a figure stands near it and says what it shows; others only point at it. */
function remoteness(figure: Figure, { span, text, inCaption }: Mention): number {
  const near = span.file === figure.span.file && Math.abs(span.line - figure.span.line) < NEAR_LINES;
  return (inCaption ? 3 : 0) + (near ? 0 : 1) + (PRESENTS.test(text) ? 0 : 1);
}
