/** How much two texts share. Words are found as the `rouge-score` package finds them. */

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
}

const FUNCTION_WORDS = new Set(
  wordsOf(`a an the of and or in on at to for from with by as is are was were be been being it its this that these those
    we our us which each both all than then also can has have had not but into over between while when where such their
    they there here see fig figure figures show shows shown`),
);

export function isFunctionWord(word: string): boolean {
  return FUNCTION_WORDS.has(word.toLowerCase());
}

/** The words that carry meaning, in any script, with a plural's `s` taken off. */
export function contentWords(text: string): string[] {
  return (text.toLowerCase().match(/\p{L}+|\d+/gu) ?? [])
    .filter((word) => !FUNCTION_WORDS.has(word))
    .map((word) => word.replace(/(?<=..[^s])s$/, ''));
}

export function jaccard(first: Iterable<string>, second: Iterable<string>): number {
  const [a, b] = [new Set(first), new Set(second)];
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared === 0 ? 0 : shared / (a.size + b.size - shared);
}

/** The share of `words` that `known` holds; 0 for none. */
export function shareIn(words: readonly string[], known: ReadonlySet<string>): number {
  return words.filter((word) => known.has(word)).length / Math.max(1, words.length);
}

function longestCommonSubsequence(a: readonly string[], b: readonly string[]): number {
  const row = new Uint32Array(b.length + 1);
  for (const word of a) {
    let diagonal = 0;
    for (let column = 1; column <= b.length; column++) {
      const above = row[column] ?? 0;
      row[column] = word === b[column - 1] ? diagonal + 1 : Math.max(above, row[column - 1] ?? 0);
      diagonal = above;
    }
  }
  return row[b.length] ?? 0;
}

/** ROUGE-L F1. */
export function rougeL(first: string, second: string): number {
  const [a, b] = [wordsOf(first), wordsOf(second)];
  return (2 * longestCommonSubsequence(a, b)) / Math.max(1, a.length + b.length);
}
