/** Checkpoints in PyTorch's own format, which Cutline never opens itself. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../system/errors';
import { homePath } from '../system/places';
import { changeFolder, fileStamp, namesIn } from './storage';
import type { PrepareOptions } from './types';

export const PICKLE = /^pytorch_model(-\d+-of-\d+)?\.bin$/;
const SETTINGS = /^(?!cutline\.|.*\.index\.json$).*\.(json|txt|jinja)$/;

/** Writes PyTorch's `.bin` files as one safetensors file. */
export type Convert = (pickles: readonly string[], out: string) => Promise<void>;

export interface CheckpointOptions extends PrepareOptions {
  /** Without it, a checkpoint that has only `.bin` files and was never converted is refused. */
  readonly convert?: Convert;
}

/** None where the folder has safetensors too. */
function picklesIn(folder: string): string[] {
  const names = namesIn(folder).sort();
  return names.some((name) => /^model.*\.safetensors$/.test(name)) ? [] : names.filter((name) => PICKLE.test(name));
}

/** A download's copy goes with the download. The user's folder is never written to. */
function copyOf(folder: string): string {
  if (folder.startsWith(homePath('models') + path.sep)) return path.join(folder, 'converted');
  const names = namesIn(folder).filter((name) => PICKLE.test(name) || SETTINGS.test(name));
  const stamps = names.sort().map((name) => [name, fileStamp(path.join(folder, name))]);
  return homePath(
    'converted',
    createHash('sha256')
      .update(JSON.stringify([folder, stamps]))
      .digest('hex')
      .slice(0, 24),
  );
}

export function awaitsConversion(folder: string): boolean {
  return picklesIn(folder).length > 0 && !existsSync(copyOf(folder));
}

/** The folder itself, or its converted copy. */
export async function withSafetensors(name: string, folder: string, options: CheckpointOptions): Promise<string> {
  const pickles = picklesIn(folder).map((file) => path.join(folder, file));
  if (pickles.length === 0) return folder;
  const copy = copyOf(folder);
  if (existsSync(copy)) return copy;
  const { convert } = options;
  if (!convert) {
    throw new InputError(
      `${name} has a .bin file and no safetensors. Convert it with "cutline models download ${name}".`,
    );
  }
  await changeFolder(copy, options, async () => {
    if (existsSync(copy)) return;
    const unfinished = `${copy}.unfinished`;
    try {
      await mkdir(unfinished, { recursive: true });
      await convert(pickles, path.join(unfinished, 'model.safetensors'));
      for (const file of namesIn(folder).filter((one) => SETTINGS.test(one))) {
        await copyFile(path.join(folder, file), path.join(unfinished, file));
      }
      await rename(unfinished, copy);
    } finally {
      await rm(unfinished, { recursive: true, force: true });
    }
  });
  return copy;
}
