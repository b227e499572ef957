import type { Chart, Fact } from '../../chart/types';
import { splitSentences } from '../../paper/sentences';
import { contentWords, shareIn } from '../overlap';

const SAME_WORDS = 0.75;

/** Each holds the ways to state one kind of finding. */
const FINDINGS = [
  /\b(ris(es?|ing)|rose|increas|grow|climb|improv)/i,
  /\b(fall|fell|decreas|drop|declin|decay|shrink)/i,
  /\b(high(er|est)|larg(er|est)|great(er|est)|above|best|outperform|exceed|most|leads?\b)/i,
  /\b(low(er|est)|small(er|est)|below|worst|least|fewest)/i,
  /\b(peak|maxim)/i,
  /\b(plateau|levels? off|saturat|converg|flat|constant)/i,
  /\b(cross|overtak)/i,
];

function earliest<Item>(items: readonly Item[], place: (item: Item) => number): Item | undefined {
  return items.filter((item) => place(item) >= 0).sort((a, b) => place(a) - place(b))[0];
}

/** True when a sentence of the caption has the fact's words, or makes the same kind of claim about the same thing. */
export function isSaid({ text }: Fact, chart: Chart, caption: string): boolean {
  const names = chart.panels
    .flatMap(({ series }) => series.flatMap(({ name, points }) => [name, ...points.map(([x]) => x)]))
    .filter((name) => typeof name === 'string' && /\p{L}/u.test(name));
  const subject = contentWords(earliest(names.map(String), (name) => text.indexOf(name)) ?? '');
  const finding = earliest(FINDINGS, (pattern) => text.search(pattern));
  // A percent sign would begin a comment.
  return splitSentences(caption.replaceAll('%', '')).some((sentence) => {
    const words = new Set(contentWords(sentence));
    return (
      shareIn(contentWords(text), words) >= SAME_WORDS ||
      (finding?.test(sentence) && subject.every((word) => words.has(word)))
    );
  });
}
