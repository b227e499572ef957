/** What tells how long an author's caption will be. Lengths are logarithms of a count of words. */
import type { Evidence } from '../evidence';
import { type Features, meanOf } from '../linear';
import { cappedLikeness } from '../neighbours';
import { wordsOf } from '../overlap';

const USUAL_CAPTION_WORDS = 30;

export function logLength(text: string): number {
  return Math.log1p(wordsOf(text).length);
}

/** That of this paper's captions, drawn towards the usual one where there are few. */
export function usualLength({ neighbours }: Evidence, others: readonly string[]): number {
  const ofPaper = others.length > 0 ? [meanOf(others.map(logLength))] : [];
  const near = neighbours.map(({ caption }) => logLength(caption.text));
  return meanOf([...near, ...ofPaper, Math.log(USUAL_CAPTION_WORDS)]);
}

export function lengthClues(evidence: Evidence, others: readonly string[]): Features {
  const usual = usualLength(evidence, others);
  const [likest] = evidence.neighbours;
  return {
    always: 1,
    usual,
    likestLonger: likest ? (logLength(likest.caption.text) - usual) * cappedLikeness(likest) : 0,
    paperLonger: others.length > 0 ? meanOf(others.map(logLength)) - usual : 0,
    panelCaptions: Math.log1p(evidence.parts.length),
    pictures: Math.log1p(evidence.pictureCount),
    plots: Math.log1p(evidence.readings.flatMap(({ chart }) => chart.panels).length),
    mentions: Math.log1p(evidence.sentences.filter(({ offset }) => offset === 0).length),
  };
}
