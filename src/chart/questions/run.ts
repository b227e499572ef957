import { aggregateOf, holds, numberText, OPERATORS } from './arithmetic';
import { colourName } from './colours';
import type { Plan, Quantity, Selection } from './plan';
import { select, type Run } from './select';
import { namesIn, STAND_IN, type Cell, type Table } from './table';

const MOST_LISTED = 12;

function listed<Item>(items: readonly Item[], show: (item: Item) => string): string {
  const rest = items.length > MOST_LISTED ? ` and ${items.length - MOST_LISTED} more` : '';
  return items.slice(0, MOST_LISTED).map(show).join('; ') + rest || 'none';
}

function cellText({ panel, series, category, value }: Cell): string {
  return `${[panel, series, category].filter(Boolean).join(', ')} = ${numberText(value)}`;
}

export function paletteOf(cells: readonly Cell[]): string[] {
  return [...new Set(cells.flatMap(({ colour }) => colour ?? []))];
}

/** Carries out a plan over a table and writes down each step. */
export class PlanRun implements Run {
  readonly #notes: { what: string; cells?: readonly Cell[] }[] = [];

  constructor(readonly table: Table) {}

  get working(): string[] {
    return this.#notes.map(({ what, cells }) => (cells ? `${what}: ${listed(cells, cellText)}` : what));
  }

  note(what: string, cells?: readonly Cell[]): void {
    if (!cells || cells !== this.#notes.at(-1)?.cells) this.#notes.push({ what, cells });
  }

  /** NaN where the table does not hold it. */
  number(quantity: Quantity): number {
    switch (quantity.step) {
      case 'number':
        return quantity.value;
      case 'look up': {
        const [value = NaN, ...others] = this.#read(quantity.of).map((cell) => cell.value);
        return others.every((other) => other === value) ? value : NaN;
      }
      case 'aggregate': {
        const values = quantity.of.flatMap((part) =>
          'cells' in part ? this.#read(part.cells).map(({ value }) => value) : this.number(part),
        );
        return this.#result(
          `The ${quantity.aggregate} of ${values.length} values`,
          aggregateOf(quantity.aggregate, values),
        );
      }
      case 'count': {
        const cells = this.#read(quantity.of);
        return this.#result('Count', quantity.what === 'cell' ? cells.length : namesIn(cells, quantity.what).length);
      }
      case 'calculate': {
        const [left, right] = [this.number(quantity.left), this.number(quantity.right)];
        const { apply, show } = OPERATORS[quantity.operator];
        return this.#result(show(numberText(left), numberText(right)), apply(left, right));
      }
    }
  }

  /** Null where the table does not hold it. */
  answer(plan: Plan): string | null {
    switch (plan.step) {
      case 'name': {
        const cells = this.#read(plan.of);
        const names =
          plan.what === 'colour'
            ? paletteOf(cells).map((colour) => colourName(colour, paletteOf(this.table.cells)))
            : namesIn(cells, plan.what);
        if (names.some((name) => STAND_IN.test(name))) return null;
        return (names.length > 1 ? `[${names.join(', ')}]` : names[0]) || null;
      }
      case 'compare': {
        const [left, right] = [this.number(plan.left), this.number(plan.right)];
        if (!Number.isFinite(left + right)) return null;
        const truth = holds(left, plan.relation, right);
        this.note(`${numberText(left)} ${plan.relation} ${numberText(right)} is ${truth}`);
        return truth ? 'Yes' : 'No';
      }
      case 'assume':
        this.note('The question does not say which value it means, so the likeliest is taken.');
        return this.answer({ step: 'look up', of: plan.of });
      case 'direction': {
        const net = this.number(plan.of) * plan.sign;
        return net ? (net > 0 ? 'increasing' : 'decreasing') : null;
      }
      case 'title': {
        const { title, x, y, horizontal } = this.table.layout;
        this.note(`Read the title of the ${plan.of}`);
        return plan.of === 'chart' ? title : ((plan.of === 'x axis') === Boolean(horizontal) ? y : x).label;
      }
      default: {
        const value = this.number(plan);
        return Number.isFinite(value) ? numberText(value) : null;
      }
    }
  }

  #read(selection: Selection): readonly Cell[] {
    const cells = select(this, selection);
    this.note('Look up', cells);
    return cells;
  }

  #result(what: string, value: number): number {
    this.note(`${what} = ${numberText(value)}`);
    return value;
  }
}

/** A look at what a step would give, for choosing between readings of a question. */
export function cellsOf(table: Table, selection: Selection): readonly Cell[] {
  return select(new PlanRun(table), selection);
}
