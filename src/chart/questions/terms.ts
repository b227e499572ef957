import { colourCalled, isColourWord, type Tone } from './colours';
import { FILLERS, senseOf, TIME_NOUNS } from './lexicon';
import type { Link } from './links';
import type { Aggregate, Operator, Rank, Relation } from './plan';
import { rankAt } from './ranks';
import { paletteOf } from './run';
import { namesIn, type Dimension, type Table } from './table';
import { isYear, numberOf } from './words';

export interface LabelTerm extends Link {
  readonly kind: 'label';
  /** Present when the names are a stretch "from one to another". */
  readonly ends?: readonly [LabelTerm, LabelTerm];
  /** True for those, and for "since 2015". */
  readonly isStretch?: boolean;
  readonly isColour?: boolean;
}

/** The parts of a question that bear on its plan, in order. */
export type Term = { readonly start: number; readonly end: number } & (
  | LabelTerm
  | { readonly kind: 'number'; readonly value: number }
  | { readonly kind: 'rank'; readonly rank: Rank }
  | { readonly kind: 'comparison'; readonly relation: Relation }
  /** `firm` when the word cannot be part of the measure's name, as "total" is in "total revenue". */
  | { readonly kind: 'aggregate'; readonly aggregate: Aggregate; readonly firm: boolean }
  | { readonly kind: 'operator'; readonly operator: Operator; readonly firm: boolean }
  | { readonly kind: 'change'; readonly sign: -1 | 0 | 1 }
  | { readonly kind: 'and' | 'to' | 'except' | 'same' | 'beyond' }
);

export type TermOf<Kind extends Term['kind']> = Term & { readonly kind: Kind };

export function termsOfKind<Kind extends Term['kind']>(terms: readonly Term[], kind: Kind): TermOf<Kind>[] {
  return terms.filter((term): term is TermOf<Kind> => term.kind === kind);
}

export function hasKind(terms: readonly Term[], ...kinds: Term['kind'][]): boolean {
  return terms.some(({ kind }) => kinds.includes(kind));
}

/** Labels that the question means without spelling them. */
export function impliedLabel(dimension: Dimension, names: readonly string[], at: number): LabelTerm {
  return { kind: 'label', dimension, names, start: at, end: at, used: [], score: 1, whole: true };
}

/** The question's words, blank where a label has taken them. */
type Words = readonly string[];

/** Reads the term that begins at a word, if it is of the reader's kind. */
type Reader = (words: Words, start: number, table: Table) => Term[] | null;

const TONES = new Map<string, Tone>(
  Object.entries({ light: 'light', pale: 'light', sky: 'light', dark: 'dark', deep: 'dark' }),
);
const MULTIPLES = new Map(Object.entries({ twice: 2, double: 2, thrice: 3, triple: 3 }));
const SCALES = new Map(Object.entries({ k: 1e3, thousand: 1e3, million: 1e6, billion: 1e9 }));

const readColour: Reader = (words, start, table) => {
  const tone = TONES.get((words[start] ?? '').replace(/(er|est)$/, '')) ?? null;
  const at = start + (tone ? 1 : 0);
  const word = words.slice(at, at + 1).find(isColourWord) ?? null;
  if (word === null && !(tone && /^(colou?r|bar|line|segment|shade)/.test(words[at] ?? ''))) return null;
  // "Navy blue" is two colour words.
  const end = at + (word === null ? 0 : isColourWord(words[at + 1] ?? '') ? 2 : 1);
  const term = (dimension: Dimension, names: readonly string[]): Term[] => [
    { ...impliedLabel(dimension, names, start), end, isColour: true },
  ];

  const palette = paletteOf(table.cells);
  // One colour tells nothing apart, whatever it is called.
  if (palette.length <= 1 && table.names.series.length === 1 && table.layout.kind !== 'pie')
    return term('series', table.names.series);
  const colour = colourCalled(palette, word, tone);
  const painted = table.cells.filter((cell) => cell.colour === colour);
  return colour === undefined
    ? [{ kind: 'beyond', start, end }]
    : term(table.coloured, namesIn(painted, table.coloured));
};

const readRank: Reader = (words, start, table) => {
  const found = rankAt(words, start, table);
  return found && [{ kind: 'rank', ...found, start }];
};

const readComparison: Reader = (words, start) => {
  const comparison = (relation: Relation, length = 1): Term[] => [
    { kind: 'comparison', relation, start, end: start + length },
  ];
  const pair = words.slice(start, start + 2).join(' ');
  if (pair === 'at least' || pair === 'at most') return comparison(pair === 'at least' ? '>=' : '<=', 2);
  if (pair === 'other than') return [{ kind: 'except', start, end: start + 2 }];
  if (pair === 'same as') return comparison('=', 2);
  if (words[start] === 'than') {
    const comparative = words
      .slice(0, start)
      .map(senseOf)
      .findLast((sense) => sense?.kind === 'comparative');
    const relation = comparative?.high === false ? '<' : '>';
    return words[start + 1] === 'or' ? comparison(`${relation}=`, 3) : comparison(relation);
  }
  const sense = senseOf(words[start]);
  if (sense?.kind !== 'bound') return null;
  const next = words.slice(start + 1).find((word) => !FILLERS.has(word)) ?? '';
  // "Over the years" compares nothing.
  const isLoose = /^(over|under|cross|crossed)$/.test(words[start] ?? '') && (numberOf(next) === null || isYear(next));
  return isLoose ? null : comparison(sense.relation);
};

const readNumber: Reader = (words, start, { cells }) => {
  const word = words[start] ?? '';
  const value = word === 'one' && !/^(than|above|below)$/.test(words[start - 1] ?? '') ? null : numberOf(word);
  if (value === null) return null;
  // "50 million" is 50 on an axis that counts in millions.
  const scaled = value * (SCALES.get(words[start + 1] ?? '') ?? 1);
  return [
    { kind: 'number', value: cells.some((cell) => cell.value * 2 >= scaled) ? scaled : value, start, end: start + 1 },
  ];
};

const readKeyword: Reader = (words, start) => {
  const [word = '', next = ''] = words.slice(start);
  const sense = senseOf(word);
  const span = { start, end: start + 1 };
  switch (sense?.kind) {
    case 'aggregate': {
      const isOf = next === 'of' || next === 'between';
      if ((word === 'product' || word === 'range') && !isOf) return null;
      // "The share of total exports" adds nothing up.
      if (word === 'total' && !isOf && words[start - 1] === 'of') return null;
      return [{ ...sense, ...span, firm: word === 'sum' || (isOf && words.includes('and', start)) }];
    }
    case 'operator': {
      const multiple = MULTIPLES.get(word);
      if (multiple)
        return [
          { kind: 'number', value: multiple, ...span },
          { ...sense, ...span, firm: true },
        ];
      if (word === 'division' && next !== 'of') return null;
      if (word === 'times' && numberOf(words[start - 1] ?? '') === null) return null;
      // "The ratio of debt to GDP in 2019" may name what is plotted, but not when a label stands beside the "to".
      const hasOperands = /^of\b.*(\band\b| {2}to\b|\bto (the )?( |$))|\bbetween\b/.test(
        words.slice(start + 1).join(' '),
      );
      return [{ ...sense, ...span, firm: word === 'difference' || hasOperands }];
    }
    case 'change':
      // "Falls below 55" is about the value, not about its change.
      return next === 'below' || next === 'above' ? null : [{ ...sense, ...span }];
    case 'and':
    case 'to':
    case 'except':
    case 'same':
    case 'beyond':
      return [{ ...sense, ...span }];
    default:
      return null;
  }
};

const READERS = [readColour, readComparison, readRank, readNumber, readKeyword];

/** Joins "from 2015 to 2019", "between 2015 and 2019" and "since 2015" into one term each. */
function withStretches(terms: readonly Term[], words: Words, table: Table): Term[] {
  const joined: Term[] = [];
  for (let index = 0; index < terms.length; index++) {
    const [term, joint, last] = terms.slice(index);
    if (!term) break;
    if (term.kind !== 'label' || term.isColour) {
      joined.push(term);
      continue;
    }
    const isTime = term.dimension === table.time?.dimension;
    const order = (isTime && table.time?.names) || table.names[term.dimension];
    const places = (label: LabelTerm): number[] => label.names.map((name) => order.indexOf(name));
    const lead = words.slice(0, term.start).findLast((word) => word !== 'the' && !TIME_NOUNS.has(word)) ?? '';
    const isJoined =
      joint?.kind === 'to' ? isTime || lead === 'from' : isTime && (joint?.kind === 'and' ? lead === 'between' : false);
    if (isJoined && last?.kind === 'label' && last.dimension === term.dimension) {
      const all = [...places(term), ...places(last)];
      joined.push({
        ...term,
        names: order.slice(Math.min(...all), Math.max(...all) + 1),
        end: last.end,
        ends: [term, last],
        isStretch: true,
      });
      index += 2;
    } else if (isTime && /^(after|since|before)$/.test(lead)) {
      const [from, to] = [Math.min(...places(term)), Math.max(...places(term))];
      joined.push({
        ...term,
        isStretch: true,
        names: lead === 'before' ? order.slice(0, from) : order.slice(lead === 'since' ? from : to + 1),
      });
    } else joined.push(term);
  }
  return joined;
}

export function termsOf(words: Words, links: readonly Link[], table: Table): Term[] {
  const terms: Term[] = links.map((link) => ({ ...link, kind: 'label' }));
  for (let at = 0; at < words.length;) {
    const found = READERS.reduce<Term[] | null>((first, read) => first ?? read(words, at, table), null) ?? [];
    terms.push(...found);
    at = found.at(-1)?.end ?? at + 1;
  }
  return withStretches(
    terms.sort((a, b) => a.start - b.start),
    words,
    table,
  );
}
