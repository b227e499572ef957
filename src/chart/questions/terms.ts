import { colourCalled, isColourWord, type Tone } from './colours';
import { FILLERS, MARK_NOUNS, senseOf, TIME_NOUNS, type Sense } from './lexicon';
import type { Link } from './links';
import type { Aggregate, Operator, Rank, Relation } from './plan';
import { paletteOf } from './run';
import { namesIn, type Table } from './table';
import { isYear, numberOf, ordinalOf } from './words';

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

/** The question's words, blank where a label has taken them. */
type Words = readonly string[];

/** Reads the term that begins at a word, if it is of the reader's kind. */
type Reader = (words: Words, start: number, table: Table) => Term[] | null;

const MOST_RANKED = 20;
const LARGEST: Sense = { kind: 'extreme', high: true };
const MULTIPLES: Readonly<Record<string, number>> = { twice: 2, double: 2, thrice: 3, triple: 3 };

const readColour: Reader = (words, start, table) => {
  const toneWord = /^(light|dark|deep|sky|pale)(er|est)?$/.exec(words[start] ?? '')?.[1];
  const tone: Tone | null = toneWord ? (toneWord === 'dark' || toneWord === 'deep' ? 'dark' : 'light') : null;
  const at = start + (tone ? 1 : 0);
  const word = isColourWord(words[at] ?? '') ? (words[at] ?? null) : null;
  if (word === null && !(tone && /^(colou?r|bar|line|segment|shade)/.test(words[at] ?? ''))) return null;
  const end = at + (word === null ? 0 : isColourWord(words[at + 1] ?? '') ? 2 : 1);
  const palette = paletteOf(table.cells);
  // One colour tells nothing apart, whatever it is called.
  if (palette.length <= 1 && table.names.series.length === 1 && table.layout.kind !== 'pie') {
    return [
      {
        kind: 'label',
        dimension: 'series',
        names: table.names.series,
        start,
        end,
        used: [],
        score: 0,
        whole: true,
        isColour: true,
      },
    ];
  }
  const colour = colourCalled(palette, word, tone);
  if (colour === undefined) return [{ kind: 'beyond', start, end }];
  const names = namesIn(
    table.cells.filter((cell) => cell.colour === colour),
    table.coloured,
  );
  return [
    { kind: 'label', dimension: table.coloured, names, start, end, used: [], score: 1, whole: true, isColour: true },
  ];
};

function orderOf(sense: Sense | undefined, { layout, time }: Table): Pick<Rank, 'by' | 'descending'> | null {
  if (sense?.kind === 'extreme' || sense?.kind === 'comparative') return { by: 'value', descending: sense.high };
  if (sense?.kind !== 'place') return null;
  const { place } = sense;
  if (place === 'middle') return { by: 'category', descending: false };
  if (place === 'first' || place === 'last')
    return { by: time?.dimension === 'category' ? 'time' : 'category', descending: place === 'last' };
  const isUpright = place === 'top' || place === 'bottom';
  if (isUpright === Boolean(layout.horizontal))
    return { by: 'category', descending: place === 'right' || place === 'bottom' };
  return { by: layout.stacked ? 'series' : 'value', descending: place === 'top' || place === 'right' };
}

function countAt(words: Words, at: number): number | null {
  const count = numberOf(words[at] ?? '');
  return count !== null && Number.isInteger(count) && count > 1 && count <= MOST_RANKED && words[at + 1] !== '%'
    ? count
    : null;
}

/** "Second highest", "three lowest", "last 4", "third bar from the right", "second and third largest". */
const readRank: Reader = (words, start, table) => {
  const ordinal = ordinalOf(words[start] ?? '');
  if (ordinal !== null && ordinal > MOST_RANKED) return null;
  const count = countAt(words, start);
  const at = start + (count !== null || (ordinal !== null && orderOf(senseOf(words[start + 1]), table)) ? 1 : 0);
  const sense = senseOf(words[at]);
  if (sense?.kind === 'comparative' && words.includes('than', at)) return null;
  if (words[at] === 'most' && words[at + 1] === 'recent') return null;
  // "The top seller" is the largest, and "the top bar" a place.
  const isTopmost =
    words[at] === 'top' &&
    !words.slice(at + 1, at + 4).some((word) => MARK_NOUNS.has(word) || word === 'to') &&
    words[at - 1] !== 'from' &&
    words[at - 2] !== 'from';
  let order = orderOf(isTopmost ? LARGEST : sense, table);
  let end = at + 1;
  if (ordinal !== null && at === start) {
    const rest = words.slice(start + 1);
    const side = /^(?:\S* ){0,3}from (?:the )?(\w+)/.exec(rest.join(' '));
    const shared = rest.find((word) => ordinalOf(word) === null && !FILLERS.has(word));
    const sideOrder = orderOf(senseOf(side?.[1]), table);
    if (side && sideOrder) end += side[0].split(' ').length;
    const sharedOrder =
      senseOf(shared)?.kind === 'extreme' && ordinalOf(rest[1] ?? '') ? orderOf(senseOf(shared), table) : null;
    const isStanding =
      /^(ranked|ranks|came|comes)$/.test(words[start - (words[start - 1] === 'in' ? 2 : 1)] ?? '') ||
      /^(place|position|rank)$/.test(rest[0] ?? '');
    order = sideOrder ?? sharedOrder ?? orderOf(isStanding ? LARGEST : { kind: 'place', place: 'first' }, table);
  }
  if (!order) return null;
  // "Top three highest" ranks once.
  const after = count === null ? countAt(words, end) : null;
  if (after !== null) end++;
  const repeated = senseOf(words[end])?.kind === 'extreme' ? orderOf(senseOf(words[end++]), table) : null;
  const take = count ?? after ?? 1;
  const isMiddle = sense?.kind === 'place' && sense.place === 'middle';
  const skip = isMiddle ? Math.floor((table.names.category.length - take) / 2) : (ordinal ?? 1) - 1;
  return [
    { kind: 'rank', rank: { ...(sense?.kind === 'place' ? (repeated ?? order) : order), skip, take }, start, end },
  ];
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

const readNumber: Reader = (words, start) => {
  const word = words[start] ?? '';
  const value = word === 'one' && !/^(than|above|below)$/.test(words[start - 1] ?? '') ? null : numberOf(word);
  return value === null ? null : [{ kind: 'number', value, start, end: start + 1 }];
};

const readKeyword: Reader = (words, start) => {
  const [word = '', next = ''] = words.slice(start);
  const sense = senseOf(word);
  const span = { start, end: start + 1 };
  switch (sense?.kind) {
    case 'aggregate': {
      const isOf = next === 'of' || next === 'between';
      if ((word === 'product' || word === 'range') && !isOf) return null;
      return [{ ...sense, ...span, firm: word === 'sum' || (isOf && words.includes('and', start)) }];
    }
    case 'operator': {
      const multiple = MULTIPLES[word];
      if (multiple)
        return [
          { kind: 'number', value: multiple, ...span },
          { ...sense, ...span, firm: true },
        ];
      if (word === 'division' && next !== 'of') return null;
      if (word === 'times' && numberOf(words[start - 1] ?? '') === null) return null;
      // "The ratio of debt to GDP in 2019" may name what is plotted, but not when a label stands beside the "to".
      const hasOperands = /^of\b.*(\band\b|  to\b|\bto (the )?( |$))|\bbetween\b/.test(
        words.slice(start + 1).join(' '),
      );
      return [{ ...sense, ...span, firm: word === 'difference' || hasOperands }];
    }
    case 'change':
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
