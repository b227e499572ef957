import type { Command } from 'commander';
import { shownPath } from '../system/places';
import { CAPTION_RECIPE, type DatasetExample, type RecipeName } from '../training/dataset/format';
import { counted } from '../training/progress';
import { RECIPES } from '../training/recipes/all';
import type { RecipeFlags } from '../training/recipes/types';
import { wholeNumber, withEngines, type OcrOption } from './long-run';
import { printResult, type JsonOption } from './output';
import { addRecipeFlags } from './recipe-flags';

interface DatasetFlags extends JsonOption, OcrOption, RecipeFlags {
  readonly recipe?: RecipeName;
  readonly out: string;
  readonly split?: string;
  readonly seed?: number;
}

interface Size {
  readonly papers: number;
  readonly examples: number;
  readonly images: number;
}

function sizeOf(examples: readonly DatasetExample[]): Size {
  return {
    papers: new Set(examples.map(({ paper }) => paper)).size,
    examples: examples.length,
    images: examples.filter(({ image }) => image !== null).length,
  };
}

function sizeText({ papers, examples, images }: Size, group: string): string {
  return `${counted(examples, 'example')} from ${counted(papers, group)}, ${images} with an image`;
}

async function runDataset(folder: string, flags: DatasetFlags): Promise<void> {
  await withEngines(flags, async ({ reader }, progress, notes) => {
    const { out, recipe = CAPTION_RECIPE } = flags;
    const examples = await RECIPES[recipe].buildDataset(folder, out, reader, { ...flags, ...progress });
    const names = [...new Set(examples.map((example) => example.split))].sort();
    const splits = names.map((name) => [name, sizeOf(examples.filter((example) => example.split === name))] as const);
    const result = { dataset: shownPath(out), ...sizeOf(examples), splits: Object.fromEntries(splits), notes };
    const group = recipe === 'matcha' ? 'task' : 'paper';
    printResult(flags, result, () =>
      [
        `${result.dataset}: ${sizeText(result, group)}`,
        ...splits.map(([name, size]) => `  ${name}: ${sizeText(size, group)}`),
      ].join('\n'),
    );
  });
}

export function addDatasetCommand(program: Command): void {
  const command = program
    .command('dataset')
    .description('make training examples from the captions of your papers')
    .argument('<folder>', 'LaTeX projects or arXiv source archives')
    .requiredOption('--out <file>', 'the JSON Lines file to write; images go in a folder beside it')
    .option('--split <name>', 'only the papers of this split, such as train')
    .option('--seed <number>', 'decides which evidence each example goes without', wholeNumber(0))
    .option('--no-ocr', 'do not read the words of bitmaps, which takes seconds each')
    .action(runDataset);
  addRecipeFlags(command, 'dataset');
}
