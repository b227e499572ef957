/** The sentences and facts that a draft rests on, found by the words that it shares with them. */
import { type Evidence, pictureWords } from './evidence';
import { contentWords, rougeL, shareIn } from './overlap';
import type { Ground } from './types';

const SHARED_WITH_TEXT = 0.4;
const SHARED_WITH_PICTURE = 0.6;
const LIKE_NEIGHBOUR = 0.3;

export function groundsOf(text: string, evidence: Evidence): Ground[] {
  const used = new Set(contentWords(text));
  const share = (source: string): number => shareIn(contentWords(source), used);
  const words = pictureWords(evidence.readings).filter((word) => share(word) >= SHARED_WITH_PICTURE);
  return [
    ...evidence.sentences
      .filter((sentence) => share(sentence.text) >= (sentence.offset === 0 ? Number.MIN_VALUE : SHARED_WITH_TEXT))
      .map((sentence): Ground => ({
        kind: sentence.offset === 0 ? 'mention' : 'nearby text',
        text: sentence.text,
        span: sentence.span,
      })),
    ...(words.length > 0 ? [{ kind: 'figure', text: words.join('; '), span: evidence.span } as const] : []),
    ...evidence.readings
      .flatMap(({ facts }) => facts.filter((fact) => share(fact.text) >= SHARED_WITH_PICTURE))
      .map((fact): Ground => ({ kind: 'chart', text: fact.text, span: evidence.span })),
    ...evidence.neighbours
      .filter(({ caption }) => rougeL(text, caption.text) >= LIKE_NEIGHBOUR)
      .map(({ caption }): Ground => ({ kind: 'style', text: caption.text, span: caption.span })),
  ];
}
