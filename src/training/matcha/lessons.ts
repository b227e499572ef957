/** What each task of the mixture teaches, from the published sets where the user has them. */
import { problemRequest, type Request, SUMMARY_REQUEST, TABLE_REQUEST } from '../../chart/by-model/prompts';
import { tableText, wideTableOf } from '../../chart/by-model/table-text';
import { describeChart } from '../../chart/describe';
import { tableOf } from '../../chart/questions/table';
import { planRequest } from '../../chart/questions/written-plan';
import type { Chart } from '../../chart/types';
import type { Skill } from '../../model/chart-traits';
import { PROBLEM_SETS } from '../charts/problem-sets';
import { CHART_SETS, type ChartSet } from '../charts/sets';
import type { BenchmarkChart, Problem } from '../charts/types';
import { inventChart, type InventedChart, type Look } from './invented/charts';
import type { Dice } from './invented/dice';
import { codeOf, type Figure } from './invented/figure';
import { inventPage } from './invented/pages';
import { inventArithmetic, inventPassage } from './invented/problems';
import { inventQuestion } from './invented/questions';
import type { Task } from './mixture';

const CODE_REQUEST = 'Generate the matplotlib code of the figure below:';
const PAGE_REQUEST = 'Generate the simplified HTML of the page below:';

export interface Lesson {
  /** A figure is yet to be drawn. */
  readonly request: Request | { readonly text: string; readonly figure: Figure };
  readonly target: string;
}

interface Source {
  /** What a model that has learnt it can be asked for. */
  readonly skill?: Skill;
  /** The training split of what is published; none where the folder lacks it. */
  readonly published?: (benchmarks: string) => Lesson[];
  readonly invent: (dice: Dice) => Lesson;
}

function problemLesson({ text, answers: [target = ''] }: Problem): Lesson {
  return { request: problemRequest(text), target };
}

function fromSets(
  sets: readonly ChartSet[],
  pairs: (chart: BenchmarkChart) => [text: string, target: string][],
): Source['published'] {
  return (benchmarks) =>
    sets
      .flatMap((set) => CHART_SETS[set](benchmarks, 'train'))
      .flatMap((chart) =>
        pairs(chart).map(([text, target]) => ({ request: { text, file: { path: chart.file } }, target })),
      )
      .filter(({ target }) => target.trim() !== '');
}

function anyChart(dice: Dice): InventedChart {
  return inventChart(dice, dice.pick(['printed', 'plain']));
}

function chartOf({ panel }: InventedChart): Chart {
  return { source: 'vector', panels: [panel], words: [] };
}

function tables(set?: ChartSet, look?: Look): Source {
  return {
    skill: 'table',
    published:
      set && fromSets([set], ({ table, wide }) => (wide && table.length > 0 ? [[TABLE_REQUEST, tableText(wide)]] : [])),
    invent(dice) {
      const { panel, figure } = look ? inventChart(dice, look) : anyChart(dice);
      return { request: { text: TABLE_REQUEST, figure }, target: tableText(wideTableOf(panel)) };
    },
  };
}

function questioned(dice: Dice): { figure: Figure; request: string } & ReturnType<typeof inventQuestion> {
  const chart = anyChart(dice);
  const table = tableOf(chartOf(chart));
  if (!table) throw new Error('An invented chart has no values.');
  const question = inventQuestion(dice, table);
  return { ...question, figure: chart.figure, request: planRequest(table, question.text) };
}

export const SOURCES: Readonly<Record<Task, Source>> = {
  maths: {
    published: (benchmarks) => PROBLEM_SETS.mathematics(benchmarks, 'train').map(problemLesson),
    invent: (dice) => problemLesson(inventArithmetic(dice)),
  },
  drop: {
    published: (benchmarks) => PROBLEM_SETS.drop(benchmarks, 'train').map(problemLesson),
    invent: (dice) => problemLesson(inventPassage(dice)),
  },
  code: {
    invent(dice) {
      const { figure } = inventChart(dice, 'plain');
      return { request: { text: CODE_REQUEST, figure }, target: codeOf(figure) };
    },
  },
  charts: tables(),
  chartqa: tables('chartqa', 'printed'),
  plotqa: tables('plotqa', 'plain'),
  screenshots: {
    invent(dice) {
      const { figure, html } = inventPage(dice);
      return { request: { text: PAGE_REQUEST, figure }, target: html };
    },
  },
  answers: {
    skill: 'answer',
    published: fromSets(['chartqa', 'plotqa'], ({ questions }) => questions.map(({ text, answer }) => [text, answer])),
    invent(dice) {
      const { text, figure, answer } = questioned(dice);
      return { request: { text, figure }, target: answer };
    },
  },
  summaries: {
    skill: 'summary',
    published: fromSets(['statista', 'pew'], ({ summary }) => [[SUMMARY_REQUEST, summary ?? '']]),
    invent(dice) {
      const chart = anyChart(dice);
      return {
        request: { text: SUMMARY_REQUEST, figure: chart.figure },
        target: describeChart(chartOf(chart)).summary,
      };
    },
  },
  plans: {
    skill: 'plan',
    invent(dice) {
      const { request, plan } = questioned(dice);
      return { request: { text: request, drawn: false }, target: plan };
    },
  },
};
