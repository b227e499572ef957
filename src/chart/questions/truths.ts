/** Plans for questions that are answered yes or no. */
import { comparisonIn, constant, passing, statedValues, where } from './conditions';
import type { Plan, Quantity, Relation, Selection } from './plan';
import { operandsOf, quantityOf, sidesOf } from './quantities';
import type { Reading } from './readings';
import { labelled, selectionOf, widened } from './selections';
import { sequenceOf } from './table';
import { hasKind, termsOfKind } from './terms';

function compared(relation: Relation, sides: readonly [Quantity, Quantity] | null): Plan | null {
  return sides && { step: 'compare', left: sides[0], relation, right: sides[1] };
}

const count = (of: Selection): Quantity => ({ step: 'count', of, what: 'cell' });
const every = (some: Selection, all: Selection): Plan | null => compared('=', [count(some), count(all)]);
const any = (some: Selection): Plan | null => compared('>', [count(some), constant(0)]);

/** "Does it increase?" asks of the ends, and "does it always increase?" of every step. */
function trendPlan(of: Selection, sign: -1 | 1, { table, text, terms }: Reading): Plan | null {
  const changes: Selection = { step: 'changes', of, sign };
  const net: Quantity = { step: 'aggregate', aggregate: 'sum', of: [{ cells: changes }] };
  if (new Set(termsOfKind(terms, 'change').map((change) => change.sign)).size > 1)
    return { step: 'direction', of: net, sign };
  const isStrict =
    !sequenceOf(table) || /\b(always|every|consistently|constantly|continuously|steadily|monoton\w+)\b/.test(text);
  return isStrict ? every(where(changes, '>=', 0), changes) : compared('>', [net, constant(0)]);
}

export function truthPlan(reading: Reading): Plan | null {
  const { terms, table, text } = reading;
  const scope = { table, context: [] };
  const comparison = comparisonIn(terms);
  if (comparison) {
    const { left, relation, right } = comparison;
    const sides = sidesOf(left, right, scope) ?? (relation === '=' ? operandsOf([...left, ...right], scope) : null);
    if (sides || hasKind(left, 'operator')) return compared(relation, sides);
    const all = selectionOf(left, widened(scope, right), 2);
    const isAny = /\b(any|ever|there)\b/.test(text);
    // A subject that the chart lacks must not turn into "every value".
    const some =
      all.step !== 'all' || isAny || /\b(all|always|every|each)\b/.test(text) ? passing(all, comparison, scope) : null;
    return some && (isAny ? any(some) : every(some, all));
  }

  const cells = labelled(terms, scope, 1);
  const stated = statedValues(reading).at(-1);
  if (stated !== undefined) {
    const quantity = quantityOf(
      terms.filter((term) => term.kind !== 'number' || term.value !== stated),
      scope,
    );
    if (quantity) return compared('=', [quantity, constant(stated)]);
    return cells.step !== 'all' || /\b(any|there)\b/.test(text) ? any(where(cells, '=', stated)) : null;
  }
  const sign = termsOfKind(terms, 'change')[0]?.sign;
  if (sign) return hasKind(terms, 'operator') ? null : trendPlan(cells, sign, reading);
  return hasKind(terms, 'same', 'rank') ? compared('=', operandsOf(terms, scope)) : null;
}
