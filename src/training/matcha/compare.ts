import { ChartModel } from '../../chart/by-model/chart-model';
import { parseTable } from '../../chart/by-model/table-text';
import { mean } from '../../chart/lists';
import type { PromptStyle } from '../../model/chart-traits';
import { InputError } from '../../system/errors';
import { BITMAP_TOLERANCE, chartEntries, rmsF1, valueF1 } from '../charts/metrics';
import type { Engines } from '../compare';
import type { DatasetExample } from '../dataset/format';
import { VAL } from '../papers/splits';
import { counted, type ProgressOptions } from '../progress';

interface TableScores {
  readonly valueF1: number;
  readonly rmsF1: number;
}

export interface TableComparison {
  readonly charts: number;
  readonly before: TableScores;
  readonly after: TableScores;
  /** The outcome in plain words. */
  readonly summary: string;
}

/** Has both models write the tables of the held-out charts, from the same prompt. */
export async function compareTables(
  dataset: readonly DatasetExample[],
  models: { readonly before: string; readonly after: string; readonly style: PromptStyle },
  { reader, openModel }: Engines,
  { signal, onProgress }: ProgressOptions,
): Promise<TableComparison> {
  const charts = dataset.flatMap(({ split, root, target }) => {
    const panel = split === VAL && parseTable(target);
    return panel ? [{ path: root, gold: chartEntries({ source: 'vector', panels: [panel], words: [] }) }] : [];
  });
  if (charts.length === 0) throw new InputError('The dataset holds no table out.');

  async function score(stage: 'before' | 'after'): Promise<TableScores> {
    const model = new ChartModel(await openModel(models[stage]), reader, { style: models.style, skills: ['table'] });
    const scores: TableScores[] = [];
    for (const { path, gold } of charts) {
      onProgress?.(`Reading chart ${scores.length + 1} of ${charts.length}, with the model from ${stage} training`);
      const read = chartEntries((await model.table({ path }, signal)).chart);
      scores.push({ valueF1: valueF1(read, gold, BITMAP_TOLERANCE), rmsF1: rmsF1(read, gold) });
    }
    return { valueF1: mean(scores.map((one) => one.valueF1)), rmsF1: mean(scores.map((one) => one.rmsF1)) };
  }

  const [before, after] = [await score('before'), await score('after')];
  const change = (measure: keyof TableScores): string =>
    `from ${before[measure].toFixed(3)} to ${after[measure].toFixed(3)}`;
  const summary = `On ${counted(charts.length, 'held-out chart')}, RMS-F1 went ${change('rmsF1')} and value F1 ${change('valueF1')}.`;
  return { charts: charts.length, before, after, summary };
}
