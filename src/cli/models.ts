import type { Command } from 'commander';
import { ModelEngine } from '../engine/model-client';
import { DEFAULT_CHECKPOINT, isOnHub } from '../model/checkpoint';
import {
  downloadedNames,
  downloadFolder,
  installCheckpoint,
  isInstalled,
  removeCheckpoint,
} from '../model/download/store';
import { discardAllGraphs, graphsFolder } from '../model/graph-store';
import { describeProgress, describeSize } from '../model/progress';
import { isServerUrl } from '../model/server-address';
import { DEFAULT_MODEL, modelParts } from '../model/source';
import { folderBytes } from '../model/storage';
import type { ModelProgress } from '../model/types';
import { InputError } from '../system/errors';
import { homePath } from '../system/places';
import { openNamedModel } from './open-model';
import { type JsonOption, printProgress, printResult } from './output';

function list(options: JsonOption): void {
  const models = [...new Set([DEFAULT_CHECKPOINT, ...downloadedNames()])].map((name) => ({
    name,
    default: name === DEFAULT_CHECKPOINT,
    installed: isInstalled(name),
    folder: downloadFolder(name),
    bytes: folderBytes(downloadFolder(name)),
  }));
  const result = { home: homePath(), models, graphBytes: folderBytes(graphsFolder()) };
  const lines = models.map(({ name, default: isDefault, installed, bytes }) => {
    const state = installed ? 'installed' : bytes > 0 ? 'incomplete' : 'not downloaded';
    return `${name}${isDefault ? ' (default)' : ''}: ${state}${bytes > 0 ? `, ${describeSize(bytes)}` : ''}`;
  });
  printResult(options, result, () =>
    [...lines, `Prepared graphs: ${describeSize(result.graphBytes)}`, `Kept in ${result.home}`].join('\n'),
  );
}

async function download(name: string, options: JsonOption): Promise<void> {
  if (isServerUrl(name) || name === 'none') {
    throw new InputError(`${name} needs no download. Give it to --model as it is.`);
  }
  const onProgress = (progress: ModelProgress): void => printProgress(describeProgress(progress));
  const { base } = await modelParts(name);
  if (isOnHub(base)) await installCheckpoint(base, { onProgress, recheck: true });
  const engine = new ModelEngine();
  try {
    const { device } = await openNamedModel(engine, name);
    const folder = isOnHub(base) ? downloadFolder(base) : base;
    printResult(options, { model: name, base, folder, device }, () => `${base} is ready, and runs on ${device}.`);
  } finally {
    engine.dispose();
  }
}

async function remove(name: string, options: JsonOption): Promise<void> {
  const removed = name === DEFAULT_MODEL ? DEFAULT_CHECKPOINT : name;
  await removeCheckpoint(removed);
  await discardAllGraphs();
  printResult(options, { removed }, () => `Removed ${removed} and the prepared graphs.`);
}

export function addModelsCommand(program: Command): void {
  const models = program.command('models').description('list, download or remove models').action(list);
  // `--json` may stand before or after the subcommand.
  const withJson =
    (action: (name: string, options: JsonOption) => Promise<void>) =>
    (name: string, _: unknown, command: Command): Promise<void> =>
      action(name, command.optsWithGlobals());
  models
    .command('download')
    .description('download a model, or check and mend it, and prepare it to run')
    .argument('[name]', 'a hub name or a folder', DEFAULT_MODEL)
    .action(withJson(download));
  models
    .command('remove')
    .description('delete a downloaded model; folders of your own are never touched')
    .argument('<name>', `a hub name, or ${DEFAULT_MODEL}`)
    .action(withJson(remove));
}
