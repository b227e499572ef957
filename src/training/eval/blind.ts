import type { TextEdit } from '../../caption/types';
import { contains } from '../../paper/range';
import { PaperReader } from '../../paper/read';
import type { Caption, Figure, Paper, Span } from '../../paper/types';

const PASSES = 3;

export interface HiddenCaption {
  /** Its figure's place among the paper's figures. */
  readonly index: number;
  /** The figure as it stands in the blind paper. */
  readonly figure: Figure;
  /** What the author wrote. */
  readonly caption: Caption;
}

export interface BlindPass {
  /** The paper with every third caption emptied. */
  readonly paper: Paper;
  readonly hidden: readonly HiddenCaption[];
}

function holds(outer: Span, inner: Span): boolean {
  return outer.file === inner.file && contains(outer, inner);
}

/** Empties the long and the short caption, but for a label that stands inside. */
function emptying(paper: Paper, { caption, label }: Figure): TextEdit[] {
  return [caption?.body, caption?.short].flatMap((span) => {
    if (!span) return [];
    const kept = label && holds(span, label.span) ? `\\label{${label.name}}` : '';
    return paper.sources.has(span.file) ? [{ ...span, text: kept }] : [];
  });
}

function editedSources(paper: Paper, edits: readonly TextEdit[]): Map<string, string> {
  const sources = new Map(paper.sources);
  let previous: TextEdit | undefined;
  for (const edit of edits.toSorted((a, b) => a.file.localeCompare(b.file) || b.start - a.start)) {
    // A file that is included twice gives the same edit twice.
    if (previous?.file === edit.file && edit.end > previous.start) continue;
    const text = sources.get(edit.file) ?? '';
    sources.set(edit.file, text.slice(0, edit.start) + edit.text + text.slice(edit.end));
    previous = edit;
  }
  return sources;
}

/** For captions that no edit reaches, because a macro makes them. */
function withoutCaptions(paper: Paper, indices: ReadonlySet<number>): Paper {
  const spans = paper.figures.flatMap(({ caption }, index) => (caption && indices.has(index) ? [caption.span] : []));
  const figures = paper.figures.map((figure, index) => ({
    ...figure,
    caption: figure.caption && indices.has(index) ? { ...figure.caption, latex: '', text: '' } : figure.caption,
    mentions: figure.mentions.filter((mention) => !spans.some((span) => holds(span, mention.span))),
  }));
  return { ...paper, figures };
}

/**
 * Three passes, which between them hide each caption once. The paper is read again from emptied sources, so a hidden
 * caption is gone from other figures' mentions, and from the paper's commands and citations too.
 */
export function* blindPasses(paper: Paper): Generator<BlindPass> {
  const reader = new PaperReader();
  const captioned = paper.figures.flatMap((figure, index) =>
    figure.caption?.text ? [{ index, figure, caption: figure.caption }] : [],
  );
  for (let pass = 0; pass < Math.min(PASSES, captioned.length); pass++) {
    const chosen = captioned.filter((_, place) => place % PASSES === pass);
    const edits = chosen.flatMap(({ figure }) => emptying(paper, figure));
    const emptied = reader.read(paper.root, editedSources(paper, edits));
    const aligned = emptied.figures.length === paper.figures.length ? emptied : paper;
    const blind = withoutCaptions(aligned, new Set(chosen.map(({ index }) => index)));
    const hidden = chosen.flatMap(({ index, caption }) => {
      const figure = blind.figures[index];
      return figure ? [{ index, figure, caption }] : [];
    });
    yield { paper: blind, hidden };
  }
}
