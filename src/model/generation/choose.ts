import { seededRandom } from '../../system/random';
import type { Try } from '../types';

/** A token less likely than the best by this many nats, after the temperature, is never sampled. */
const NEGLIGIBLE = 12;

/** Picks the next token, among those that are `allowed` if that is given. */
export type Chooser = (logProbabilities: Float32Array, allowed?: (token: number) => boolean) => number;

export function chooserFor(sampling: Try['sampling']): Chooser {
  const pick = sampling && sampling.temperature > 0 ? samplerFor(sampling) : likeliest;
  return (scores, allowed) =>
    pick(allowed ? scores.map((score, token) => (allowed(token) ? score : -Infinity)) : scores);
}

function likeliest(scores: Float32Array): number {
  let best = 0;
  let bestScore = -Infinity;
  for (let token = 0; token < scores.length; token++) {
    const score = scores[token] ?? -Infinity;
    if (score > bestScore) {
      best = token;
      bestScore = score;
    }
  }
  return best;
}

/** Nucleus sampling in one pass over the vocabulary, with one random number a token. */
function samplerFor({ temperature, topP, seed }: NonNullable<Try['sampling']>): (scores: Float32Array) => number {
  const random = seededRandom(seed);
  return (scores) => {
    const contenders: { token: number; score: number }[] = [];
    const margin = NEGLIGIBLE * temperature;
    let best = -Infinity;
    for (let token = 0; token < scores.length; token++) {
      const score = scores[token] ?? -Infinity;
      if (score > best) best = score;
      if (score > best - margin) contenders.push({ token, score });
    }
    const ranked = contenders.filter(({ score }) => score > best - margin).sort((a, b) => b.score - a.score);
    let total = 0;
    const cumulative = ranked.map(({ score }) => (total += Math.exp((score - best) / temperature)));
    const nucleus = cumulative.find((sum) => sum >= topP * total) ?? total;
    const drawn = random() * nucleus;
    return ranked[cumulative.findIndex((sum) => sum >= drawn)]?.token ?? 0;
  };
}
