import { sum } from '../lists';
import type { Operator, Quantity, Selection } from './plan';
import { cellsOf } from './run';
import { derived, labelled, selectionOf, splitAt, widened, type Scope } from './selections';
import { hasKind, termsOfKind, type Term, type TermOf } from './terms';

type Sides = readonly [Quantity, Quantity];

const isJoint = ({ kind }: Term): boolean => kind === 'and' || kind === 'to' || kind === 'comparison';
const isOperand = (terms: readonly Term[]): boolean => hasKind(terms, 'label', 'rank', 'aggregate');
const isInfix = (term: Term): boolean => term.kind === 'operator' && ['plus', 'minus', 'times'].includes(term.operator);

/** A phrase that names exactly one value. */
function single(terms: readonly Term[], scope: Scope): Quantity | null {
  if (!hasKind(terms, 'label', 'rank')) {
    const [number, ...others] = termsOfKind(terms, 'number');
    return number && others.length === 0 ? { step: 'number', value: number.value } : null;
  }
  const of = selectionOf(terms, scope, 1);
  const values = new Set(cellsOf(scope.table, of).map(({ value }) => value));
  return values.size === 1 ? { step: 'look up', of } : null;
}

/** Each of the two cells that a phrase such as "the two largest bars" names. */
function pairIn(of: Selection, { table }: Scope): Sides | null {
  const cells = cellsOf(table, of);
  const [first, second] = cells.map((cell): Quantity => {
    const inCategory: Selection = { step: 'keep', of, dimension: 'category', names: [cell.category] };
    return { step: 'look up', of: { step: 'keep', of: inCategory, dimension: 'series', names: [cell.series] } };
  });
  return first && second && cells.length === 2 ? [first, second] : null;
}

/** Reads both sides of a cut, each with the other as its context. */
export function sidesOf(left: readonly Term[], right: readonly Term[], scope: Scope): Sides | null {
  const first = quantityOf(left, widened(scope, right));
  const second = first && quantityOf(right, widened(scope, left));
  return first && second ? [first, second] : null;
}

function firstOf<Item>(items: readonly Item[], read: (item: Item) => Sides | null): Sides | null {
  return items.reduce<Sides | null>((found, item) => found ?? read(item), null);
}

function sidesAt(terms: readonly Term[], cut: number, scope: Scope): Sides | null {
  const [left, right] = [terms.slice(0, cut), terms.slice(cut)];
  const sides = isOperand(left) && isOperand(right) ? sidesOf(left, right, scope) : null;
  const [first, second] = (sides ?? []).map((side) =>
    side.step === 'look up' ? cellsOf(scope.table, side.of)[0] : side,
  );
  // "A in 2019" is one value, not the two that its labels give when each is the other's context.
  return first !== second || hasKind(terms, 'rank') ? sides : null;
}

/** The two ends of "from 2015 to 2019". */
function endsIn(terms: readonly Term[], scope: Scope): Sides | null {
  const stretch = termsOfKind(terms, 'label').find(({ ends }) => ends);
  const [from, to] = stretch?.ends?.map((end) => terms.map((term) => (term === stretch ? end : term))) ?? [];
  return from && to ? sidesOf(from, to, scope) : null;
}

/** Finds the two quantities in a phrase, trying the likeliest cuts first. */
export function operandsOf(terms: readonly Term[], scope: Scope): Sides | null {
  const joints = terms.flatMap((term, at) => (isJoint(term) ? at : []));
  const uncompared = terms.filter(({ kind }) => kind !== 'comparison');
  return (
    firstOf(joints, (cut) => sidesAt(terms, cut, scope)) ??
    endsIn(terms, scope) ??
    firstOf([...terms.keys()], (cut) => sidesAt(terms, cut, scope)) ??
    pairIn(selectionOf(uncompared, scope, 2), scope)
  );
}

export function calculated(operator: Operator, sides: Sides | null): Quantity | null {
  return sides && { step: 'calculate', operator, left: sides[0], right: sides[1] };
}

function operation(
  head: TermOf<'operator'>,
  before: readonly Term[],
  after: readonly Term[],
  scope: Scope,
): Quantity | null {
  const prefix = (): Sides | null => operandsOf(after, widened(scope, before));
  const infix = (): Sides | null => sidesOf(before, after, scope);
  const anywhere = (): Sides | null => operandsOf([...before, ...after], scope);
  const readings = isInfix(head) || hasKind(before, 'aggregate') ? [infix, prefix] : [prefix, anywhere, infix];
  return (
    calculated(
      head.operator,
      firstOf(readings, (read) => read()),
    ) ?? (head.firm ? null : quantityOf([...before, ...after], scope))
  );
}

/** The items of a list. Labels alone multiply out, as in "men and women in 2018 and 2019". */
function itemsOf(terms: readonly Term[], scope: Scope): ({ cells: Selection } | Quantity)[] {
  const parts = splitAt(terms, ({ kind }) => kind === 'and').filter(isOperand);
  const isSpelledOut = (part: readonly Term[]): boolean =>
    new Set(termsOfKind(part, 'label').map(({ dimension }) => dimension)).size > 1;
  const areSeparate =
    parts.length > 1 && !hasKind(terms, 'except') && (parts.every(isSpelledOut) || hasKind(terms, 'rank', 'aggregate'));
  if (areSeparate) {
    return parts.map((part) => {
      const inner = widened(scope, parts.filter((other) => other !== part).flat());
      return quantityOf(part, inner) ?? { cells: selectionOf(part, inner, 1) };
    });
  }
  const isOfGaps = hasKind(terms, 'operator');
  return [{ cells: isOfGaps ? derived(labelled(terms, scope, 2), terms, scope.table) : selectionOf(terms, scope, 2) }];
}

function aggregation(
  head: TermOf<'aggregate'>,
  before: readonly Term[],
  after: readonly Term[],
  scope: Scope,
): Quantity | null {
  const rest = [...before, ...after];
  const [next, afterNext] = after;
  // "Total ratio", "sum total" and "total average" each ask for one thing.
  if (head.aggregate === 'sum' && next?.kind === 'operator') return quantityOf(rest, scope);
  if (
    next?.kind === 'aggregate' &&
    next.start - head.end < 2 &&
    afterNext?.kind !== 'and' &&
    [head, next].some(({ aggregate }) => aggregate === 'sum')
  ) {
    return quantityOf([...before, next.aggregate === 'sum' ? head : next, ...after.slice(1)], scope);
  }
  // "The sum of A and B, divided by C".
  const at = after.findIndex(({ kind }) => kind === 'operator');
  const operator = after[at];
  const continued =
    at > 0 &&
    operator?.kind === 'operator' &&
    operation(operator, [...before, head, ...after.slice(0, at)], after.slice(at + 1), scope);
  if (continued) return continued;

  // "The sum of A and B" is not the sum of everything when the chart has neither.
  if (head.firm && hasKind(after, 'and') && !isOperand(rest) && scope.table.cells.length > 2) return null;
  const of = itemsOf(rest, scope);
  const size = sum(of.map((item) => ('cells' in item ? cellsOf(scope.table, item.cells).length : 1)));
  if (size > 1) return { step: 'aggregate', aggregate: head.aggregate, of };
  return head.firm ? null : quantityOf(rest, scope);
}

/**
 * quantity = quantity operator quantity | operator quantity joint quantity | aggregate list | cells | number.
 * Null when the phrase has no reading that gives one number.
 */
export function quantityOf(terms: readonly Term[], scope: Scope): Quantity | null {
  const head = terms.findLast(isInfix) ?? terms.find(({ kind }) => kind === 'operator' || kind === 'aggregate');
  if (head?.kind !== 'operator' && head?.kind !== 'aggregate') return single(terms, scope);
  const [before, after] = [terms.slice(0, terms.indexOf(head)), terms.slice(terms.indexOf(head) + 1)];
  // In "the largest gap" and "the highest average age" the rank is what is asked.
  const previous = before.at(-1);
  const isRanked = previous?.kind === 'rank' && previous.rank.by === 'value' && previous.end === head.start;
  if (head.kind === 'aggregate')
    return isRanked ? quantityOf([...before, ...after], scope) : aggregation(head, before, after, scope);
  return (
    (isRanked && head.operator === 'difference' ? single(terms, scope) : null) ?? operation(head, before, after, scope)
  );
}
