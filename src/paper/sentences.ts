import { Latex } from './cursor';
import { mask, unmask } from './mask';
import type { Range } from './range';
import { words } from './vocabulary';

/** A full stop after one of these ends no sentence. */
const ABBREVIATIONS =
  words(`fig figs eq eqs eqn eqns sec secs sect tab tabs tbl ref refs ch chap app alg thm def lem prop
  cf vs viz resp approx ca e.g i.e eg ie w.r.t a.k.a dr prof mr mrs ms st vol pp suppl supp incl dept univ
  abb bzw vgl z.b d.h ggf kap gl sog u.a`);
/** These end a sentence only before a capital letter that opens an ordinary word. */
const AMBIGUOUS = words('al etc no nos nr p sp spp inc ltd max min avg std usw');

const GERMAN_ORDINAL =
  /(?<!\p{L})(?:[AaIi]m|[Vv]om|[Zz]u[mr]|[Bb]eim|[Dd](?:e[rnms]|as|ie)|[Ee]ine[rnms]?)[ ~]\d{1,2}$/u;
/** `z. B.`, `d. h.`, `u. a.` and `s. Abb.`, with a zero in place of the stop in question. */
const SPACED_ABBREVIATION = /(?<![\p{L}\\])(?:z\0 [BT]\.|(?:z\. [BT]|d\. h|u\. [aU]|v\. a)\0|s\0 (?:Abb|Tab|Kap))/u;

const TOKEN =
  /\\(?:begin\s*\{((?:equation|align|alignat|eqnarray|gather|multline|displaymath|flalign)\*?)\}|[a-zA-Z]+|[^])|\$\$?|\{|[.!?]+|[。．！？]/g;
const CLOSERS = /(?:[)\]}'"’”»\0]|\\@)*/y;
const TRAILING_CITATION = /[~\0]*\\[a-z]*cite[a-z]*\{[^{}]{0,500}\}/y;
const GAP = /(?:\s|\\\\(?:\[[^\]]{0,20}\])?|\\newline\b)(?:[\s\0]|\\\\)*/y;
/** A `$` that is not closed this soon is a slip. */
const MAX_MATHS = 3000;
const LOOK_BACK = 24;

/** The sentences of a paragraph, each as it is written, with white space collapsed. */
export function splitSentences(latex: string): string[] {
  const text = mask(latex);
  return sentenceRanges(text)
    .map(({ start, end }) => unmask(text.slice(start, end)).replace(/\s+/g, ' ').trim())
    .filter((sentence) => sentence !== '');
}

/**
 * Where the sentences of masked text stand. Maths is never divided, and a group only with `intoGroups`,
 * which leaves braces unpaired.
 */
export function sentenceRanges(text: string, intoGroups = false): Range[] {
  const latex = new Latex(text);
  const token = new RegExp(TOKEN);
  const ranges: Range[] = [];
  let start = Math.max(0, text.search(/[^\s\0]/));
  const endAt = (stop: number): void => {
    const boundary = boundaryAfter(text, stop);
    if (!boundary) return;
    ranges.push({ start, end: boundary.start });
    start = token.lastIndex = boundary.end;
  };
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [found, environment] = match;
    const closing = environment ? `\\end{${environment}}` : { $: '$', $$: '$$', '\\(': '\\)', '\\[': '\\]' }[found];
    if (closing) {
      const close = latex.indexOf(closing, token.lastIndex);
      if (close < 0 || close - match.index > MAX_MATHS) continue;
      token.lastIndex = close + closing.length;
      const endsWithStop = /\.(?:[\s\0}]|\\label\{[^{}]*\}|\\nonumber)*$/.test(
        text.slice(Math.max(match.index, close - 80), close),
      );
      if (endsWithStop) endAt(token.lastIndex);
    } else if (found === '{') {
      const close = intoGroups ? undefined : latex.closerOf(match.index);
      if (close === undefined) continue;
      token.lastIndex = close + 1;
      const stop = /[.!?](?=[\s}]*$)/.exec(text.slice(Math.max(match.index, close - 4), close));
      if (stop && endsSentence(text, Math.max(match.index, close - 4) + stop.index, close + 1)) endAt(close + 1);
    } else if (!found.startsWith('\\') && endsSentence(text, token.lastIndex - 1, token.lastIndex))
      endAt(token.lastIndex);
  }
  let end = text.length;
  while (end > start && text.charCodeAt(end - 1) <= 32) end--;
  return end > start ? [...ranges, { start, end }] : ranges;
}

function skip(sticky: RegExp, text: string, offset: number): number {
  sticky.lastIndex = offset;
  return sticky.test(text) ? sticky.lastIndex : offset;
}

/** The gap between two sentences, if one follows the stop that ends at `offset`. */
function boundaryAfter(text: string, offset: number): Range | null {
  let start = skip(TRAILING_CITATION, text, skip(CLOSERS, text, offset));
  const end = skip(GAP, text, start);
  const wide = /[。．！？]/.test(text.charAt(offset - 1));
  if (!wide && (end === start || /^[\p{Ll},;:.)]/u.test(text.charAt(end)))) return null;
  while (text[start - 1] === '\0') start--;
  return { start, end };
}

function endsSentence(text: string, stop: number, after: number): boolean {
  if (text[stop] !== '.') return text[stop] !== '．' || !/[\d０-９]/.test(text.charAt(after));
  const before = text.slice(Math.max(0, stop - LOOK_BACK), stop);
  const word = /(?<![\p{L}\\])[\p{L}.]*$/u.exec(before.replaceAll('\\,', ''))?.[0] ?? '';
  const following = text.slice(after, after + LOOK_BACK);
  if (GERMAN_ORDINAL.test(before) || SPACED_ABBREVIATION.test(`${before.slice(-6)}\0${following.slice(0, 6)}`))
    return false;
  const lower = word.toLowerCase();
  // `5 ms.` and `2 sec.` are units.
  if (ABBREVIATIONS.has(lower)) return /^(?:ms|sec)$/.test(word) && /^\s+\p{Lu}/u.test(following);
  if (AMBIGUOUS.has(lower)) return /^[\s)}]+(?:\p{Lu}|\\(?:Cref|autoref))/u.test(following);
  if (!/^(?:\p{Lu}\.)*\p{Lu}$/u.test(word)) return true;
  // An initial, unless the letter names a thing or a common opener follows.
  return (
    (/(?:[\d}$°]|(?:appendix|panel|model|group|case|type|section|and|in|of|to)[ ~])\s?\p{L}$/iu.test(before) &&
      !/^\s+\p{Lu}\./u.test(following)) ||
    /^\s+(?:The|This|These|We|In|It|As|For|Fig(?:ure)?s?|However|A)\b|^\s+\\/.test(following)
  );
}
