import { existsSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../system/errors';
import { isHubName } from './download/hub';
import { downloadFolder, installCheckpoint, isInstalled } from './download/store';
import { awaitsConversion, type CheckpointOptions, withSafetensors } from './pickles';

export { DEFAULT_CHECKPOINT } from './download/store';

/** A folder wins over a hub name that is spelled the same. */
export function isOnHub(name: string): boolean {
  return isHubName(name) && !existsSync(name);
}

/** The folder with a checkpoint's safetensors, config and tokenizer. A hub's is downloaded if need be. */
export async function resolveCheckpoint(name: string, options: CheckpointOptions = {}): Promise<string> {
  if (isOnHub(name)) return withSafetensors(name, await installCheckpoint(name, options), options);
  if (!existsSync(name)) {
    throw new InputError(
      `There is no model folder ${name}. Give a folder, a hub name such as owner/model, or a server's URL.`,
    );
  }
  if (!existsSync(path.join(name, 'config.json'))) {
    throw new InputError(
      `${name} is not a model folder: it has neither config.json nor cutline.json. Give the folder that holds one.`,
    );
  }
  return withSafetensors(name, path.resolve(name), options);
}

/** Whether a checkpoint is on disk, but only as `.bin` files. */
export function isUnconverted(name: string): boolean {
  if (isOnHub(name)) return isInstalled(name) && awaitsConversion(downloadFolder(name));
  return existsSync(path.join(name, 'config.json')) && awaitsConversion(path.resolve(name));
}
