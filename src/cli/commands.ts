import type { Command } from 'commander';
import { addDatasetCommand } from './dataset';
import { addEvalCommand } from './eval';
import { addInspectCommand } from './inspect';
import { addSuggestCommand } from './suggest';
import { addTrainCommand } from './train';

/** In the order of the help text. */
export const commands: readonly ((program: Command) => void)[] = [
  addSuggestCommand,
  addInspectCommand,
  addDatasetCommand,
  addTrainCommand,
  addEvalCommand,
];
