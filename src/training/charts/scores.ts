import { mean } from '../../chart/lists';
import type { SetResult } from './evaluate';

/** Corpus BLEU, from 0 to 100, of texts against one reference each. */
type Bleu = (texts: readonly string[], references: readonly string[]) => number;

export interface SetScores {
  readonly set: string;
  readonly split: string;
  readonly charts: number;
  readonly scores: readonly { readonly name: string; readonly value: number; readonly of: string }[];
  readonly problems: readonly string[];
}

function tableScores({ charts }: SetResult): SetScores['scores'] {
  const tables = charts.flatMap(({ table }) => table ?? []);
  if (tables.length === 0) return [];
  const of = `${tables.length} tables`;
  const named = tables.reduce((sum, { series }) => sum + series.all, 0);
  const right = tables.reduce((sum, { series }) => sum + series.right, 0);
  return [
    { name: 'value F1', value: mean(tables.map(({ valueF1 }) => valueF1)), of },
    { name: 'RMS-F1', value: mean(tables.map(({ rmsF1 }) => rmsF1)), of },
    ...(named > 0 ? [{ name: 'series named', value: right / named, of: `${named} series` }] : []),
  ];
}

function answerScores({ charts }: SetResult): SetScores['scores'] {
  const answers = charts.flatMap((chart) => chart.answers);
  const groups = [...new Set(answers.map(({ group }) => group))].sort();
  const parts = [
    { name: 'relaxed accuracy', part: answers },
    ...(groups.length > 1 ? groups : []).map((name) => ({
      name: `relaxed accuracy, ${name}`,
      part: answers.filter(({ group }) => group === name),
    })),
    ...['table', 'model'].map((name) => ({
      name: `relaxed accuracy, answered by the ${name}`,
      part: answers.filter(({ source }) => source === name),
    })),
  ];
  return parts
    .filter(({ part }) => part.length > 0)
    .map(({ name, part }) => ({
      name,
      value: 100 * mean(part.map(({ right }) => Number(right))),
      of: `${part.length} questions`,
    }));
}

function summaryScores({ charts }: SetResult, bleu: Bleu): SetScores['scores'] {
  const summaries = charts.flatMap(({ summary }) => summary ?? []);
  if (summaries.length === 0) return [];
  const value = bleu(
    summaries.map(({ given }) => given),
    summaries.map(({ gold }) => gold),
  );
  return [{ name: 'BLEU', value, of: `${summaries.length} summaries` }];
}

/** Every measure that the set has the truth for. F1 runs to 1; accuracy and BLEU run to 100. */
export function setScores(result: SetResult, bleu: Bleu): SetScores {
  return {
    set: result.set,
    split: result.split,
    charts: result.charts.length,
    scores: [...tableScores(result), ...answerScores(result), ...summaryScores(result, bleu)],
    problems: result.charts.flatMap(({ problem }) => problem ?? []),
  };
}

export function setScoresText({ set, split, charts, scores, problems }: SetScores): string {
  const width = Math.max(...scores.map(({ name }) => name.length));
  return [
    `${set} (${split}${charts > 0 ? `, ${charts} charts` : ''})`,
    ...scores.map(({ name, value, of }) => `  ${name.padEnd(width)}  ${value.toPrecision(3).padStart(6)}  ${of}`),
    ...problems.map((problem) => `  ${problem}`),
  ].join('\n');
}
