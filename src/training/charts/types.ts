import type { WideTable } from '../../chart/by-model/table-text';

/** One plotted number. */
export interface Entry {
  /** Empty in a chart of one panel. */
  readonly panel: string;
  /** Empty where the series has no name. */
  readonly series: string;
  readonly x: string;
  readonly y: number;
}

export interface Question {
  readonly text: string;
  readonly answer: string;
  /** The part of the set that is reported on its own, such as ChartQA's `human`. */
  readonly group: string;
}

/** A picture with what its benchmark knows of it. */
export interface BenchmarkChart {
  readonly file: string;
  /** Empty where the benchmark gives no table. */
  readonly table: readonly Entry[];
  /** The same table with its headings, for a model to learn from. */
  readonly wide?: WideTable;
  readonly questions: readonly Question[];
  readonly summary: string | null;
}

/** A question that needs no chart. */
export interface Problem {
  readonly text: string;
  /** Any of them is right. */
  readonly answers: readonly string[];
}

export const SPLITS = ['train', 'val', 'test'] as const;
export type Split = (typeof SPLITS)[number];
