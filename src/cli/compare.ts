import type { Command } from 'commander';
import { comparisonTable, type TableOptions, type TableRow } from '../training/metascicap/table';
import { findPapers } from '../training/papers/find';
import { counted } from '../training/progress';
import { wholeNumber, withEngines, type OcrOption } from './long-run';
import { printResult, type JsonOption } from './output';

interface CompareFlags extends JsonOption, OcrOption, TableOptions {
  readonly split?: string;
}

const HEADINGS = ['Method', 'SacreBLEU', 'ROUGE-L', 'Published SacreBLEU', 'Published ROUGE-L'];

function markdown(rows: readonly TableRow[]): string {
  const lines = rows.map(({ method, model, measured, published }) => [
    rows.filter((row) => row.method === method).length > 1 ? `${method} (${model})` : method,
    measured?.bleu.toFixed(2),
    measured?.rougeL?.toFixed(3),
    published?.bleu.toFixed(2),
    published?.rougeL?.toFixed(2),
  ]);
  return [HEADINGS, HEADINGS.map(() => '---'), ...lines]
    .map((cells) => `| ${cells.map((cell) => cell ?? '-').join(' | ')} |`)
    .join('\n');
}

function runCompare(folder: string, models: readonly string[], flags: CompareFlags): Promise<void> {
  return withEngines(flags, async (engines, progress) => {
    const papers = await findPapers(folder, { ...progress, split: flags.split });
    const table = await comparisonTable(papers, models, engines, { ...flags, ...progress });
    const heading = `First sentences of ${counted(table.figures, 'figure')}. Published scores are on SciCap's test set.`;
    printResult(flags, table, () => `${heading}\n\n${markdown(table.rows)}`);
  });
}

export function addCompareCommand(program: Command): void {
  program
    .command('compare')
    .description("score several models on the captions' first sentences, beside MetaSciCap's published scores")
    .argument('<folder>', 'LaTeX projects or arXiv source archives')
    .argument('<models...>', 'each is default, none, a hub name, a folder or the URL of a server')
    .option('--split <name>', 'only this split (default: every paper)')
    .option('--normalize', 'score with [NUM], [EQUATION] and [BRACKET] in drafts and captions')
    .option('--limit <count>', 'at most this many figures', wholeNumber(1))
    .option('--drafts <folder>', "save each model's results here, and resume from them")
    .option('--no-ocr', 'do not read the words of bitmaps, which takes seconds each')
    .action(runCompare);
}
