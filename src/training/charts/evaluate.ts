import path from 'node:path';
import type { ChartModel } from '../../chart/by-model/chart-model';
import { askChart, type Asker } from '../../chart/questions/ask';
import type { ChartReading } from '../../chart/types';
import { InputError } from '../../system/errors';
import { shownPath } from '../../system/places';
import {
  BITMAP_TOLERANCE,
  chartEntries,
  isRelaxedMatch,
  namedSeries,
  rmsF1,
  valueF1,
  VECTOR_TOLERANCE,
} from './metrics';
import { CHART_SETS, type ChartSet } from './sets';
import type { BenchmarkChart, Question, Split } from './types';

export interface ChartEvalOptions {
  /** Absent for every set that the folder holds. */
  readonly sets?: readonly ChartSet[];
  readonly split?: Split;
  /** The most charts of a set, spread evenly over it. */
  readonly limit?: number;
  readonly signal?: AbortSignal;
  readonly onChart?: (result: ChartResult, done: number, all: number) => void;
}

export interface ChartResult {
  readonly file: string;
  /** Why the file could not be read. It then scores 0. */
  readonly problem: string | null;
  readonly table: {
    readonly valueF1: number;
    readonly rmsF1: number;
    readonly series: { readonly right: number; readonly all: number };
  } | null;
  readonly answers: readonly (Question & {
    readonly given: string | null;
    readonly source: 'table' | 'model' | null;
    readonly right: boolean;
  })[];
  readonly summary: { readonly given: string; readonly gold: string } | null;
}

export interface SetResult {
  readonly set: ChartSet;
  readonly split: Split;
  readonly charts: readonly ChartResult[];
}

async function scoreAnswers(
  { file, questions }: BenchmarkChart,
  asker: Asker,
  signal: AbortSignal | undefined,
): Promise<ChartResult['answers']> {
  const answers = [];
  for (const question of questions) {
    const { answer, source } = await askChart({ path: file }, question.text, asker, { signal });
    answers.push({ ...question, given: answer, source, right: isRelaxedMatch(answer ?? '', question.answer) });
  }
  return answers;
}

/** A chart model is scored on what it was made for, and on nothing that Cutline's own reading would do in its place. */
function withinSkills(chart: BenchmarkChart, model: ChartModel | undefined): BenchmarkChart {
  if (!model) return chart;
  return {
    file: chart.file,
    table: model.can('table') ? chart.table : [],
    questions: model.can('table') || model.can('answer') || model.can('plan') ? chart.questions : [],
    summary: model.can('table') || model.can('summary') ? chart.summary : null,
  };
}

async function readingOf(
  { file, table, summary }: BenchmarkChart,
  { reader, chartModel }: Asker,
  signal: AbortSignal | undefined,
): Promise<Partial<ChartReading>> {
  if (!chartModel) return reader.read({ path: file }, { signal });
  if (summary !== null) return chartModel.read({ path: file }, signal);
  return table.length > 0 ? chartModel.table({ path: file }, signal) : {};
}

async function scoreChart(chart: BenchmarkChart, asker: Asker, signal: AbortSignal | undefined): Promise<ChartResult> {
  let reading: Partial<ChartReading> = {};
  let answers: ChartResult['answers'] = chart.questions.map((question) => ({
    ...question,
    given: null,
    source: null,
    right: false,
  }));
  let problem: string | null = null;
  try {
    reading = await readingOf(chart, asker, signal);
    if (asker.chartModel) answers = await scoreAnswers(chart, asker, signal);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problem = error.message;
  }
  // A model that cannot be opened is no fault of the chart's, and ends the run.
  if (problem === null && !asker.chartModel) answers = await scoreAnswers(chart, asker, signal);
  const read = reading.chart ? chartEntries(reading.chart) : [];
  const tolerance = /^\.(pdf|eps|svg)$/i.test(path.extname(chart.file)) ? VECTOR_TOLERANCE : BITMAP_TOLERANCE;
  const table = {
    valueF1: valueF1(read, chart.table, tolerance),
    rmsF1: rmsF1(read, chart.table),
    series: namedSeries(read, chart.table, tolerance),
  };
  return {
    file: chart.file,
    problem,
    table: chart.table.length > 0 ? table : null,
    answers,
    summary: chart.summary === null ? null : { given: reading.summary ?? '', gold: chart.summary },
  };
}

/** At most `limit` items, spread evenly. */
export function evenSample<Item>(items: readonly Item[], limit = Infinity): Item[] {
  const share = Math.min(1, limit / items.length);
  return items.filter((_, index) => Math.ceil((index + 1) * share - 1e-9) > Math.ceil(index * share - 1e-9));
}

/** Reads each chart of the benchmarks under `folder`, answers its questions, and scores both. */
export async function evaluateCharts(
  folder: string,
  asker: Asker,
  { sets, split = 'test', limit, signal, onChart }: ChartEvalOptions = {},
): Promise<SetResult[]> {
  const names = sets ?? (Object.keys(CHART_SETS) as ChartSet[]);
  const found = names
    .map((set) => ({ set, charts: evenSample(CHART_SETS[set](folder, split), limit) }))
    .filter(({ charts }) => charts.length > 0);
  const absent = names.filter((name) => !found.some(({ set }) => set === name));
  if (sets ? absent.length > 0 : found.length === 0) {
    throw new InputError(
      `${shownPath(folder) || '.'} holds no ${split} split of ${absent.join(', ')}. ` +
        'Give the folder that holds the benchmarks, each in its published layout.',
    );
  }
  const all = found.reduce((sum, { charts }) => sum + charts.length, 0);
  let done = 0;
  const results: SetResult[] = [];
  for (const { set, charts } of found) {
    const scored = [];
    for (const chart of charts) {
      const result = await scoreChart(withinSkills(chart, asker.chartModel), asker, signal);
      scored.push(result);
      onChart?.(result, ++done, all);
    }
    results.push({ set, split, charts: scored });
  }
  return results;
}
