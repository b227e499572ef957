import { z } from 'zod';
import { groupBy } from '../lists';
import type { Plan, Quantity, Selection } from './plan';
import { type Dimension, DIMENSIONS, type Table } from './table';

const MOST_NAMES = 40;
/** Bounds the nesting. */
const MOST_CHARACTERS = 1000;

/** A plan as a model writes it: JSON lists that begin with a step's name, such as `["value",["cells","2019"]]`. */
export type WrittenPlan = readonly (string | number | WrittenPlan)[];

const relation = z.enum(['<', '<=', '=', '>=', '>']);
const aggregate = z.enum(['sum', 'mean', 'median', 'range']);
const operator = z.enum(['plus', 'minus', 'difference', 'times', 'ratio', 'percent change']);
const axis = z.enum(['category', 'series']);

/** The model sees the labels and never the values, so it can only calculate. */
export function planRequest({ names }: Table, question: string): string {
  const lines = DIMENSIONS.filter((dimension) => names[dimension].some(Boolean)).map(
    (dimension) => `${dimension}: ${names[dimension].slice(0, MOST_NAMES).join(' | ')}`,
  );
  return [...lines, `Write the plan for: ${question}`].join('\n');
}

/** Names along one dimension are alternatives, and those along different ones must all hold. */
function cellsNamed({ names }: Table, wanted: readonly string[]): Selection {
  const along = (name: string): Dimension =>
    DIMENSIONS.find((dimension) => names[dimension].includes(name)) ?? 'category';
  return groupBy(wanted, along).reduce<Selection>(
    (of, group) => ({ step: 'keep', of, dimension: along(group[0] ?? ''), names: group }),
    { step: 'all' },
  );
}

function planSchema(table: Table, question: string): z.ZodType<Plan> {
  const labels = Object.values(table.names).flat();
  const label = z.string().refine((name) => name !== '' && labels.includes(name));
  const asked = (question.replace(/,(?=\d{3})/g, '').match(/-?\d*\.?\d+/g) ?? []).map(Number);
  const given = z.number().refine((value) => asked.includes(value));

  const cells: z.ZodType<Selection> = z.lazy(() =>
    stepAmong({
      cells: z.array(label).transform((names) => cellsNamed(table, names)),
      highest: extreme(true),
      lowest: extreme(false),
      where: z
        .tuple([cells, relation, amount])
        .transform(([of, is, than]): Selection => ({ step: 'where', of, relation: is, than })),
    }),
  );
  const extreme = (descending: boolean): z.ZodType<Selection> =>
    z.tuple([cells]).transform(([of]) => ({ step: 'rank', of, rank: { by: 'value', descending, skip: 0, take: 1 } }));
  const amountSteps = (): Record<string, z.ZodType<Quantity>> => ({
    value: z.tuple([cells]).transform(([of]) => ({ step: 'look up', of })),
    count: z.tuple([cells]).transform(([of]) => ({ step: 'count', of, what: 'cell' })),
    ...forEach(aggregate.options, (name) =>
      z.tuple([cells]).transform(([of]): Quantity => ({ step: 'aggregate', aggregate: name, of: [{ cells: of }] })),
    ),
    ...forEach(operator.options, (name) =>
      z
        .tuple([amount, amount])
        .transform(([left, right]): Quantity => ({ step: 'calculate', operator: name, left, right })),
    ),
  });
  const amount: z.ZodType<Quantity> = z.lazy(() =>
    z.union([given.transform((value): Quantity => ({ step: 'number', value })), stepAmong(amountSteps())]),
  );
  return stepAmong<Plan>({
    ...amountSteps(),
    name: z.tuple([axis, cells]).transform(([what, of]) => ({ step: 'name', of, what })),
    compare: z
      .tuple([amount, relation, amount])
      .transform(([left, is, right]) => ({ step: 'compare', left, relation: is, right })),
  });
}

function forEach<Name extends string, Value>(
  names: readonly Name[],
  make: (name: Name) => Value,
): Record<string, Value> {
  return Object.fromEntries(names.map((name) => [name, make(name)]));
}

/** Picks the step by its name first. A union would parse every argument once for each step, at every depth. */
function stepAmong<Step>(steps: Readonly<Record<string, z.ZodType<Step>>>): z.ZodType<Step> {
  return z.tuple([z.enum(Object.keys(steps))], z.unknown()).transform(([name, ...parameters], context) => {
    const step = steps[name]?.safeParse(parameters).data;
    if (step) return step;
    context.addIssue(`${name} has the wrong parameters`);
    return z.NEVER;
  });
}

/** Null unless every step is known, every label is the table's and every number is the question's. */
export function parsePlan(text: string, table: Table, question: string): Plan | null {
  if (text.length > MOST_CHARACTERS) return null;
  try {
    return planSchema(table, question).parse(JSON.parse(text));
  } catch {
    return null;
  }
}
