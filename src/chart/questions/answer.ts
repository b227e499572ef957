import type { Chart } from '../types';
import { formOf } from './forms';
import { planOf } from './planner';
import { readingsOf } from './readings';
import { PlanRun } from './run';
import { tableOf } from './table';

/** The grammar tries every cut of a phrase, so its cost grows fast with the number of terms. */
const MOST_TERMS = 24;
const MOST_CHARACTERS = 500;

/** Plans a question over the chart's table and carries the plan out. Without an answer, the working says why. */
export function answerFromChart(chart: Chart, question: string): { answer: string | null; working: string } {
  const table = tableOf(chart);
  if (!table) return { answer: null, working: 'No table of values could be read from this figure.' };
  if (question.length > MOST_CHARACTERS)
    return { answer: null, working: `The question is longer than ${MOST_CHARACTERS} characters.` };
  for (const reading of readingsOf(question, table)) {
    const { words, terms } = reading;
    if (terms.length > MOST_TERMS || terms.some(({ kind }) => kind === 'beyond')) continue;
    const plan = planOf(formOf(words, terms, table), reading);
    const run = new PlanRun(table);
    const answer = plan && run.answer(plan);
    if (answer === null) continue;
    const caveat = chart.source === 'bitmap' ? ['The values were read from a bitmap and are approximate.'] : [];
    return { answer, working: [...run.working, ...caveat].join('\n') };
  }
  return { answer: null, working: "The question does not fit a calculation over the chart's labels and values." };
}
