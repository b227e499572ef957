import { InvalidArgumentError, Option, type Command } from 'commander';
import { shownPath } from '../system/places';
import type { Comparison } from '../training/compare';
import { scoreTable } from '../training/eval/scores';
import { lossCurve } from '../training/losses';
import type { TrainRequest } from '../training/recipes/types';
import { train, type Training } from '../training/train';
import type { Launch } from '../training/trainer/run';
import { wholeNumber, withEngines, type OcrOption } from './long-run';
import { printNote, printResult, type JsonOption } from './output';
import { addRecipeFlags } from './recipe-flags';

interface TrainFlags extends JsonOption, OcrOption, Launch, Omit<TrainRequest, 'source'> {
  readonly eval: boolean;
}

const BARS = '▁▂▃▄▅▆▇█';
const CURVE_WIDTH = 40;

function rate(text: string): number {
  if (Number(text) > 0 && Number(text) < 1) return Number(text);
  throw new InvalidArgumentError('Give a number between 0 and 1, such as 2e-4.');
}

function curveText(losses: readonly number[]): string {
  const curve = lossCurve(losses, CURVE_WIDTH);
  const [low, high] = [Math.min(...curve), Math.max(...curve)];
  const bars = curve.map((loss) => BARS[Math.round(((loss - low) / (high - low || 1)) * (BARS.length - 1))]);
  return `Loss ${curve[0]?.toFixed(2)} ${bars.join('')} ${curve.at(-1)?.toFixed(2)}`;
}

function comparisonText({ before, after, captions, summary }: Comparison): string[] {
  const sideBySide = captions.map((caption) =>
    [
      [caption.paper, caption.label].filter(Boolean).join(', '),
      `  Author  ${caption.author}`,
      `  Before  ${caption.before}`,
      `  After   ${caption.after}`,
    ].join('\n'),
  );
  return [...sideBySide, scoreTable({ Before: before, After: after }), summary];
}

function trainingText({ model, losses, comparison, tables }: Training): string {
  const advice =
    comparison?.outcome === 'worse'
      ? `Keep the model you have, or train on more papers. The new one is in ${model}.`
      : `To use the new model, add: --model ${model}`;
  const curve = losses.length > 0 ? [curveText(losses)] : [];
  return [
    ...curve,
    ...(comparison ? comparisonText(comparison) : []),
    ...(tables ? [tables.summary] : []),
    advice,
  ].join('\n\n');
}

async function runTrain(source: string, flags: TrainFlags): Promise<void> {
  await withEngines(flags, async (engines, progress, notes) => {
    progress.signal?.addEventListener('abort', () => printNote('The same command resumes from the last checkpoint.'));
    const { processes, accelerateConfig } = flags;
    const options = { ...progress, processes, accelerateConfig, compare: flags.eval };
    const training = await train({ ...flags, source }, engines, options);
    printResult(flags, { ...training, model: shownPath(training.model) || '.', notes }, trainingText);
  });
}

export function addTrainCommand(program: Command): void {
  const command = program
    .command('train')
    .description('train the model on the captions of your papers; the same command resumes a stopped run')
    .argument('<source>', 'a folder of LaTeX projects or arXiv source archives, or a dataset')
    .requiredOption('--out <folder>', 'where the trained model goes')
    .option('--steps <count>', 'steps of four examples (default: each example once)', wholeNumber(1))
    .option('--from <model>', 'a trained model, a checkpoint, or none for a fresh adapter (default: the shipped one)')
    .option('--learning-rate <rate>', 'the peak rate (default: 2e-4, or 6e-4 for a fresh adapter)', rate)
    .option('--seed <number>', 'decides the order of the examples and the first weights', wholeNumber(0))
    .option('--processes <count>', 'train on several GPUs, or in several CPU processes', wholeNumber(1))
    .addOption(new Option('--accelerate-config <file>', 'launch as this file says').conflicts('processes'))
    .option('--no-eval', 'skip the comparison on held-out papers')
    .option('--no-ocr', 'do not read the words of bitmaps, which takes seconds each')
    .action(runTrain);
  addRecipeFlags(command, 'train');
}
