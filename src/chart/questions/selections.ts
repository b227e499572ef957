import type { Selection } from './plan';
import { cellsOf } from './run';
import { DIMENSIONS, namesIn, sequenceOf, type Dimension, type Table } from './table';
import { hasKind, termsOfKind, type LabelTerm, type Term } from './terms';

/** What a phrase is read against. */
export interface Scope {
  readonly table: Table;
  /** Labels from the rest of the question, nearest first. In "A and B in 2019", the year holds for A too. */
  readonly context: readonly LabelTerm[];
}

const ALL: Selection = { step: 'all' };

export function widened(scope: Scope, terms: readonly Term[]): Scope {
  return { ...scope, context: [...termsOfKind(terms, 'label'), ...scope.context] };
}

export function splitAt(terms: readonly Term[], isJoint: (term: Term) => boolean): Term[][] {
  const parts: Term[][] = [[]];
  for (const term of terms) {
    if (isJoint(term)) parts.push([]);
    else parts.at(-1)?.push(term);
  }
  return parts.filter((part) => part.length > 0);
}

/** Of the labels between two "and"s, the whole ones, or failing that the best. */
function namesAlong(terms: readonly Term[], dimension: Dimension): string[] {
  const names = splitAt(terms, ({ kind }) => kind === 'and').flatMap((part) => {
    const labels = termsOfKind(part, 'label').filter((label) => label.dimension === dimension);
    const whole = labels.filter((label) => label.whole);
    return (whole.length > 0 ? whole : labels.sort((a, b) => b.score - a.score).slice(0, 1)).flatMap(
      (label) => label.names,
    );
  });
  return [...new Set(names)];
}

function beforeExcept(terms: readonly Term[]): readonly Term[] {
  const except = terms.findIndex(({ kind }) => kind === 'except');
  return except < 0 ? terms : terms.slice(0, except);
}

/** The cells that a phrase's labels name, narrowed by the context as long as `least` cells remain. */
export function labelled(terms: readonly Term[], { table, context }: Scope, least: number): Selection {
  const kept = beforeExcept(terms);
  const dropped = terms.slice(kept.length + 1);
  let selection = ALL;
  for (const dimension of DIMENSIONS) {
    const names = namesAlong(kept, dimension);
    if (names.length > 0) selection = { step: 'keep', of: selection, dimension, names };
  }
  if (hasKind(dropped, 'label', 'rank')) {
    const these = hasKind(dropped, 'label')
      ? labelled(dropped, { table, context: [] }, 1)
      : ranked(selection, dropped, table);
    selection = { step: 'without', of: selection, these };
  }
  const settled = new Set(termsOfKind(terms, 'label').map(({ dimension }) => dimension));
  for (const { dimension, names } of context) {
    const narrower: Selection = { step: 'keep', of: selection, dimension, names };
    if (settled.has(dimension) || cellsOf(table, narrower).length < least) continue;
    settled.add(dimension);
    selection = narrower;
  }
  return selection;
}

/** Applies "above 50" and "between 10 and 20". */
export function bounded(of: Selection, terms: readonly Term[]): Selection {
  return terms.reduce((selection: Selection, term, index) => {
    const next = terms.slice(index + 1).find(({ kind }) => kind !== 'to');
    if (term.kind !== 'comparison' || next?.kind !== 'number') return selection;
    return { step: 'where', of: selection, relation: term.relation, than: { step: 'number', value: next.value } };
  }, of);
}

/** Applies the ranks from the last to the first, as in "the highest of the last three". */
export function ranked(of: Selection, terms: readonly Term[], table: Table): Selection {
  const ranks = termsOfKind(beforeExcept(terms), 'rank');
  // A second superlative is part of a name, as in "the lowest of the leading brands".
  const byValue = ranks.find(({ rank }) => rank.by === 'value');
  return ranks
    .filter((term) => term.rank.by !== 'value' || term === byValue)
    .reduceRight(
      (selection: Selection, { rank }) =>
        cellsOf(table, selection).length > 1 ? { step: 'rank', of: selection, rank } : selection,
      of,
    );
}

export function spreadOf(selection: Selection, table: Table, dimension: Dimension): number {
  return namesIn(cellsOf(table, selection), dimension).length;
}

export function across(dimension: Dimension): Dimension {
  return dimension === 'category' ? 'series' : 'category';
}

/** Turns values into gaps or changes, for "the largest gap between A and B" and "the biggest drop". */
export function derived(of: Selection, terms: readonly Term[], table: Table, per?: Dimension): Selection {
  const [change] = termsOfKind(terms, 'change');
  const hasGap = termsOfKind(terms, 'operator').some(({ operator }) => operator === 'difference');
  if (!hasGap && !change) return of;
  const along =
    per ?? (spreadOf(of, table, 'category') === 2 && spreadOf(of, table, 'series') > 2 ? 'series' : 'category');
  if (hasGap && spreadOf(of, table, across(along)) > 1) return { step: 'group', of, per: along, aggregate: 'range' };
  const sequence = sequenceOf(table);
  if (!sequence || spreadOf(of, table, sequence) < 2) return of;
  return { step: 'changes', of, sign: change?.sign ?? 0 };
}

/** The cells that a noun phrase picks out. `least` is the fewest that its reader can use. */
export function selectionOf(terms: readonly Term[], scope: Scope, least: number): Selection {
  const ranks = termsOfKind(terms, 'rank');
  const byValue = ranks.some(({ rank }) => rank.by === 'value');
  const cells = labelled(terms, scope, ranks.length > 0 ? 2 : least);
  const afterRank = byValue ? terms.filter(({ start }) => start > (ranks[0]?.start ?? 0)) : [];
  return ranked(bounded(derived(cells, afterRank, scope.table), terms), terms, scope.table);
}
