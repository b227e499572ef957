import { groupBy } from '../lists';
import { aggregateOf, exact, holds, numberText } from './arithmetic';
import type { Quantity, Rank, Selection } from './plan';
import { DIMENSIONS, namesIn, type Cell, type Dimension, type Table } from './table';

/** A value in a question is often rounded, and one in a bitmap is measured. */
const NEAR_ENOUGH = 0.03;

/** What a selection needs from the run that it is part of. */
export interface Run {
  readonly table: Table;
  number(quantity: Quantity): number;
  /** Adds a line to the working. */
  note(what: string, cells: readonly Cell[]): void;
}

function orderAlong(table: Table, by: 'time' | Dimension): { dimension: Dimension; names: readonly string[] } {
  if (by === 'time') return table.time ?? orderAlong(table, 'category');
  return { dimension: by, names: table.names[by] };
}

function ranked(table: Table, cells: readonly Cell[], { by, descending, skip, take }: Rank): Cell[] {
  if (by === 'value') {
    const sorted = cells.toSorted((a, b) => (descending ? b.value - a.value : a.value - b.value));
    const taken = sorted.slice(skip, skip + take);
    return take === 1 ? sorted.filter(({ value }) => value === taken[0]?.value) : taken;
  }
  const { dimension, names } = orderAlong(table, by);
  const groups = new Map(groupBy(cells, (cell) => cell[dimension]).map((group) => [group[0]?.[dimension], group]));
  const present = names.filter((name) => groups.has(name));
  return (descending ? present.toReversed() : present)
    .slice(skip, skip + take)
    .flatMap((name) => groups.get(name) ?? []);
}

function rankText({ by, descending, skip, take }: Rank): string {
  const [rising, falling] =
    by === 'value' ? ['Lowest', 'Highest'] : by === 'time' ? ['Earliest', 'Latest'] : ['First', 'Last'];
  return `${descending ? falling : rising}${take > 1 ? ` ${take}` : ''}${skip > 0 ? ` but ${skip}` : ''}`;
}

function changesOf(table: Table, cells: readonly Cell[], sign: number): Cell[] {
  const { dimension } = orderAlong(table, 'time');
  const others = DIMENSIONS.filter((other) => other !== dimension);
  return groupBy(cells, (cell) => others.map((other) => cell[other]).join('\n')).flatMap((line) => {
    const inOrder = ranked(table, line, { by: 'time', descending: false, skip: 0, take: Infinity });
    return inOrder.slice(1).map((cell, index) => {
      const change = exact(cell.value - (inOrder[index]?.value ?? NaN));
      return { ...cell, value: sign === 0 ? Math.abs(change) : sign * change };
    });
  });
}

function nearest(cells: readonly Cell[], to: number): Cell[] {
  const miss = cells.reduce((least, { value }) => Math.min(least, Math.abs(value - to)), Infinity);
  return miss <= Math.abs(to) * NEAR_ENOUGH ? cells.filter(({ value }) => Math.abs(value - to) === miss) : [];
}

/** The cells that a step gives, and what the working calls them. A step that only names cells goes unremarked. */
function apply(run: Run, step: Exclude<Selection, { step: 'all' }>, cells: readonly Cell[]): [string | null, Cell[]] {
  switch (step.step) {
    case 'keep': {
      const names = new Set(step.names);
      return [null, cells.filter((cell) => names.has(cell[step.dimension]))];
    }
    case 'without': {
      const unwanted = new Set(select(run, step.these));
      return [null, cells.filter((cell) => !unwanted.has(cell))];
    }
    case 'rank':
      return [rankText(step.rank), ranked(run.table, cells, step.rank)];
    case 'where': {
      const bound = run.number(step.than);
      return [
        `Values ${step.relation} ${numberText(bound)}`,
        cells.filter(({ value }) => holds(value, step.relation, bound)),
      ];
    }
    case 'versus': {
      const rivals = select(run, step.than);
      const values = new Map(rivals.map((cell) => [cell[step.per], cell.value]));
      const name = namesIn(rivals, step.per === 'series' ? 'category' : 'series').join(', ');
      return [
        `Values ${step.relation} those of ${name}`,
        cells.filter((cell) => holds(cell.value, step.relation, values.get(cell[step.per]) ?? NaN)),
      ];
    }
    case 'nearest':
      return [`Nearest to ${numberText(step.to)}`, nearest(cells, step.to)];
    case 'group':
      return [
        `The ${step.aggregate} for each ${step.per}`,
        groupBy(cells, (cell) => cell[step.per])
          .filter((group) => step.aggregate !== 'range' || group.length > 1)
          .map((group) => ({
            ...{ category: '', series: '', panel: '', colour: group[0]?.colour, [step.per]: group[0]?.[step.per] },
            value: exact(
              aggregateOf(
                step.aggregate,
                group.map(({ value }) => value),
              ),
            ),
          })),
      ];
    case 'changes':
      return [
        `${['Fall', 'Change', 'Rise'][step.sign + 1]} from the value before`,
        changesOf(run.table, cells, step.sign),
      ];
    case 'repeated':
      return [
        'Values that recur',
        groupBy(cells, ({ value }) => value)
          .filter((group) => group.length > 1)
          .flat(),
      ];
  }
}

export function select(run: Run, selection: Selection): readonly Cell[] {
  if (selection.step === 'all') return run.table.cells;
  const [what, cells] = apply(run, selection, select(run, selection.of));
  if (what !== null) run.note(what, cells);
  return cells;
}
