/** How many tokens to guess after a match of 0, 1, 2, ... tokens. A longer match is likelier to go on. */
const GUESS_LENGTHS = [0, 1, 3, 4, 5, 7];

const MIN_LOOP_TOKENS = 24;
const MAX_LOOP_PERIOD = 64;

/** How many tokens before `end` equal the last ones, up to `limit`. */
function matchLength(tokens: readonly number[], end: number, limit: number): number {
  let length = 0;
  while (length < limit && length < end && tokens[end - 1 - length] === tokens[tokens.length - 1 - length]) length++;
  return length;
}

/** What followed the last tokens when they came before. Captions copy much from their prompt. */
export function guessAhead(tokens: readonly number[]): number[] {
  let best = { end: 0, length: 0 };
  for (let end = tokens.length - 1; end > 0; end--) {
    const length = matchLength(tokens, end, GUESS_LENGTHS.length - 1);
    if (length > best.length) best = { end, length };
  }
  return tokens.slice(best.end, best.end + (GUESS_LENGTHS[best.length] ?? 0));
}

/** How many tokens at the end only repeat the ones before them, or 0 if that is too few to be a loop. */
export function loopLength(tokens: readonly number[]): number {
  for (let period = 1; period <= MAX_LOOP_PERIOD; period++) {
    const repeated = matchLength(tokens, tokens.length - period, tokens.length);
    if (repeated >= period && repeated + period >= MIN_LOOP_TOKENS) return repeated;
  }
  return 0;
}
