import { wordsOf } from '../../caption/overlap';
import { matchNgrams } from './ngrams';

/** ROUGE-N F1 without stemming, as the `rouge-score` package gives it. */
export function rougeN(text: string, reference: string, order: number): number {
  const { shared, inText, inReference } = matchNgrams(wordsOf(text), wordsOf(reference), order);
  return shared === 0 ? 0 : (2 * shared) / (inText + inReference);
}
