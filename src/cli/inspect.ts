import type { Command } from 'commander';
import { type PaperSummary, summarize } from '../paper/summary';
import { type JsonOption, printResult } from './output';
import { openPaper } from './paper';

export function addInspectCommand(program: Command): void {
  program
    .command('inspect')
    .description('list the figures of a paper, with their captions, graphics and mentions')
    .argument('<file>', 'any .tex file of the paper')
    .action((file: string, options: JsonOption) => {
      printResult(options, summarize(openPaper(file)), asText);
    });
}

function asText({ root, title, figures }: PaperSummary): string {
  const heading = `${title ?? 'Untitled'} (${root}): ${figures.length} ${figures.length === 1 ? 'figure' : 'figures'}`;
  const entries = figures.map(({ label, file, line, caption, graphics, mentions }) =>
    [
      `${file}:${line}  ${label ?? '(no label)'}`,
      `  caption  ${caption === null ? '(none)' : caption || '(empty)'}`,
      ...graphics.map((graphic) => `  graphic  ${graphic}`),
      ...mentions.map((mention) => `  mention  ${mention.file}:${mention.line}  ${mention.text}`),
    ].join('\n'),
  );
  return [heading, ...entries].join('\n\n');
}
