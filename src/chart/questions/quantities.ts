import type { Operator, Quantity, Selection } from './plan';
import { cellsOf } from './run';
import { derived, labelled, selectionOf, splitAt, widened, type Scope } from './selections';
import { termsOfKind, type Term, type TermOf } from './terms';

const isJoint = ({ kind }: Term): boolean => kind === 'and' || kind === 'to' || kind === 'comparison';
const picksCells = ({ kind }: Term): boolean => kind === 'label' || kind === 'rank';

/** A phrase that names exactly one value. */
function single(terms: readonly Term[], scope: Scope): Quantity | null {
  if (!terms.some(picksCells)) {
    const [number, ...others] = termsOfKind(terms, 'number');
    return number && others.length === 0 ? { step: 'number', value: number.value } : null;
  }
  const of = selectionOf(terms, scope, 1);
  const values = new Set(cellsOf(scope.table, of).map(({ value }) => value));
  return values.size === 1 ? { step: 'look up', of } : null;
}

/** Each of the two cells that a phrase such as "the two largest bars" names. */
function pairIn(of: Selection, { table }: Scope): [Quantity, Quantity] | null {
  const cells = cellsOf(table, of);
  const [first, second] = cells.map((cell): Quantity => {
    const inCategory: Selection = { step: 'keep', of, dimension: 'category', names: [cell.category] };
    return { step: 'look up', of: { step: 'keep', of: inCategory, dimension: 'series', names: [cell.series] } };
  });
  return first && second && cells.length === 2 ? [first, second] : null;
}

/** Reads both sides of a cut, each with the other as its context. */
export function sidesOf(left: readonly Term[], right: readonly Term[], scope: Scope): [Quantity, Quantity] | null {
  const first = quantityOf(left, widened(scope, right));
  const second = first && quantityOf(right, widened(scope, left));
  return first && second ? [first, second] : null;
}

/** Finds the cut at which a phrase falls into two quantities. */
export function operandsOf(terms: readonly Term[], scope: Scope): [Quantity, Quantity] | null {
  const cuts = [...terms.keys()].slice(1);
  const stretch = termsOfKind(terms, 'label').find(({ ends }) => ends);
  const cutAt = (at: number): [Quantity, Quantity] | null => {
    const [left, right] = [terms.slice(0, at), terms.slice(at)];
    const sides = [left, right].every((side) => side.some((term) => picksCells(term) || term.kind === 'aggregate'))
      ? sidesOf(left, right, scope)
      : null;
    const [a, b] = (sides ?? []).map((side) => (side.step === 'look up' ? cellsOf(scope.table, side.of)[0] : side));
    // "A in 2019" is one value, not the two that its labels give when each is the other's context.
    return a !== b || terms.filter(({ kind }) => kind === 'rank').length > 0 ? sides : null;
  };
  for (const at of cuts.filter((cut) => terms[cut] && isJoint(terms[cut]))) {
    const sides = cutAt(at);
    if (sides) return sides;
  }
  if (stretch?.ends) {
    const [from, to] = stretch.ends.map((end) => terms.map((term) => (term === stretch ? end : term)));
    const sides = from && to && sidesOf(from, to, scope);
    if (sides) return sides;
  }
  for (const at of cuts) {
    const sides = cutAt(at);
    if (sides) return sides;
  }
  return pairIn(
    selectionOf(
      terms.filter(({ kind }) => kind !== 'comparison'),
      scope,
      2,
    ),
    scope,
  );
}

export function calculated(operator: Operator, sides: [Quantity, Quantity] | null): Quantity | null {
  return sides && { step: 'calculate', operator, left: sides[0], right: sides[1] };
}

function operation(
  head: TermOf<'operator'>,
  before: readonly Term[],
  after: readonly Term[],
  scope: Scope,
): Quantity | null {
  const isInfix = head.operator === 'plus' || head.operator === 'minus' || head.operator === 'times';
  const prefix = (): [Quantity, Quantity] | null => operandsOf(after, widened(scope, before));
  const infix = (): [Quantity, Quantity] | null => sidesOf(before, after, scope);
  const sides = isInfix
    ? (infix() ?? prefix())
    : before.some(({ kind }) => kind === 'aggregate')
      ? (infix() ?? prefix())
      : (prefix() ?? operandsOf([...before, ...after], scope) ?? infix());
  return calculated(head.operator, sides) ?? (head.firm ? null : quantityOf([...before, ...after], scope));
}

/** The items of a list. Labels alone multiply out, as in "men and women in 2018 and 2019". */
function itemsOf(terms: readonly Term[], scope: Scope): ({ cells: Selection } | Quantity | null)[] {
  const parts = splitAt(terms, ({ kind }) => kind === 'and').filter((part) =>
    part.some((term) => picksCells(term) || term.kind === 'aggregate'),
  );
  const isSpelledOut = (part: readonly Term[]): boolean =>
    new Set(termsOfKind(part, 'label').map(({ dimension }) => dimension)).size > 1;
  const isOwnValue = (part: readonly Term[]): boolean =>
    part.some(({ kind }) => kind === 'rank' || kind === 'aggregate');
  if (
    parts.length < 2 ||
    terms.some(({ kind }) => kind === 'except') ||
    !(parts.every(isSpelledOut) || parts.filter(isOwnValue).length > 0)
  ) {
    const hasGap = terms.some(({ kind }) => kind === 'operator');
    const cells = hasGap ? derived(labelled(terms, scope, 2), terms, scope.table) : selectionOf(terms, scope, 2);

    return [{ cells }];
  }
  return parts.map((part) => {
    const inner = widened(scope, parts.filter((other) => other !== part).flat());
    return quantityOf(part, inner) ?? { cells: selectionOf(part, inner, 1) };
  });
}

function aggregation(head: TermOf<'aggregate'>, rest: readonly Term[], scope: Scope): Quantity | null {
  const of = itemsOf(rest, scope).filter((item) => item !== null);
  const size = of.reduce((sum, item) => sum + ('cells' in item ? cellsOf(scope.table, item.cells).length : 1), 0);
  if (size > 1) return { step: 'aggregate', aggregate: head.aggregate, of };
  return head.firm ? null : quantityOf(rest, scope);
}

/**
 * quantity = operator quantity joint quantity | quantity operator quantity | aggregate list | cells | number.
 * Null when the phrase has no reading that gives one number.
 */
export function quantityOf(terms: readonly Term[], scope: Scope): Quantity | null {
  const infix = terms.findLastIndex(
    (term) => term.kind === 'operator' && ['plus', 'minus', 'times'].includes(term.operator),
  );
  const at = infix >= 0 ? infix : terms.findIndex(({ kind }) => kind === 'operator' || kind === 'aggregate');
  const head = terms[at];
  const [before, after] = [terms.slice(0, at), terms.slice(at + 1)];
  const previous = terms[at - 1];
  const isRanked = previous?.kind === 'rank' && previous.rank.by === 'value' && previous.end === head?.start;
  if (head?.kind === 'operator')
    return (
      (isRanked && head.operator === 'difference' ? single(terms, scope) : null) ??
      operation(head, before, after, scope)
    );
  if (head?.kind !== 'aggregate') return single(terms, scope);
  if (isRanked) return quantityOf([...before, ...after], scope);

  const later = after.findIndex(({ kind }) => kind === 'operator');
  const operator = after[later];
  // "The sum of A and B, divided by C", but not "the average gap".
  if (operator?.kind === 'operator' && (later > 0 || head.aggregate === 'sum')) {
    const result =
      later > 0
        ? operation(operator, terms.slice(0, at + 1 + later), after.slice(later + 1), scope)
        : quantityOf([...before, ...after], scope);
    if (result) return result;
  }
  const next = after[0];
  const isDoubled =
    next?.kind === 'aggregate' &&
    (next.aggregate === 'sum' || head.aggregate === 'sum') &&
    after[1]?.kind !== 'and' &&
    next.start - head.end < 2;
  if (isDoubled)
    return quantityOf(
      [...before, head.aggregate === 'sum' && next.aggregate !== 'sum' ? next : head, ...after.slice(1)],
      scope,
    );
  return aggregation(head, [...before, ...after], scope);
}
