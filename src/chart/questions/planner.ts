import type { Form } from './forms';
import { COLOUR_NOUNS, MARK_NOUNS, SERIES_NOUNS, TIME_NOUNS } from './lexicon';
import type { Plan, Quantity, Relation, Selection } from './plan';
import { calculated, operandsOf, quantityOf, sidesOf } from './quantities';
import { cellsOf } from './run';
import {
  across,
  ALL,
  bounded,
  derived,
  labelled,
  ranked,
  selectionOf,
  spreadOf,
  widened,
  type Scope,
} from './selections';
import type { Dimension, Table } from './table';
import { termsOfKind, type Term } from './terms';
import { isYear, numberOf } from './words';

/** A question, read as far as its terms. */
export interface Reading {
  readonly words: readonly string[];
  readonly terms: readonly Term[];
  readonly table: Table;
}

const count = (of: Selection): Quantity => ({ step: 'count', of, what: 'cell' });
const every = (some: Selection, all: Selection): Plan => ({
  step: 'compare',
  left: count(some),
  relation: '=',
  right: count(all),
});
const any = (of: Selection): Plan => ({
  step: 'compare',
  left: count(of),
  relation: '>',
  right: { step: 'number', value: 0 },
});

/** The terms on either side of the comparison. */
function comparisonIn(terms: readonly Term[]): { left: Term[]; relation: Relation; right: Term[] } | null {
  const at = terms.findLastIndex(({ kind }) => kind === 'comparison');
  const term = terms[at];
  return term?.kind === 'comparison'
    ? { left: terms.slice(0, at), relation: term.relation, right: terms.slice(at + 1) }
    : null;
}

/** The cells of `of` that pass a comparison with a number, a quantity or another series. */
function passing(
  of: Selection,
  { left, relation, right }: NonNullable<ReturnType<typeof comparisonIn>>,
  scope: Scope,
): Selection | null {
  const inner = widened(scope, left);
  const than = quantityOf(right, inner);
  if (than) return { step: 'where', of, relation, than };
  if (termsOfKind(right, 'label').length === 0) return null;
  const rival = labelled(right, inner, 1);
  const per = spreadOf(rival, scope.table, 'series') === 1 ? 'category' : 'series';
  return { step: 'versus', of, relation, than: rival, per };
}

/** The values that a question states, as "which bar is 42?" does. */
function statedValues({ terms, words }: Reading): number[] {
  return termsOfKind(terms, 'number')
    .filter(
      ({ start }) =>
        !isYear(words[start] ?? '') &&
        (/\d/.test(words[start] ?? '') || numberOf(words[start] ?? '') === 0) &&
        !/^(which|what)$/.test(words[start - 1] ?? ''),
    )
    .map(({ value }) => value);
}

/** The cells that meet a question's conditions, for naming or counting along `per`. Null when a condition cannot be read. */
function meeting(reading: Reading, per: Dimension, isCount: boolean): Selection | null {
  const { terms, table, words } = reading;
  const scope = { table, context: [] };
  const comparison = comparisonIn(terms);
  const isBound = comparison?.right.find(({ kind }) => kind !== 'to')?.kind === 'number';
  const own = comparison && !isBound ? comparison.left : terms;
  const ranks = termsOfKind(own, 'rank');
  const stated = statedValues(reading);
  let of = labelled(own, scope, 1);
  const isMeasured = (term: Term): boolean =>
    term.kind !== 'change' || ranks.some(({ end }) => term.start - end >= 0 && term.start - end < 2);
  of = derived(of, own.filter(isMeasured), table, per === 'panel' ? undefined : per);
  const [aggregate] = termsOfKind(own, 'aggregate');
  if (
    aggregate &&
    (aggregate.aggregate === 'sum' || aggregate.aggregate === 'mean') &&
    spreadOf(of, table, across(per)) > 1
  ) {
    of = { step: 'group', of, per, aggregate: aggregate.aggregate };
  }
  if (comparison && !isBound) return passing(of, comparison, scope);
  if (comparison) return ranked(bounded(of, terms), terms, table);
  const [low, high] = stated;
  if (words.includes('between') && low !== undefined && high !== undefined) {
    const above: Selection = { step: 'where', of, relation: '>=', than: { step: 'number', value: low } };
    return { step: 'where', of: above, relation: '<=', than: { step: 'number', value: high } };
  }
  if (own.some(({ kind }) => kind === 'same')) {
    if (spreadOf(of, table, across(per)) === 1) return { step: 'repeated', of };
    return {
      step: 'where',
      of: { step: 'group', of, per, aggregate: 'range' },
      relation: '=',
      than: { step: 'number', value: 0 },
    };
  }
  if (isCount && low !== undefined) return { step: 'where', of, relation: '=', than: { step: 'number', value: low } };
  const near = stated
    .map((to): Selection => ({ step: 'nearest', of, to }))
    .find((cells) => cellsOf(table, cells).length > 0);
  if (near) return near;
  if (low !== undefined && ranks.length === 0) return null;
  if (words.includes('negative') && ranks.length === 0)
    return { step: 'where', of, relation: '<', than: { step: 'number', value: 0 } };
  return ranked(of, own, table);
}

/** The dimension whose names a noun stands for. */
function dimensionOf(noun: string, { terms, table }: Reading): Dimension {
  const { names, time } = table;
  if (TIME_NOUNS.has(noun) && time) return time.dimension;
  if (names.series.length === 1) return names.category.length > 1 || names.panel.length === 1 ? 'category' : 'panel';
  if (SERIES_NOUNS.has(noun) || COLOUR_NOUNS.has(noun) || names.category.length === 1) return 'series';
  if (noun === 'panel' || noun === 'panels') return 'panel';
  const labels = termsOfKind(terms, 'label');
  const named = (dimension: Dimension): number => labels.filter((label) => label.dimension === dimension).length;
  if (labels.length === 1 && labels[0]?.isColour && terms.every(({ kind }) => kind !== 'rank' && kind !== 'number'))
    return 'series';
  if (named('category') === 1 && named('series') !== 1) return 'series';
  if (named('series') === 1) return 'category';
  if (terms.some(({ kind }) => kind === 'operator') && named('series') > 1) return 'category';
  return time ? across(time.dimension) : 'category';
}

function namePlan(noun: string, reading: Reading): Plan | null {
  const { table, terms, words } = reading;
  const per = dimensionOf(noun, reading);
  const of = meeting(reading, per, false);
  if (!of) return null;
  const what = noun === 'colour' ? 'colour' : per;
  const found = spreadOf(of, table, noun === 'colour' ? table.coloured : per);
  const isListing =
    terms.every(({ kind }) => kind === 'number' || kind === 'and') &&
    /\b(chart|graph|compared|shown)\b/.test(words.join(' '));
  const isEcho =
    of.step === 'keep' &&
    of.dimension === what &&
    termsOfKind(terms, 'label').every(({ isColour, whole, dimension }) => dimension !== what || (!isColour && whole));
  const isOpen = (of.step === 'all' || of.step === 'keep') && found > 1;
  return isEcho || (isOpen && !isListing) ? null : { step: 'name', of, what };
}

function countPlan(noun: string, reading: Reading): Plan | null {
  const { table } = reading;
  const isCell = MARK_NOUNS.has(noun);
  const per = isCell ? 'category' : COLOUR_NOUNS.has(noun) ? table.coloured : dimensionOf(noun, reading);
  const of = meeting(reading, per, true);
  if (COLOUR_NOUNS.has(noun) && new Set(table.cells.map(({ colour }) => colour)).size === 1 && table.cells[0]?.colour)
    return { step: 'count', of: ALL, what: 'series' };
  return of && { step: 'count', of, what: isCell ? 'cell' : SERIES_NOUNS.has(noun) ? 'series' : per };
}

function truthPlan(reading: Reading): Plan | null {
  const { terms, table, words } = reading;
  const scope = { table, context: [] };
  const compared = (relation: Relation, sides: [Quantity, Quantity] | null): Plan | null =>
    sides && { step: 'compare', left: sides[0], relation, right: sides[1] };
  const comparison = comparisonIn(terms);
  if (comparison) {
    const { left, relation, right } = comparison;
    const whole = compared(
      relation,
      sidesOf(left, right, scope) ?? (relation === '=' ? operandsOf([...left, ...right], scope) : null),
    );
    const all = selectionOf(left, widened(scope, right), 2);
    const some = whole ? null : passing(all, comparison, scope);
    return whole ?? (some && (words.includes('any') || words.includes('ever') ? any(some) : every(some, all)));
  }
  const cells = labelled(terms, scope, 1);
  const [change] = termsOfKind(terms, 'change');
  const [stated] = statedValues(reading).slice(-1);
  if (change && change.sign !== 0 && stated === undefined) {
    const changes: Selection = { step: 'changes', of: cells, sign: change.sign };
    const zero: Quantity = { step: 'number', value: 0 };
    if (table.time && !/\b(always|every|consistently|constantly|continuously|steadily)\b/.test(words.join(' ')))
      return compared('>', [{ step: 'aggregate', aggregate: 'sum', of: [{ cells: changes }] }, zero]);
    return every({ step: 'where', of: changes, relation: '>=', than: zero }, changes);
  }
  if (stated !== undefined) {
    const rest = terms.filter((term) => term.kind !== 'number' || term.value !== stated);
    const quantity = quantityOf(rest, scope);
    const than: Quantity = { step: 'number', value: stated };
    return quantity ? compared('=', [quantity, than]) : any({ step: 'where', of: cells, relation: '=', than });
  }
  const isClaim = terms.some(({ kind }) => kind === 'same' || kind === 'rank');
  return isClaim ? compared('=', operandsOf(terms, scope)) : null;
}

function numberPlan({ terms, table, words }: Reading): Plan | null {
  const scope = { table, context: [] };
  const text = words.join(' ');
  const comparison = comparisonIn(terms);
  const hasHead = terms.some(({ kind }) => kind === 'operator');
  const isTimes = /\bhow (many|much) times\b/.test(text);
  const isMargin =
    /\b(how (much|many)( \S+)? (more|less|fewer|higher|lower|greater|bigger|larger|smaller)|by how)\b/.test(text);
  const unranked = terms.filter(
    ({ start }) => !/^(more|less|fewer|higher|lower|greater|bigger|larger|smaller)$/.test(words[start] ?? ''),
  );
  if (
    !hasHead &&
    (isTimes ||
      isMargin ||
      (comparison && termsOfKind(comparison.right, 'number').length === 0) ||
      terms.some(({ kind }) => kind === 'change'))
  ) {
    const isRelative = /% (change|increase|decrease|growth)|growth rate/.test(text) && table.layout.y.unit !== '%';
    const sides = comparison ? sidesOf(comparison.left, comparison.right, scope) : operandsOf(unranked, scope);
    const margin = calculated(isTimes ? 'ratio' : isRelative ? 'percent change' : 'difference', sides);
    if (
      margin &&
      (isTimes ||
        isMargin ||
        comparison ||
        termsOfKind(terms, 'label').length > 1 ||
        termsOfKind(terms, 'label')[0]?.ends)
    )
      return margin;
  }
  const quantity = quantityOf(terms, scope);
  if (quantity && quantity.step !== 'number') return quantity;
  return table.cells.length === 1 ? { step: 'look up', of: ALL } : null;
}

/** Null when the rules cannot turn the question into a plan. */
export function planOf(form: Form, reading: Reading): Plan | null {
  switch (form.wants) {
    case 'title':
      return { step: 'title', of: form.of };
    case 'truth':
      return truthPlan(reading);
    case 'count':
      return countPlan(form.noun, reading);
    case 'name':
      return namePlan(form.noun, reading);
    case 'number':
      return numberPlan(reading);
  }
}
