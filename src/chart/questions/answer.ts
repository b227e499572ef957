import type { Chart } from '../types';
import { amountPlan, assumingPlan } from './amounts';
import { formOf } from './forms';
import { countPlan, namePlan } from './naming';
import { withAskedPoints, withWholeYears } from './numeric-axis';
import { withAskedPanels } from './panels';
import type { Plan } from './plan';
import { readingsOf, type Reading } from './readings';
import { PlanRun } from './run';
import { tableOf } from './table';
import { hasKind, termsOfKind } from './terms';
import { truthPlan } from './truths';
import { isYear } from './words';
import { parsePlan, planRequest } from './written-plan';

/** The grammar tries every cut of a phrase, so its cost grows fast with the terms and steeply with the operations. */
const MOST_TERMS = 24;
const MOST_OPERATIONS = 5;
const MOST_CHARACTERS = 500;

/** Without an answer, the working says why. */
interface Outcome {
  readonly answer: string | null;
  readonly working: string;
}

function isWithinReach({ terms }: Reading): boolean {
  const operations = terms.filter(({ kind }) => kind === 'operator' || kind === 'aggregate');
  return terms.length <= MOST_TERMS && operations.length <= MOST_OPERATIONS && !hasKind(terms, 'beyond');
}

/** A year that the question asks about, in place of any on the time axis. */
function absentYear({ words, terms, table }: Reading): string | undefined {
  const isDated = termsOfKind(terms, 'label').some(
    ({ dimension, whole }) => dimension === table.time?.dimension && whole,
  );
  const isBound = (at: number): boolean => terms.some(({ kind, end }) => kind === 'comparison' && end === at);
  const years = table.time?.names.join(' ') ?? '';
  return /\d\d/.test(years) && !isDated
    ? words.find((word, at) => isYear(word) && !isBound(at) && !years.includes(word))
    : undefined;
}

function planOf(reading: Reading): Plan | null {
  const form = formOf(reading);
  switch (form.wants) {
    case 'title':
      return { step: 'title', of: form.of };
    case 'truth':
      return truthPlan(reading);
    case 'count':
      return countPlan(form.noun, reading);
    case 'name':
      return namePlan(form.noun, reading);
    case 'colour':
      return namePlan('colour', reading);
    case 'number':
      return amountPlan(reading);
  }
}

/** The plans that fit, best first. One that must assume something comes after all that need not. */
function* plansOf(readings: readonly Reading[]): Iterable<Plan | null> {
  for (const reading of readings) yield planOf(reading);
  for (const reading of readings) if (formOf(reading).wants === 'number') yield assumingPlan(reading);
}

function caveatsOf({ source, panels }: Chart): string[] {
  const isCut = panels.some(({ series }) => series.some(({ partial }) => partial));
  return [
    ...(source === 'bitmap' ? ['The values were read from a bitmap and are approximate.'] : []),
    ...(isCut ? ['A series runs out of the plot, and only its visible values count.'] : []),
  ];
}

function tidied(chart: Chart): Chart {
  return chart.source === 'bitmap' ? withWholeYears(chart) : chart;
}

function none(working: string): Outcome {
  return { answer: null, working };
}

function outcomeOf(chart: Chart, question: string, caveats: readonly string[]): Outcome {
  const table = tableOf(chart);
  if (!table) return none('No table of values could be read from this figure.');
  const readings = readingsOf(question, table).filter(isWithinReach);
  const year = readings[0] && absentYear(readings[0]);
  if (year) return none(`No value for ${year} was read from the chart.`);

  for (const plan of plansOf(readings)) {
    const run = new PlanRun(table);
    const answer = plan && run.answer(plan);
    if (answer !== null) return { answer, working: [...run.working, ...caveats].join('\n') };
  }
  return none("The question does not fit a calculation over the chart's labels and values.");
}

/** Plans a question over the chart's table and carries the plan out. */
export function answerFromChart(read: Chart, question: string): Outcome {
  if (question.length > MOST_CHARACTERS) return none(`The question is longer than ${MOST_CHARACTERS} characters.`);
  const chart = withAskedPanels(tidied(read), question);
  const caveats = caveatsOf(chart);
  const outcome = outcomeOf(chart, question, caveats);
  if (outcome.answer !== null) return outcome;
  return outcomeOf(withAskedPoints(chart, question), question, [
    'Values between two points were read off the line that joins them.',
    ...caveats,
  ]);
}

/** Has a model write the plan, and carries it out only if it is sound. Null where there is nothing to plan over. */
export async function answerByPlan(
  read: Chart,
  question: string,
  write: (request: string) => Promise<string>,
): Promise<Outcome | null> {
  const table = tableOf(tidied(read));
  if (!table || question.length > MOST_CHARACTERS) return null;
  const plan = parsePlan(await write(planRequest(table, question)), table, question);
  const run = new PlanRun(table);
  const answer = plan && run.answer(plan);
  if (answer === null) return none("The model's plan does not fit the table and the question.");
  return { answer, working: [...run.working, ...caveatsOf(read)].join('\n') };
}
