import * as vscode from 'vscode';
import { InputError } from '../../system/errors';
import { command } from '../command';
import type { Services } from '../services';
import type { TrainingRun } from './run';

/** `cutline.train` takes the folder of papers and the model's folder, and asks for what it is not given. */
export function registerTraining(services: Services): vscode.Disposable {
  let run: TrainingRun | undefined;
  const train = command(services, 'cutline.train', async (papers?: unknown, out?: unknown) => {
    if (!vscode.workspace.isTrusted) {
      throw new InputError('Training runs Python, which needs a trusted workspace. Trust this one and try again.');
    }
    const [{ TrainingRun }, { askFolders }] = await Promise.all([import('./run'), import('./folders')]);
    if (run?.isGoing) return run.reveal();
    const folders = await askFolders(papers, out);
    if (!folders || run?.isGoing) return;
    run?.dispose();
    run = new TrainingRun(services);
    await run.start(folders);
  });
  return vscode.Disposable.from(train, { dispose: () => run?.dispose() });
}
