/** Plans for questions that are answered by a number. */
import { comparisonIn } from './conditions';
import { FILLERS, MEASURE_NOUNS, senseOf } from './lexicon';
import type { Operator, Plan, Quantity, Selection } from './plan';
import { calculated, operandsOf, quantityOf, sidesOf } from './quantities';
import type { Reading } from './readings';
import { cellsOf } from './run';
import { labelled, spreadOf, type Scope } from './selections';
import { DIMENSIONS, namesIn, TOTAL } from './table';
import { hasKind, termsOfKind } from './terms';
import { stemOf, wordsOf } from './words';

/** "How much higher is A than B?", "how many times?", "how did it change from A to B?". */
function marginOf({ terms, table, words, text }: Reading, scope: Scope): Quantity | null {
  const comparison = comparisonIn(terms);
  const labels = termsOfKind(terms, 'label');
  const isTimes = /\bhow (many|much) times?\b/.test(text);
  const isMargin =
    isTimes ||
    (/\bhow\b/.test(text) && words.some((word) => senseOf(word)?.kind === 'comparative')) ||
    /\b(by how|how many points)\b/.test(text) ||
    hasKind(terms, 'change');
  const isCompared = comparison !== null && termsOfKind(comparison.right, 'number').length === 0;
  if (
    hasKind(terms, 'operator') ||
    !(isCompared || (isMargin && (labels.length + termsOfKind(terms, 'rank').length > 1 || labels[0]?.ends)))
  )
    return null;
  const isRelative = /% (change|increase|decrease|growth)|growth rate/.test(text) && table.layout.y.unit !== '%';
  const operator: Operator = isTimes ? 'ratio' : isRelative ? 'percent change' : 'difference';
  const subjects = terms.filter(({ start }) => senseOf(words[start])?.kind !== 'comparative');
  return calculated(
    operator,
    isCompared ? sidesOf(comparison.left, comparison.right, scope) : operandsOf(subjects, scope),
  );
}

/** "How much did it rise in 2018?" compares with the value before, unless the chart already plots a change. */
function stepOf({ terms, table, text }: Reading): Quantity | null {
  const [change] = termsOfKind(terms, 'change');
  const labels = termsOfKind(terms, 'label');
  const [date, other] = labels.filter(({ dimension }) => dimension === table.time?.dimension);
  const { label, unit } = table.layout.y;
  const plotsChange = unit === '%' || wordsOf(label ?? '').some((word) => senseOf(word)?.kind === 'change');
  if (
    !change ||
    !date ||
    other ||
    plotsChange ||
    !/^(by )?how much did\b/.test(text) ||
    !/^(by )?in\b/.test(text.split(' ').slice(change.end).join(' '))
  )
    return null;
  const line = labelled(
    labels.filter((one) => one !== date),
    { table, context: [] },
    1,
  );
  const changes: Selection = { step: 'changes', of: line, sign: change.sign || 1 };
  return { step: 'look up', of: { step: 'keep', of: changes, dimension: date.dimension, names: date.names } };
}

export function amountPlan(reading: Reading): Plan | null {
  const { terms, table, text } = reading;
  const scope = { table, context: [] };
  const quantity = marginOf(reading, scope) ?? stepOf(reading) ?? quantityOf(terms, scope);
  if (quantity && quantity.step !== 'number') return quantity;
  // "What share said A or B?" adds them up.
  const isList = /\b(and|or)\b/.test(text) && terms.every(({ kind }) => kind !== 'operator' && kind !== 'rank');
  const labels = termsOfKind(terms, 'label');
  const cells = labelled(terms, scope, 1);
  const listed = DIMENSIONS.filter((dimension) => spreadOf(cells, table, dimension) > 1);
  const items = labels.filter(({ dimension, isStretch }) => listed.includes(dimension) && !isStretch);
  return isList && listed.length === 1 && items.length > 1 && listed[0] !== table.time?.dimension
    ? { step: 'aggregate', aggregate: 'sum', of: [{ cells }] }
    : null;
}

/** True when the question asks for what the chart plots, though it may not say where. */
function asksForMeasure({ words, text, table, terms }: Reading): boolean {
  const title = wordsOf(`${table.layout.title ?? ''} ${table.layout.y.label ?? ''}`).map(stemOf);
  return (
    /\bhow (many|much)\b/.test(text) ||
    hasKind(terms, 'label') ||
    words.some(
      (word) =>
        (MEASURE_NOUNS.has(word) && !FILLERS.has(word)) ||
        word === '%' ||
        (!FILLERS.has(word) && title.includes(stemOf(word))),
    )
  );
}

/** Narrows cells that differ along one dimension to the one that a reader would take to be meant. */
function likeliest(of: Selection, { table, text, terms }: Reading): Selection | null {
  const cells = cellsOf(table, of);
  const [dimension, other] = DIMENSIONS.filter((one) => namesIn(cells, one).length > 1);
  if (!dimension || other) return dimension ? null : of;
  if (dimension === table.time?.dimension) {
    const skip = /\b(previous|prior|earlier|before)\b/.test(text) ? 1 : 0;
    return { step: 'rank', of, rank: { by: 'time', descending: true, skip, take: 1 } };
  }
  const named = termsOfKind(terms, 'label').filter((label) => label.dimension === dimension);
  const reply = /\b(not|never|no|dont|didnt)\b/.test(text) ? /^no\b/i : /^yes\b/i;
  const usual = namesIn(cells, dimension).find((name) => TOTAL.test(name) || reply.test(name));
  const names = named.length > 0 ? named.toSorted((a, b) => b.score - a.score)[0]?.names.slice(0, 1) : usual && [usual];
  return names ? { step: 'keep', of, dimension, names } : null;
}

/** A look-up for a question that leaves the year, or one label, unsaid. The working owns up to it. */
export function assumingPlan(reading: Reading): Plan | null {
  const { terms, table } = reading;
  const isCalculation = terms.some((term) => (term.kind === 'operator' || term.kind === 'aggregate') && term.firm);
  const isPlaced = termsOfKind(terms, 'rank').some(({ rank }) => rank.by === 'category' || rank.skip > 0);
  const of =
    !isCalculation &&
    !isPlaced &&
    asksForMeasure(reading) &&
    likeliest(labelled(terms, { table, context: [] }, 1), reading);
  return of ? { step: 'assume', of } : null;
}
