import { sum } from '../lists';
import { isColourWord } from './colours';
import { FILLERS, LABEL_NOUNS, MEASURE_NOUNS, senseOf, TIME_NOUNS } from './lexicon';
import { likeness, spellingLikeness } from './likeness';
import { DIMENSIONS, type Dimension, type Table } from './table';
import { isNumeral, isYear, numberOf, stemOf, timeOf, wordsOf } from './words';

/** Words of a question that name labels of the table. */
export interface Link {
  readonly dimension: Dimension;
  /** Several where the words fit them equally, as a year fits its four quarters. */
  readonly names: readonly string[];
  readonly start: number;
  readonly end: number;
  /** The places of the words that it takes. */
  readonly used: readonly number[];
  readonly score: number;
  /** False when the question holds only a lesser part of the label. */
  readonly whole: boolean;
}

interface Label {
  readonly dimension: Dimension;
  readonly name: string;
  readonly words: readonly string[];
  readonly weights: readonly number[];
  readonly isDate: boolean;
}

interface Match extends Omit<Link, 'names'> {
  readonly name: string;
}

const FILLER_WEIGHT = 0.1;
/** How many other words may stand between two words of one label. */
const LONGEST_GAP = 2;
const WHOLE_COVERAGE = 0.7;
const LEAST_COVERAGE = 0.12;
/** Letters compared with the spaces taken out must agree more closely than single words. */
const LEAST_RUN_LIKENESS = 0.88;
/** Lets a match of whole words win over one of letters. */
const RUN_PENALTY = 0.2;
const GAP_PENALTY = 0.01;

function labelsAlong(table: Table, dimension: Dimension): Label[] {
  const names = table.names[dimension];
  const labels = names.map((name) => ({ name, words: wordsOf(name).filter((word) => word !== ',') }));
  const counts = new Map<string, number>();
  for (const word of labels.flatMap(({ words }) => [...new Set(words)])) counts.set(word, (counts.get(word) ?? 0) + 1);
  // A word that most labels share says little about which is meant.
  const weightOf = (word: string): number =>
    FILLERS.has(word) || TIME_NOUNS.has(word)
      ? FILLER_WEIGHT
      : Math.max(FILLER_WEIGHT, 1 - ((counts.get(word) ?? 1) - 1) / Math.max(1, names.length - 1));
  return labels.map(({ name, words }) => ({
    dimension,
    name,
    words,
    weights: words.map(weightOf),
    isDate: timeOf(name) !== null,
  }));
}

/** A number that is a threshold, a count or a value is not a label, however it is spelt. */
function isQuantityAt(words: readonly string[], at: number): boolean {
  const word = words[at] ?? '';
  if (numberOf(word) === null || isYear(word)) return false;
  if (/^(thousand|[mb]illion)/.test(words[at + 1] ?? '')) return true;
  const [before, after] = [senseOf(words[at - 1])?.kind, senseOf(words[at + 1])?.kind];
  return (
    words[at + 1] === '%' ||
    words[at - 1] === 'than' ||
    before === 'bound' ||
    before === 'place' ||
    before === 'extreme' ||
    after === 'extreme'
  );
}

/** Whether words that hold only part of a label are enough to single it out. */
function isTelling(words: readonly string[], label: Label, used: readonly number[]): boolean {
  const telling = used.filter((at) => {
    const word = words[at] ?? '';
    const isGrammar = FILLERS.has(word) || senseOf(word) || isColourWord(word) || isQuantityAt(words, at);
    return !isGrammar && !TIME_NOUNS.has(word) && !MEASURE_NOUNS.has(word) && !LABEL_NOUNS.has(word);
  });
  const isOpenRange =
    used.length > 1 && senseOf(words[used[0] ?? 0])?.kind === 'bound' && isNumeral(words[used[1] ?? 0] ?? '');
  return (
    isOpenRange ||
    telling.some((at) => !label.isDate || !isNumeral(words[at] ?? '') || isYear(words[at] ?? '') || telling.length > 1)
  );
}

/** Takes the label's words, in any order, from the question's words at `start` and after. */
function matchFrom(words: readonly string[], start: number, label: Label): Match | null {
  const free = new Set(label.words.keys());
  const used: number[] = [];
  let matched = 0;
  for (let at = start, gap = 0; at < words.length && gap <= LONGEST_GAP && free.size > 0; at++) {
    const word = words[at] ?? '';
    const [best] = [...free]
      .map((index) => ({ index, likeness: likeness(word, label.words[index] ?? '', label.isDate) }))
      .sort((a, b) => b.likeness - a.likeness);
    if (best && best.likeness > 0) {
      free.delete(best.index);
      used.push(at);
      matched += best.likeness * (label.weights[best.index] ?? 0);
      gap = 0;
    } else if (at === start || word === 'and' || word === 'than') break;
    else gap += FILLERS.has(word) ? 0.5 : 1;
  }
  if (used.length === 0) return null;
  const total = sum(label.weights);
  const coverage = matched / total;
  const isShortYear =
    label.isDate &&
    /^\d\d$/.test(words[start] ?? '') &&
    !/^(in|year|and|to|from|between|\d{4})$/.test(words[start - 1] ?? '');
  const isComplete = free.size === 0 && (used.length > 1 || !(isQuantityAt(words, start) || isShortYear));
  if (!isComplete && (coverage < LEAST_COVERAGE || !isTelling(words, label, used))) return null;
  // A filler at the edge of a partial match belongs to the question.
  const kept = isComplete ? used : used.filter((at) => !FILLERS.has(words[at] ?? ''));
  const [first = start, last = start] = [kept[0], kept.at(-1)];
  const score = matched * Math.sqrt(coverage) + coverage - GAP_PENALTY * (last - first + 1 - used.length);
  return {
    dimension: label.dimension,
    name: label.name,
    start: first,
    end: last + 1,
    used: kept,
    score,
    whole: coverage >= WHOLE_COVERAGE,
  };
}

/** OCR joins and splits words, so a label is also compared with the question's letters, spaces aside. */
function matchLetters(words: readonly string[], start: number, label: Label): Match | null {
  const letters = label.words.join('');
  let asked = '';
  let best: Match | null = null;
  for (let end = start + 1; end <= words.length && asked.length < letters.length; end++) {
    asked += words[end - 1];
    if (
      end - start === label.words.length ||
      asked.replace(/\D/g, '') !== letters.replace(/\D/g, '') ||
      !/\p{L}/u.test(asked)
    )
      continue;
    const likeness = spellingLikeness(asked, letters);
    const score = likeness * (sum(label.weights) + 1) - RUN_PENALTY;
    if (likeness < LEAST_RUN_LIKENESS || score <= (best?.score ?? 0)) continue;
    const used = Array.from({ length: end - start }, (_, offset) => start + offset);
    best = { dimension: label.dimension, name: label.name, start, end, used, score, whole: true };
  }
  return best;
}

/** The labels that the question names, best first, with the words that each one takes. */
export function linksIn(words: readonly string[], table: Table): Link[] {
  const title = new Set(wordsOf(table.layout.y.label ?? '').map(stemOf));
  const matches = DIMENSIONS.flatMap((dimension) => labelsAlong(table, dimension))
    .flatMap((label) =>
      words.flatMap((_, start) => [matchFrom(words, start, label), matchLetters(words, start, label)]),
    )
    .filter((match) => match !== null)
    // A word of the axis title names the measure, though a label may share it.
    .filter(
      ({ whole, used }) => whole || !used.every((at) => title.has(stemOf(words[at] ?? '')) && !isYear(words[at] ?? '')),
    )
    .sort((a, b) => b.score - a.score);
  const taken = new Set<number>();
  const links = [];
  for (const match of matches) {
    if (match.used.some((at) => taken.has(at))) continue;
    const year = words[match.start] ?? '';
    const rivals = matches.filter(
      ({ dimension, name, used, score }) =>
        dimension === match.dimension &&
        used.join() === match.used.join() &&
        (score === match.score ||
          (!match.whole && isYear(year) && used.length === 1 && name.includes(year) === match.name.includes(year))),
    );
    for (const at of match.used) taken.add(at);
    links.push({ ...match, names: [...new Set(rivals.map(({ name }) => name))] });
  }
  return links;
}
