import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Command } from 'commander';
import { askChart, askerFor } from '../chart/questions/ask';
import { InputError } from '../system/errors';
import { withEngines } from './long-run';
import { printResult, type JsonOption } from './output';

interface AskOptions extends JsonOption {
  readonly model?: string;
}

async function ask(file: string, question: string, options: AskOptions): Promise<void> {
  if (!existsSync(file))
    throw new InputError(`${file} does not exist. Give the chart's PDF, SVG, EPS, PNG or JPEG file.`);
  if (question.trim() === '') throw new InputError('The question is empty. Give it in quotes after the file.');
  await withEngines({ ocr: true }, async ({ reader, openModel }, { signal }) => {
    const asker = await askerFor(options.model, reader, openModel);
    const result = await askChart({ path: path.resolve(file) }, question, asker, { signal });
    printResult(options, result, ({ answer, working }) => (answer === null ? working : `${answer}\n\n${working}`));
  });
}

export function addAskCommand(program: Command): void {
  program
    .command('ask')
    .description('answer a question about a chart, and show the working')
    .argument('<file>', 'a figure file')
    .argument('<question>', 'in English, in quotes')
    .option(
      '--model <name>',
      "none, a hub name, a folder or a server's URL; one made for charts reads the picture itself",
    )
    .action(ask);
}
