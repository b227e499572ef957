import type { Command } from 'commander';
import { addAskCommand } from './ask';
import { addChartCommand } from './chart';
import { addCheckCommand } from './check';
import { addCompareCommand } from './compare';
import { addCudaCommand } from './cuda';
import { addDatasetCommand } from './dataset';
import { addDoctorCommand } from './doctor';
import { addEvalCommand } from './eval';
import { addInspectCommand } from './inspect';
import { addModelsCommand } from './models';
import { addSuggestCommand } from './suggest';
import { addTrainCommand } from './train';

/** In the order of the help text. */
export const commands: readonly ((program: Command) => void)[] = [
  addSuggestCommand,
  addInspectCommand,
  addCheckCommand,
  addChartCommand,
  addAskCommand,
  addDatasetCommand,
  addTrainCommand,
  addEvalCommand,
  addCompareCommand,
  addModelsCommand,
  addCudaCommand,
  addDoctorCommand,
];
