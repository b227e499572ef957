/** Which other captions of the paper can lend their style to a figure. */
import type { Figure, Graphic, Label, Paper } from '../paper/types';
import { contentWords, jaccard, wordsOf } from './overlap';

const NEARNESS = 0.15;
const PLACEHOLDER = /^\W*(todo|tbd|fixme|xxx+|(my |a |figure )?caption( here| text)?|lorem ipsum.*)?\W*$/iu;

interface Named {
  readonly label: Label | null;
  readonly graphics: readonly Graphic[];
}

/** The label and the file names, which authors tend to make up from the same parts for figures of a series. */
export function namesOf({ label, graphics }: Named): string[] {
  const files = graphics.map(({ name }) => name.replace(/^.*[\\/]|\.[a-z_]{3,7}$/gi, ''));
  return [...new Set([...(label ? [label.name.replace(/^(sub)?f(ig(ure)?)?[:._-]/i, '')] : []), ...files])];
}

export function nameWords(names: readonly string[]): string[] {
  return contentWords(names.join(' ').replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '));
}

/** Null where there is no caption, or only a stand-in for one. */
export function writtenCaption<Owner extends Pick<Figure, 'caption'>>({ caption }: Owner): Owner['caption'] | null {
  return caption && /\p{L}/u.test(caption.text) && !PLACEHOLDER.test(caption.text) ? caption : null;
}

function captionedOthers(paper: Paper, figure: Figure, score: (other: Figure, distance: number) => number): Likeness[] {
  const position = paper.figures.indexOf(figure);
  return paper.figures
    .flatMap((other, index) =>
      other !== figure && writtenCaption(other)
        ? [{ figure: other, likeness: score(other, Math.abs(index - position)) }]
        : [],
    )
    .sort((a, b) => b.likeness - a.likeness);
}

/** The baseline that drafts are measured against. */
export function likestCaption(paper: Paper, figure: Figure): Figure | null {
  const words = (named: Named): string[] => wordsOf(namesOf(named).join(' '));
  const own = words(figure);
  return captionedOthers(paper, figure, (other, far) => jaccard(own, words(other)) + NEARNESS / far)[0]?.figure ?? null;
}

export interface Likeness {
  readonly figure: Figure;
  readonly likeness: number;
}

/** The other captioned figures, the likest first, judged from the source alone. */
export function likeFigures(paper: Paper, figure: Figure): Likeness[] {
  const mentioned = ({ mentions }: Figure): string[] => contentWords(mentions.map(({ text }) => text).join(' '));
  const [names, text] = [nameWords(namesOf(figure)), mentioned(figure)];
  return captionedOthers(
    paper,
    figure,
    (other, distance) =>
      jaccard(names, nameWords(namesOf(other))) +
      NEARNESS / distance +
      0.5 * jaccard(text, mentioned(other)) +
      0.5 * jaccard([...text, ...names], contentWords(other.caption?.text ?? '')) +
      (other.graphics.length === figure.graphics.length ? 0.05 : 0),
  );
}
