import { PlanRun } from '../../../chart/questions/run';
import type { Table } from '../../../chart/questions/table';
import { parsePlan, type WrittenPlan } from '../../../chart/questions/written-plan';
import type { Dice } from './dice';

export interface InventedQuestion {
  readonly text: string;
  /** As a model should write it. */
  readonly plan: string;
  readonly answer: string;
}

/** The ways to word a question, and its plan. Many are beyond the rules, which is where a model's plan is wanted. */
type Form = readonly [wordings: readonly string[], plan: WrittenPlan];

function formsFor(dice: Dice, { names, cells, layout }: Table): Form[] {
  const series = dice.pick(names.series);
  const [a = '', b = '', c = ''] = dice.some(names.category, 3);
  const [of, noun] = [series && ` for ${series}`, (layout.x.label ?? 'slice').toLowerCase()];
  const some = (...labels: string[]): WrittenPlan => ['cells', ...[series, ...labels].filter(Boolean)];
  const value = (label: string): WrittenPlan => ['value', some(label)];
  const [top, bottom] = [
    ['highest', some()],
    ['lowest', some()],
  ] as const;
  const bound = Number(dice.pick(cells).value.toPrecision(1));
  return [
    [[`What is the value of ${a}${of}?`, `Where does ${a} stand${of}?`, `Tell me ${a}'s figure${of}.`], value(a)],
    [
      [`Which ${noun} is highest${of}?`, `Which ${noun} comes out on top${of}?`],
      ['name', 'category', top],
    ],
    [
      [`Which ${noun} is lowest${of}?`, `Which ${noun} brings up the rear${of}?`],
      ['name', 'category', bottom],
    ],
    [
      [`What is the largest value${of}?`, `How high does it get${of}?`],
      ['value', top],
    ],
    [
      [`What is the average${of}?`, `What is a typical ${noun}'s value${of}, on average?`],
      ['mean', some()],
    ],
    [
      [`What is the median${of}?`, `What is the middle value${of}?`],
      ['median', some()],
    ],
    [
      [`What is the range${of}?`, `How far apart are the extremes${of}?`],
      ['range', some()],
    ],
    [
      [`What is the sum of ${a} and ${b}${of}?`, `What do ${a} and ${b} come to${of}?`],
      ['sum', some(a, b)],
    ],
    [
      [`What is the difference between ${a} and ${b}${of}?`, `How far is ${a} from ${b}${of}?`],
      ['difference', value(a), value(b)],
    ],
    [
      [`What is the ratio of ${a} to ${b}${of}?`, `How often does ${b} go into ${a}${of}?`],
      ['ratio', value(a), value(b)],
    ],
    [
      [
        `What is the percentage change from ${a} to ${b}${of}?`,
        `Going from ${a} to ${b}, what per cent is gained${of}?`,
      ],
      ['percent change', value(a), value(b)],
    ],
    [
      [`What fraction of the whole is ${a}${of}?`, `What part of the total does ${a} make up${of}?`],
      ['ratio', value(a), ['sum', some()]],
    ],
    [
      [`How far short of the best does ${a} fall${of}?`, `What would ${a} need to catch up with the leader${of}?`],
      ['minus', ['value', top], value(a)],
    ],
    [
      [`How many values are above ${bound}${of}?`, `How often is ${bound} topped${of}?`],
      ['count', ['where', some(), '>', bound]],
    ],
    [
      [`How many values are below the average${of}?`, `How many fall short of the mean${of}?`],
      ['count', ['where', some(), '<', ['mean', some()]]],
    ],
    [
      [`Is ${a} greater than ${b}${of}?`, `Does ${a} outdo ${b}${of}?`],
      ['compare', value(a), '>', value(b)],
    ],
    [
      [`Is the sum of ${a} and ${b} less than ${c}${of}?`, `Does ${c} outweigh ${a} and ${b} put together${of}?`],
      ['compare', ['sum', some(a, b)], '<', value(c)],
    ],
  ];
}

/** The answer comes from running the plan, as it would be run for a user. */
export function inventQuestion(dice: Dice, table: Table): InventedQuestion {
  const [wordings, written] = dice.pick(formsFor(dice, table));
  const [text, plan] = [dice.pick(wordings), JSON.stringify(written)];
  const parsed = parsePlan(plan, table, text);
  const answer = parsed && new PlanRun(table).answer(parsed);
  if (answer === null) throw new Error(`The plan ${plan} does not answer "${text}".`);
  return { text, plan, answer };
}
