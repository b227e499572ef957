import { FILLERS, respelt, senseOf } from './lexicon';
import { linksIn } from './links';
import type { Reading } from './planner';
import type { Table } from './table';
import { termsOf } from './terms';
import { isYear, stemOf, wordsOf } from './words';

type Links = ReturnType<typeof linksIn>;

function questionWords(question: string): string[] {
  const words = wordsOf(question).map(respelt);
  return words.map((word, at) => (word === 'then' && senseOf(words[at - 1])?.kind === 'comparative' ? 'than' : word));
}

/** Where the question repeats the axis title: "ratio" in "debt ratio" asks for no division. */
function titleWords(words: readonly string[], { layout }: Table): number[] {
  const title = wordsOf(`${layout.title ?? ''} ${layout.y.label ?? ''}`).map(stemOf);
  const follows = (at: number): boolean => {
    const [word = '', next = ''] = words.slice(at);
    return (
      !FILLERS.has(word) &&
      !FILLERS.has(next) &&
      title.some((own, index) => own === stemOf(word) && title[index + 1] === stemOf(next))
    );
  };
  return [...words.keys()].filter((at) => senseOf(words[at]) && (follows(at) || (at > 0 && follows(at - 1))));
}

function readingWith(all: readonly string[], links: Links, table: Table): Reading {
  const taken = new Set([...links.flatMap(({ used }) => used), ...titleWords(all, table)]);
  const words = all.map((word, at) => (taken.has(at) ? '' : word));
  // A label that every cell has picks nothing out.
  const telling = links.filter(
    ({ dimension, names }) =>
      names.length < table.names[dimension].length || (table.names[dimension].length === 1 && dimension === 'category'),
  );
  return { words, terms: termsOf(words, telling, table), table };
}

/** The ways to read a question, the likeliest first: a word such as "total" may be a label or an instruction. */
export function readingsOf(question: string, table: Table): Reading[] {
  const words = questionWords(question);
  const links = linksIn(words, table);
  const isKeyword = ({ used }: Links[number]): boolean =>
    used.every((at) => senseOf(words[at]) || FILLERS.has(words[at] ?? ''));
  const isInstruction = (link: Links[number]): boolean =>
    isKeyword(link) && /^(of|than|between)$/.test(words[link.end] ?? '') && words[link.start - 1] !== 'in';
  const likely = links.filter((link) => !isInstruction(link));
  const plain = links.filter((link) => !isKeyword(link));
  const best = plain.filter(
    (link) => !plain.some((other) => other.dimension === link.dimension && other.score > link.score),
  );
  const choices = [
    likely,
    links,
    plain,
    plain.filter((link) => link.whole || best.includes(link)),
    best,
    plain.filter(({ whole }) => whole),
  ];
  return choices
    .filter(
      (choice, index) =>
        choices.findIndex((other) => other.length === choice.length && other.every((link) => choice.includes(link))) ===
        index,
    )
    .map((choice) => readingWith(words, choice, table));
}

/** A year that the question asks about and the time axis lacks. */
export function absentYear({ words, terms, table }: Reading): string | undefined {
  const isDated = terms.some((term) => term.kind === 'label' && term.dimension === table.time?.dimension);
  return table.time && !isDated ? words.find(isYear) : undefined;
}
