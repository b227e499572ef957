import type { Draft } from './types';

/** No draft knows of the others, so figures that share a mention can get the same one. Those already `taken` go last. */
export function unrepeated(drafts: readonly Draft[], taken: Iterable<Draft>): Draft[] {
  const texts = new Set(Array.from(taken, ({ text }) => text));
  return drafts.toSorted((a, b) => Number(texts.has(a.text)) - Number(texts.has(b.text)));
}
