#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { codeOf, messageOf } from '../system/errors';
import { commands } from './commands';
import { printNote } from './output';

const BAD_INPUT = 2;

function offerJson(command: Command): void {
  for (const child of command.commands) {
    child.option('--json', 'print the result as JSON');
    offerJson(child);
  }
}

async function main(): Promise<void> {
  const program = new Command('cutline')
    .description('Drafts figure captions for LaTeX papers, on your own machine.')
    .version(version)
    .enablePositionalOptions()
    .exitOverride();
  for (const addCommand of commands) addCommand(program);
  offerJson(program);
  try {
    await program.parseAsync();
  } catch (error) {
    // Commander has printed its own message.
    if (!(error instanceof CommanderError)) printNote(`cutline: ${messageOf(error)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_INPUT;
  }
}

// `cutline ... | head` closes the pipe early.
process.stdout.on('error', (error) => {
  if (codeOf(error) === 'EPIPE') return;
  printNote(`cutline: The result could not be written (${messageOf(error)}).`);
  // The command may yet set a status of its own.
  process.once('exit', () => (process.exitCode = BAD_INPUT));
});
// Notes that nobody reads are no reason to stop the work.
process.stderr.on('error', () => undefined);
void main();
