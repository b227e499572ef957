interface NgramMatch {
  /** Each n-gram counts no more often than the reference has it. */
  readonly shared: number;
  readonly inText: number;
  readonly inReference: number;
}

function ngrams(words: readonly string[], order: number): string[] {
  return words.slice(order - 1).map((_, start) => words.slice(start, start + order).join(' '));
}

export function matchNgrams(text: readonly string[], reference: readonly string[], order: number): NgramMatch {
  const [own, wanted] = [ngrams(text, order), ngrams(reference, order)];
  const left = new Map<string, number>();
  for (const ngram of wanted) left.set(ngram, (left.get(ngram) ?? 0) + 1);
  let shared = 0;
  for (const ngram of own) {
    const count = left.get(ngram) ?? 0;
    if (count > 0) shared += 1;
    left.set(ngram, count - 1);
  }
  return { shared, inText: own.length, inReference: wanted.length };
}
