/** Reads "second highest", "three lowest", "last 4" and "third bar from the right". */
import { FILLERS, LABEL_NOUNS, MARK_NOUNS, senseOf, TIME_NOUNS, type Sense } from './lexicon';
import type { Rank } from './plan';
import type { Table } from './table';
import { numberOf, ordinalOf } from './words';

type Order = Pick<Rank, 'by' | 'descending'>;

interface RankPhrase {
  readonly rank: Rank;
  readonly end: number;
}

/** A larger number is a value, or part of a name such as "21st century". */
const MOST_RANKED = 20;
const NOUN_WITHIN = 3;
const LARGEST_FIRST: Order = { by: 'value', descending: true };

function orderOf(sense: Sense | undefined, { layout, time }: Table): Order | null {
  if (sense?.kind === 'extreme' || sense?.kind === 'comparative') return { by: 'value', descending: sense.high };
  if (sense?.kind !== 'place') return null;
  const { place } = sense;
  if (place === 'middle') return { by: 'category', descending: false };
  if (place === 'first' || place === 'last') {
    return { by: time?.dimension === 'category' ? 'time' : 'category', descending: place === 'last' };
  }
  const runsAlongCategories = (place === 'top' || place === 'bottom') === Boolean(layout.horizontal);
  return runsAlongCategories
    ? { by: 'category', descending: place === 'right' || place === 'bottom' }
    : { by: layout.stacked ? 'series' : 'value', descending: place === 'top' || place === 'right' };
}

function countAt(words: readonly string[], at: number): number | null {
  const count = numberOf(words[at] ?? '') ?? 0;
  return Number.isInteger(count) && count > 1 && count <= MOST_RANKED && words[at + 1] !== '%' ? count : null;
}

/** An ordinal with no ranking word next to it. Its order comes from further away. */
function loneOrdinal(words: readonly string[], start: number, ordinal: number, table: Table): RankPhrase | null {
  const rest = words.slice(start + 1);
  const phrase = (order: Order | null, length = 1): RankPhrase | null =>
    order && { rank: { ...order, skip: ordinal - 1, take: 1 }, end: start + length };

  const [fromSide = '', side] = /^(?:\S* ){0,3}from (?:the )?(\w+)/.exec(rest.join(' ')) ?? [];
  const sided = phrase(orderOf(senseOf(side), table), 1 + fromSide.split(' ').length);
  if (sided) return sided;

  // "Second and third largest".
  const shared = senseOf(rest.find((word) => ordinalOf(word) === null && !FILLERS.has(word)));
  if (shared?.kind === 'extreme' && ordinalOf(rest[1] ?? '')) return phrase(orderOf(shared, table));

  const isStanding =
    /\b(ranked|ranks|came|comes)( in)?$/.test(words.slice(0, start).join(' ')) ||
    /^(place|position|rank)$/.test(rest[0] ?? '');
  if (isStanding) return phrase(LARGEST_FIRST);

  // "The second round" is no place in the chart.
  const isInChart = (word: string): boolean =>
    word === '' || [MARK_NOUNS, LABEL_NOUNS, TIME_NOUNS].some((nouns) => nouns.has(word));
  const isPlace = rest.length === 0 || ordinal === 1 || rest.slice(0, NOUN_WITHIN).some(isInChart);
  return isPlace ? phrase(orderOf(senseOf('first'), table)) : null;
}

/** The order that the word at `at` asks for, in its sentence. */
function orderAt(words: readonly string[], at: number, table: Table): Order | null {
  const sense = senseOf(words[at]);
  const following = words.slice(at + 1, at + 1 + NOUN_WITHIN);
  if (sense?.kind === 'comparative' && words.includes('than', at)) return null;
  if (words[at] === 'most' && following[0] === 'recent') return null;
  // "The top bar" and "from top to bottom" are places, but "the top seller" is the largest.
  const isPlace =
    following.some((word) => MARK_NOUNS.has(word) || word === 'to') ||
    words[at - 1] === 'from' ||
    words[at - 2] === 'from';
  return words[at] === 'top' && !isPlace ? LARGEST_FIRST : orderOf(sense, table);
}

export function rankAt(words: readonly string[], start: number, table: Table): RankPhrase | null {
  // In "the first three", "first" is a place.
  const ordinal = countAt(words, start + 1) ? null : ordinalOf(words[start] ?? '');
  if (ordinal !== null && ordinal > MOST_RANKED) return null;
  if (ordinal !== null && !orderOf(senseOf(words[start + 1]), table)) return loneOrdinal(words, start, ordinal, table);

  const countBefore = countAt(words, start);
  const at = start + ((countBefore ?? ordinal) ? 1 : 0);
  const order = orderAt(words, at, table);
  if (!order) return null;
  const countAfter = countBefore ? null : countAt(words, at + 1);
  const next = at + (countAfter ? 2 : 1);
  const take = countBefore ?? countAfter ?? 1;
  const sense = senseOf(words[at]);
  const place = sense?.kind === 'place' ? sense.place : null;
  const skip = place === 'middle' ? Math.floor((table.names.category.length - take) / 2) : (ordinal ?? 1) - 1;
  // "Top three lowest" and "least preferred" rank once.
  const again = senseOf(words[next])?.kind === 'extreme' ? orderAt(words, next, table) : null;
  return { rank: { ...((place && again) ?? order), skip, take }, end: next + (again ? 1 : 0) };
}
