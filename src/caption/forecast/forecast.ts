/** A guess at the author's own caption, made without a model: its length, and each word's chance of being in it. */
import weights from '../../../models/forecast.json';
import type { Evidence } from '../evidence';
import { logistic, scoreOf } from '../linear';
import { otherCaptions } from '../neighbours';
import type { DraftRequest } from '../types';
import { lengthClues } from './length-clues';
import { wordClues, wordCounts } from './word-clues';

export interface Forecast {
  /** In words. */
  readonly length: number;
  /** That the caption holds the word, as `wordsOf` spells it, at least `nth` times. */
  chance(word: string, nth?: number): number;
}

export function forecastOf(request: DraftRequest, evidence: Evidence): Forecast {
  const cluesOf = wordClues(request, evidence);
  const known = new Map<string, number>();
  return {
    length: Math.max(1, Math.expm1(scoreOf(lengthClues(evidence, otherCaptions(request)), weights.length))),
    chance(word, nth = 1) {
      const key = `${word} ${nth}`;
      const chance = known.get(key) ?? logistic(scoreOf(cluesOf(word, nth), weights.words));
      known.set(key, chance);
      return chance;
    },
  };
}

/** The ROUGE-1 F1 that a text can be expected to reach. */
export function expectedOverlap(text: string, forecast: Forecast): number {
  let [length, shared] = [0, 0];
  for (const [word, count] of wordCounts(text)) {
    length += count;
    for (let nth = 1; nth <= count; nth++) shared += forecast.chance(word, nth);
  }
  return (2 * shared) / (length + forecast.length);
}
