import * as vscode from 'vscode';
import { ChartModel } from '../chart/by-model/chart-model';
import { describeSize } from '../model/progress';
import { isServerUrl } from '../model/server-address';
import { modelStatus } from '../model/source';
import { InputError } from '../system/errors';
import { convertingIfNeeded } from '../training/trainer/tool';
import { confirmInstall } from './command';
import type { Services } from './services';

/** The model of `cutline.chartModel`, if the author has named one. The setting's scope keeps workspaces from it. */
export async function chosenChartModel(
  { models, reader }: Services,
  signal: AbortSignal,
): Promise<ChartModel | undefined> {
  const name = vscode.workspace.getConfiguration('cutline').get('chartModel', '').trim();
  if (name === '' || name === 'none') return undefined;
  if (isServerUrl(name)) {
    throw new InputError(
      'cutline.chartModel takes a hub name or a folder. Choose a server with “Cutline: Choose Model”.',
    );
  }
  const { installed, downloadBytes } = await modelStatus(name, signal);
  const size = downloadBytes === null ? '' : ` (${describeSize(downloadBytes)})`;
  if (!installed && !(await confirmInstall(`The chart model ${name} is not downloaded yet${size}.`))) {
    throw new InputError(`${name} is not downloaded. Empty cutline.chartModel to read charts without it.`);
  }
  const open = (): ReturnType<typeof models.open> => models.open(name);
  // Converting runs Python.
  const opening = vscode.workspace.isTrusted
    ? convertingIfNeeded(name, open, { signal, confirm: confirmInstall })
    : open();
  return ChartModel.of(await opening, reader);
}
