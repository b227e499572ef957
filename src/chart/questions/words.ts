const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');
const NUMERALS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

/** Spellings of one thing, in questions and labels alike. */
const REWRITES: readonly (readonly [RegExp, string])[] = [
  [/\b(?:u\.?s\.?|american|canadian|australian|british) (?=dollars|pounds)/g, ''],
  [/\b(?:number one|no\. ?1)\b/g, 'leading'],
  [/\b(?:the u\.?s\.?a?|u\.s\.?a?|usa)(?![\p{L}-])\.?/gu, ' united states '],
  [/\bu\.?k\b\.?/g, ' united kingdom '],
  [/\bdk\b|\bdo not know\b|\bdont know\b/g, "don't know"],
  [/\bper ?cent(age)?s?\b/g, '%'],
  [/(?<=\p{L})['’`]s\b/gu, ''],
  [/(?<=\p{L})['’`](?=\p{L})/gu, ''],
  [/(?<=\d),(?=\d{3}(\D|$))/g, ''],
  [/\b([1-4])([qh])\b/g, '$2$1'],
  [/&/g, ' and '],
  [/\b(left|right|top|bottom|upper)[ -]most\b/g, '$1most'],
];

const WORD = /(?<![\p{L}\d%]\s?)-\d*\.?\d+|\d+(?:st|nd|rd|th)\b|\b[qh][1-4](?!\d)|\d*\.?\d+|\p{L}+|[%+,<>]/gu;

export function ordinalOf(word: string): number | null {
  return ORDINALS.indexOf(word) + 1 || Number(/^(\d+)(st|nd|rd|th)$/.exec(word)?.[1]) || null;
}

export function isNumeral(word: string): boolean {
  return /^-?\d*\.?\d+$/.test(word);
}

/** The value of a numeral, or of a number in words. */
export function numberOf(word: string): number | null {
  if (isNumeral(word)) return Number(word);
  return NUMERALS.includes(word) ? NUMERALS.indexOf(word) : null;
}

export function isYear(word: string): boolean {
  return /^(1[89]|20)\d\d$/.test(word);
}

/** Lower-case words, numbers and the few signs that carry meaning, with months and quarters in one spelling. */
export function wordsOf(text: string): string[] {
  const plain = text
    .replace(/\bUS\b/g, 'U.S.')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase();
  const spelled = REWRITES.reduce((soFar, [pattern, spelling]) => soFar.replace(pattern, spelling), plain)
    .replace(/\b(\w+) (quarter|half)\b/g, (whole, word: string, part: string) => {
      const ordinal = word === 'last' && part === 'quarter' ? 4 : ordinalOf(word);
      return ordinal ? `${part.charAt(0)}${ordinal}` : whole;
    })
    .replace(/\bquarter ([1-4])\b/g, 'q$1')
    .replace(/(?<=\p{L}) -(?=\d)/gu, ' , -');
  return (spelled.match(WORD) ?? []).map(
    (word) => MONTHS.find((month) => word === month.slice(0, 3) || (word === 'sept' && month === 'september')) ?? word,
  );
}

/** A date label as a number that sorts in time; null for any other label. */
export function timeOf(label: string): number | null {
  const words = wordsOf(label);
  const month = words.map((word) => MONTHS.indexOf(word)).find((index) => index >= 0);
  const part = words.find((word) => /^[qh]\d$/.test(word));
  const short = month !== undefined || part || /^(fy ?|['’])\d\d|^\d\d\/\d\d$/i.test(label);
  const year = words.find(isYear) ?? (short ? words.findLast((word) => /^\d\d$/.test(word)) : undefined);
  if (year === undefined && month === undefined && !part) return null;
  return Number(year ?? 0) + (month ?? Number(part?.charAt(1) ?? 0)) / MONTHS.length;
}

/** A word less the endings that questions and labels differ in. */
export function stemOf(word: string): string {
  return word.length > 3 ? word.replace(/ies$/, 'y').replace(/(?<=...)(ing|ed|es|e|(?<!s)s)$/, '') : word;
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
