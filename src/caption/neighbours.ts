/** Which other captions of the paper can lend their style to a figure. */
import type { Figure, Graphic, Label, Paper } from '../paper/types';
import { contentWords, jaccard, wordsOf } from './overlap';
import type { DraftRequest } from './types';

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

export function splitNames(names: readonly string[]): string {
  return names.join(' ').replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
}

export function nameWords(names: readonly string[]): string[] {
  return contentWords(splitNames(names));
}

/** Null where there is no caption, or only a stand-in for one. */
export function writtenCaption<Owner extends Pick<Figure, 'caption'>>({ caption }: Owner): Owner['caption'] | null {
  return caption && /\p{L}/u.test(caption.text) && !PLACEHOLDER.test(caption.text) ? caption : null;
}

/** The captions that a draft must not copy. */
export function otherCaptions({ paper, figure, panel }: DraftRequest): string[] {
  const others = panel ? [figure, ...figure.panels] : paper.figures;
  return others.flatMap((other) => (other === (panel ?? figure) ? [] : (writtenCaption(other)?.text ?? [])));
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

/** Beyond this, more likeness says no more. */
const FULL_LIKENESS = 1.5;

export function cappedLikeness(like: Pick<Likeness, 'likeness'> | undefined): number {
  return Math.min(FULL_LIKENESS, like?.likeness ?? 0);
}

/** Fitted by least squares to how alike the captions of two figures are, on the training papers. */
const WEIGHT = {
  names: 1,
  files: 0.2,
  mentions: 0.6,
  panels: 0.25,
  caption: 1.5,
  near: 0.05,
  count: 0.1,
  section: 0.07,
};

function traitsOf(figure: Figure): Record<'names' | 'files' | 'mentions' | 'panels', string[]> {
  return {
    names: nameWords(namesOf(figure)),
    files: contentWords(figure.graphics.map(({ name }) => name).join(' ')),
    mentions: contentWords(figure.mentions.map(({ text }) => text).join(' ')),
    panels: contentWords(figure.panels.map(({ caption }) => caption?.text ?? '').join(' ')),
  };
}

/** The other captioned figures, the likest first, judged from the source alone. */
export function likeFigures(paper: Paper, figure: Figure): Likeness[] {
  const own = traitsOf(figure);
  return captionedOthers(paper, figure, (other, distance) => {
    const theirs = traitsOf(other);
    const traits = ['names', 'files', 'mentions', 'panels'] as const;
    return (
      traits.reduce((sum, trait) => sum + WEIGHT[trait] * jaccard(own[trait], theirs[trait]), 0) +
      WEIGHT.caption * jaccard([...own.mentions, ...own.names], contentWords(other.caption?.text ?? '')) +
      WEIGHT.near / distance +
      WEIGHT.count * Number(other.graphics.length === figure.graphics.length) +
      WEIGHT.section * Number(other.section?.text === figure.section?.text)
    );
  });
}
