import { across, bounded, derived, labelled, ranked, spreadOf, widened, type Scope } from './selections';
import type { Quantity, Relation, Selection } from './plan';
import { quantityOf } from './quantities';
import type { Reading } from './readings';
import { cellsOf } from './run';
import type { Dimension } from './table';
import { hasKind, termsOfKind, type Term } from './terms';
import { isYear } from './words';

interface Comparison {
  readonly left: readonly Term[];
  readonly relation: Relation;
  readonly right: readonly Term[];
}

export function constant(value: number): Quantity {
  return { step: 'number', value };
}

export function where(of: Selection, relation: Relation, value: number): Selection {
  return { step: 'where', of, relation, than: constant(value) };
}

export function comparisonIn(terms: readonly Term[]): Comparison | null {
  const at = terms.findLastIndex(({ kind }) => kind === 'comparison');
  const term = terms[at];
  return term?.kind === 'comparison'
    ? { left: terms.slice(0, at), relation: term.relation, right: terms.slice(at + 1) }
    : null;
}

/** The cells of `of` that pass a comparison with a quantity, or with their counterparts in another series. */
export function passing(of: Selection, { left, relation, right }: Comparison, scope: Scope): Selection | null {
  const inner = widened(scope, left);
  const than = quantityOf(right, inner);
  if (than) return { step: 'where', of, relation, than };
  if (termsOfKind(right, 'label').length === 0) return null;
  const rival = labelled(right, inner, 1);
  return {
    step: 'versus',
    of,
    relation,
    than: rival,
    per: spreadOf(rival, scope.table, 'series') === 1 ? 'category' : 'series',
  };
}

/** The values that a question states, as "which bar is 42?" does. */
export function statedValues({ terms, words }: Reading): number[] {
  const isStated = (at: number): boolean =>
    /\d|zero/.test(words[at] ?? '') && !isYear(words[at] ?? '') && !/^(which|what)$/.test(words[at - 1] ?? '');
  return termsOfKind(terms, 'number').flatMap(({ start, value }) => (isStated(start) ? value : []));
}

/** What the conditions are about: the values themselves, or their gaps, changes or totals. */
function measured(terms: readonly Term[], { table }: Reading, per: Dimension): Selection {
  const of = derived(labelled(terms, { table, context: [] }, 1), terms, table, per);
  const aggregate = termsOfKind(terms, 'aggregate')[0]?.aggregate;
  const isTotalled = (aggregate === 'sum' || aggregate === 'mean') && spreadOf(of, table, across(per)) > 1;
  return isTotalled ? { step: 'group', of, per, aggregate } : of;
}

/** The cells that meet a question's conditions, to be named or counted along `per`. Null when none can be read. */
export function meeting(reading: Reading, per: Dimension, purpose: 'name' | 'count'): Selection | null {
  const { terms, table, words } = reading;
  const comparison = comparisonIn(terms);
  if (comparison && comparison.right.find(({ kind }) => kind !== 'to')?.kind !== 'number') {
    return passing(measured(comparison.left, reading, per), comparison, { table, context: [] });
  }
  const of = measured(terms, reading, per);
  if (comparison) return ranked(bounded(of, terms), terms, table);

  const stated = statedValues(reading);
  const [low, high] = stated;
  if (words.includes('between') && low !== undefined && high !== undefined)
    return where(where(of, '>=', low), '<=', high);
  if (hasKind(terms, 'same')) {
    const isPaired = termsOfKind(terms, 'label').length > 1 && spreadOf(of, table, across(per)) > 1;
    return isPaired ? where({ step: 'group', of, per, aggregate: 'range' }, '=', 0) : { step: 'repeated', of };
  }
  if (purpose === 'count' && low !== undefined) return where(of, '=', low);
  const near = stated
    .map((to): Selection => ({ step: 'nearest', of, to }))
    .find((cells) => cellsOf(table, cells).length > 0);
  if (near) return near;
  if (hasKind(terms, 'rank')) return ranked(of, terms, table);
  if (low !== undefined) return null;
  if (words.includes('negative')) return where(of, '<', 0);
  return of.step === 'changes' ? where(of, '>', 0) : of;
}
