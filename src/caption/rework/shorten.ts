import { mask } from '../../paper/mask';
import { sentenceRanges } from '../../paper/sentences';
import type { Figure, Paper } from '../../paper/types';
import { captionEdits } from '../edit/caption-edit';
import { writtenCaption } from '../neighbours';
import { INDISPENSABLE, KEY, mainClause, unwrapped, withoutEmptyOpening, withoutRemarks } from './clauses';
import { NO_CAPTION, type Rework } from './types';

/** Cutting stops once this share of the caption is left. */
const TARGET_SHARE = 0.7;
const FEWEST_REMARK_WORDS = 3;

/** Each with what parts it from the one before, such as a line break or an `\item`. */
function sentencesOf(latex: string): string[] {
  const ends = [
    ...sentenceRanges(mask(latex))
      .slice(0, -1)
      .map(({ end }) => end),
    latex.length,
  ];
  return ends.map((end, index) => latex.slice(ends[index - 1] ?? 0, end).trim());
}

function shortened(latex: string): string {
  const isShort = (sentences: readonly string[]): boolean => sentences.join(' ').length <= latex.length * TARGET_SHARE;
  let sentences = sentencesOf(latex).map(withoutEmptyOpening);
  const dropFromEnd = (mayGo: (sentence: string) => boolean): void => {
    for (let at = sentences.length - 1; at > 0 && !isShort(sentences); at--) {
      const sentence = sentences[at] ?? '';
      // "Left:" or "(a)" may stand alone before its explanation.
      const explains = INDISPENSABLE.test(sentences[at - 1] ?? '') && !/\s/.test(sentences[at - 1] ?? '');
      if (mayGo(sentence) && !INDISPENSABLE.test(sentence) && !explains) sentences = sentences.toSpliced(at, 1);
    }
  };
  dropFromEnd((sentence) => !KEY.test(sentence));
  if (!isShort(sentences))
    sentences = sentences.map((sentence) =>
      KEY.test(sentence) ? sentence : withoutRemarks(sentence, FEWEST_REMARK_WORDS),
    );
  dropFromEnd(() => true);
  if (isShort(sentences)) return sentences.join(' ');
  return sentences
    .map((sentence) => {
      const { clause, rest } = mainClause(sentence);
      return rest === '' || INDISPENSABLE.test(rest) || KEY.test(rest) ? sentence : `${clause}.`;
    })
    .join(' ');
}

/** Shortens by leaving out, never by rewording. The lead, sources and panel explanations stay. */
export function shortenCaption(paper: Paper, figure: Figure): Rework {
  const caption = writtenCaption(figure);
  if (!caption) return NO_CAPTION;
  const { open, inner, close } = unwrapped(caption.latex);
  const short = shortened(inner);
  if (short.length >= inner.length) return { edits: [], note: 'Nothing can be left out of this caption.' };
  return { edits: captionEdits(paper, figure, open + short + close), note: null };
}
