import { Option, type Command } from 'commander';
import { ChartModel } from '../chart/by-model/chart-model';
import { askerFor } from '../chart/questions/ask';
import { InputError } from '../system/errors';
import { evaluateCharts } from '../training/charts/evaluate';
import { PROBLEM_SETS, type ProblemSet } from '../training/charts/problem-sets';
import { scoreProblems } from '../training/charts/problems';
import { type SetScores, setScores, setScoresText } from '../training/charts/scores';
import { CHART_SETS, type ChartSet } from '../training/charts/sets';
import { SPLITS } from '../training/charts/types';
import type { Engines } from '../training/compare';
import { sacreBleu } from '../training/eval/bleu';
import { evaluateCaptions, scoreResults } from '../training/eval/evaluate';
import { scoreTable } from '../training/eval/scores';
import { findPapers } from '../training/papers/find';
import { counted, type ProgressOptions } from '../training/progress';
import { wholeNumber, withEngines, type OcrOption } from './long-run';
import { printResult, type JsonOption } from './output';

interface EvalFlags extends JsonOption, OcrOption {
  readonly split?: string;
  readonly model?: string;
  readonly limit?: number;
  readonly drafts?: string;
  readonly charts?: ChartSet | ProblemSet | true;
}

async function evalCaptions(
  folder: string,
  flags: EvalFlags,
  engines: Engines,
  progress: ProgressOptions,
): Promise<void> {
  const { split, limit, drafts } = flags;
  const papers = await findPapers(folder, { ...progress, split });
  const model = flags.model === 'none' ? null : await engines.openModel(flags.model);
  const results = await evaluateCaptions(papers, { reader: engines.reader, model }, { ...progress, limit, drafts });
  const report = {
    model: model?.name ?? null,
    split: split ?? null,
    papers: new Set(results.map(({ paper }) => paper)).size,
    figures: results.length,
    draftedByModel: results.filter(({ source }) => source === 'model').length,
    drafts: scoreResults(results, 'draft'),
    firstMention: scoreResults(results, 'firstMention'),
    likestCaption: scoreResults(results, 'likestCaption'),
  };
  const columns = {
    Drafts: report.drafts,
    'First mention': report.firstMention,
    'Likest caption': report.likestCaption,
  };
  const heading = `${counted(report.figures, 'figure')} of ${counted(report.papers, 'paper')}, drafted blind`;
  const by = model ? `: ${report.draftedByModel} by ${model.name}, the rest by rule` : ' by rule';
  printResult(flags, report, () => `${heading}${by}\n\n${scoreTable(columns)}`);
}

async function evalCharts(
  folder: string,
  flags: EvalFlags,
  engines: Engines,
  { signal, onProgress }: ProgressOptions,
): Promise<void> {
  const split = SPLITS.find((name) => name === (flags.split ?? 'test'));
  if (!split) throw new InputError(`The chart benchmarks have no split "${flags.split}". Use ${SPLITS.join(', ')}.`);
  const print = (sets: readonly SetScores[]): void =>
    printResult(flags, { sets }, () => sets.map(setScoresText).join('\n\n'));
  const { charts: set, model, limit } = flags;
  const { reader, openModel } = engines;
  if (set === 'drop' || set === 'mathematics') {
    if (model === 'none') throw new InputError(`Only a model can answer ${set}. Leave out --model none.`);
    const open = async (): Promise<ChartModel> => ChartModel.of(await openModel(model), reader);
    return print([await scoreProblems(folder, set, open, { split, limit, signal, onProgress })]);
  }
  const results = await evaluateCharts(folder, await askerFor(model, reader, openModel), {
    sets: typeof set === 'string' ? [set] : undefined,
    split,
    limit,
    signal,
    onChart: (_result, done, all) => onProgress?.(`Read ${done} of ${all} charts`),
  });
  print(results.map((result) => setScores(result, sacreBleu)));
}

export function addEvalCommand(program: Command): void {
  program
    .command('eval')
    .description("score drafts against the authors' own captions, or chart reading against a benchmark")
    .argument('<folder>', 'LaTeX projects or arXiv source archives; with --charts, the benchmarks')
    .option('--split <name>', 'only this split (default: every paper; for charts, test)')
    .option('--model <name>', 'none, a hub name, a folder or the URL of a server')
    .option('--limit <count>', 'at most this many figures, or charts of a set', wholeNumber(1))
    .option('--drafts <file>', 'save each result in this JSON Lines file, and resume from it')
    .addOption(
      new Option('--charts [set]', 'score chart reading instead')
        .choices(Object.keys({ ...CHART_SETS, ...PROBLEM_SETS }))
        .conflicts('drafts'),
    )
    .option('--no-ocr', 'do not read the words of bitmaps, which takes seconds each')
    .action((folder: string, flags: EvalFlags) =>
      withEngines(flags, (engines, progress) =>
        (flags.charts ? evalCharts : evalCaptions)(folder, flags, engines, progress),
      ),
    );
}
