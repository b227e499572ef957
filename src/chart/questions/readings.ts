import { FILLERS, respelt, senseOf } from './lexicon';
import { linksIn, type Link } from './links';
import { STAND_IN, type Table } from './table';
import { termsOf, type Term } from './terms';
import { stemOf, wordsOf } from './words';

/** A question, read as far as its terms. */
export interface Reading {
  /** Blank where a label or the axis title has taken a word. */
  readonly words: readonly string[];
  readonly text: string;
  readonly terms: readonly Term[];
  readonly table: Table;
}

/** On these measures the best and the fastest is the lowest. */
const COST =
  /\b(loss|errors?|r?mse|mae|perplexity|regret|latency|delay|(run)?time|duration|costs?|overhead|memory|seconds|ms)\b/i;
const OPPOSITES = new Map(
  Object.entries({
    best: 'lowest',
    fastest: 'lowest',
    worst: 'highest',
    slowest: 'highest',
    better: 'lower',
    faster: 'lower',
    worse: 'higher',
    slower: 'higher',
  }),
);
const NEGATION = /^(without|non|no|not)$/;

function questionWords(question: string, { layout }: Table): string[] {
  const isCost = COST.test(layout.y.label ?? '');
  const words = wordsOf(question).map((word) => (isCost ? OPPOSITES.get(word) : undefined) ?? respelt(word));
  return words.map((word, at) => (word === 'then' && senseOf(words[at - 1])?.kind === 'comparative' ? 'than' : word));
}

/** Keywords that only repeat the chart's titles: "ratio" in "debt ratio" asks for no division. */
function titleWords(words: readonly string[], { layout }: Table): number[] {
  const title = wordsOf(`${layout.title ?? ''} ${layout.y.label ?? ''}`).map(stemOf);
  const opensPair = (at: number): boolean => {
    const [word = '', next = ''] = words.slice(at);
    return (
      !FILLERS.has(word) &&
      !FILLERS.has(next) &&
      title.some((own, index) => own === stemOf(word) && title[index + 1] === stemOf(next))
    );
  };
  return [...words.keys()].filter((at) => {
    const kind = senseOf(words[at])?.kind;
    if (kind === 'change') return title.includes(stemOf(words[at] ?? ''));
    return kind !== undefined && (opensPair(at) || (at > 0 && opensPair(at - 1)));
  });
}

/** "Without a lid" does not name "With lid", and "which cup" does not name "Paper cup". */
function asMeant(link: Link, words: readonly string[], { names }: Table): Link[] {
  const before = words.slice(0, link.start).findLast((word) => !/^(a|an|the|any)$/.test(word)) ?? '';
  // Where labels are unread, part of one label may be the whole of another.
  if (!link.whole && (before === 'which' || names[link.dimension].some((name) => STAND_IN.test(name)))) return [];
  const isNegated =
    NEGATION.test(before) && !link.names.some((name) => wordsOf(name).some((word) => NEGATION.test(word)));
  if (!isNegated) return [link];
  const others = names[link.dimension].filter((name) => !link.names.includes(name));
  return others.length > 0 ? [{ ...link, names: others }] : [];
}

function readingWith(all: readonly string[], links: readonly Link[], hidden: readonly number[], table: Table): Reading {
  const taken = new Set([...links.flatMap(({ used }) => used), ...hidden]);
  const words = all.map((word, at) => (taken.has(at) ? '' : word));
  // A label that every cell has picks nothing out.
  const telling = links.filter(
    ({ dimension, names }) =>
      names.length < table.names[dimension].length || (dimension === 'category' && names.length === 1),
  );
  return { words, text: words.join(' '), terms: termsOf(words, telling, table), table };
}

/** The ways to read a question, the likeliest first: a word such as "total" may be a label or an instruction. */
export function readingsOf(question: string, table: Table): Reading[] {
  const words = questionWords(question, table);
  const links = linksIn(words, table).flatMap((link) => asMeant(link, words, table));
  const isKeyword = ({ used }: Link): boolean => used.every((at) => senseOf(words[at]) || FILLERS.has(words[at] ?? ''));
  const isInstruction = (link: Link): boolean =>
    isKeyword(link) && /^(of|than|between)$/.test(words[link.end] ?? '') && words[link.start - 1] !== 'in';
  const isBest = (link: Link): boolean =>
    !links.some(({ dimension, score }) => dimension === link.dimension && score > link.score);
  const plain = links.filter((link) => !isKeyword(link));
  const choices = [
    links.filter((link) => !isInstruction(link)),
    links,
    plain,
    plain.filter((link) => link.whole || isBest(link)),
    plain.filter(({ whole }) => whole),
  ];
  const distinct = new Map(choices.map((choice) => [choice.map(({ start }) => start).join(), choice]));
  const hidden = titleWords(words, table);
  return [hidden, ...(hidden.length > 0 ? [[]] : [])].flatMap((blanks) =>
    [...distinct.values()].map((choice) => readingWith(words, choice, blanks, table)),
  );
}
