import { sum } from '../../chart/lists';
import { matchNgrams } from './ngrams';

const ORDERS = [1, 2, 3, 4];

/** The `13a` tokenizer of mteval, on lower case. */
function tokens(text: string): string[] {
  const line = text
    .toLowerCase()
    .trimEnd()
    .replaceAll('<skipped>', '')
    .replaceAll('-\n', '')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>');
  const spaced = ` ${line} `
    .replace(/[{-~[-` -&(-+:-@/]/g, ' $& ')
    .replace(/([^0-9])([.,])/g, '$1 $2 ')
    .replace(/([.,])([^0-9])/g, ' $1 $2')
    .replace(/([0-9])-/g, '$1 - ');
  return spaced.match(/\S+/g) ?? [];
}

/** Corpus BLEU from 0 to 100, as SacreBLEU gives it with `nrefs:1|case:lc|eff:no|tok:13a|smooth:exp`. */
export function sacreBleu(texts: readonly string[], references: readonly string[]): number {
  const pairs = texts.map((text, index) => [tokens(text), tokens(references[index] ?? '')] as const);
  const counts = ORDERS.map((order) => {
    const matches = pairs.map(([text, reference]) => matchNgrams(text, reference, order));
    return { shared: sum(matches.map(({ shared }) => shared)), all: sum(matches.map(({ inText }) => inText)) };
  });
  if (counts.every(({ shared }) => shared === 0) || counts.some(({ all }) => all === 0)) return 0;
  // An order with no match counts half a match, the next such order a quarter.
  let misses = 0;
  const logPrecisions = counts.map(({ shared, all }) => Math.log((shared || 2 ** -++misses) / all));
  const lengthRatio = sum(pairs.map(([, reference]) => reference.length)) / sum(pairs.map(([text]) => text.length));
  return 100 * Math.exp(Math.min(0, 1 - lengthRatio) + sum(logPrecisions) / ORDERS.length);
}
