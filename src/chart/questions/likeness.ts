import { distance } from 'fastest-levenshtein';
import { FILLERS, LABEL_NOUNS, MEASURE_NOUNS, senseOf } from './lexicon';
import { isNumeral, isYear, stemOf } from './words';

const LEAST_LIKENESS = 0.75;
const SHORTEST_FUZZY_WORD = 4;

const SYNONYMS = [
  ['men', 'man', 'male', 'males', 'boys'],
  ['women', 'woman', 'female', 'females', 'girls'],
  ['+', 'older', 'over', 'above', 'plus', 'more', '>'],
  ['under', 'below', 'younger', 'less', '<'],
  ['kingdom', 'british', 'britain', 'britons'],
  ['states', 'american', 'americans'],
  ['france', 'french'],
  ['netherlands', 'dutch'],
  ['spain', 'spanish'],
  ['switzerland', 'swiss'],
  ['rep', 'reps', 'republican', 'republicans'],
  ['dem', 'dems', 'democrat', 'democrats', 'democratic'],
];

export function spellingLikeness(a: string, b: string): number {
  if (Math.abs(a.length - b.length) > 2 || Math.min(a.length, b.length) < SHORTEST_FUZZY_WORD) return 0;
  const likeness = 1 - distance(a, b) / Math.max(a.length, b.length);
  return likeness >= LEAST_LIKENESS ? likeness : 0;
}

/** From 0 to 1. Numbers must be equal, but words may be inflected, cut short or misread. */
export function likeness(asked: string, printed: string, isDate: boolean): number {
  if (asked === printed) return 1;
  if (isNumeral(printed)) {
    if (isNumeral(asked) && Number(asked) === Number(printed)) return 1;
    const [short, long] = asked.length < printed.length ? [asked, printed] : [printed, asked];
    return isDate && isYear(long) && long.slice(2) === short ? 0.9 : 0;
  }
  if (/\d/.test(asked + printed)) return 0;
  if (stemOf(asked) === stemOf(printed)) return 0.95;
  if (SYNONYMS.some((words) => words.includes(asked) && words.includes(printed))) return 0.9;
  if (FILLERS.has(asked) || senseOf(asked) || MEASURE_NOUNS.has(asked) || LABEL_NOUNS.has(asked)) return 0;
  // "Unfavorable" is not a misspelling of "favorable".
  if (
    /^(un|dis|in|non|fe|wo|out|less)$/.test(
      asked.length > printed.length ? asked.replace(printed, '') : printed.replace(asked, ''),
    )
  )
    return 0;
  const shorter = stemOf(asked.length < printed.length ? asked : printed);
  // "Industrial" and "Chinese" drop the last letter of "Industry" and "China".
  const stem = /(al|ese|ans?|ish)$/.test(asked) ? shorter.replace(/[aeoy]$/, '') : shorter;
  const sharesStem = stem.length >= SHORTEST_FUZZY_WORD && asked.startsWith(stem) && printed.startsWith(stem);
  return Math.max(spellingLikeness(asked, printed) * 0.95, sharesStem ? LEAST_LIKENESS : 0);
}
