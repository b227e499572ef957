import { existsSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../system/errors';
import { installPath } from '../system/places';
import { ADAPTER_FILES, readAdapter } from './adapter';
import { DEFAULT_CHECKPOINT, isOnHub, resolveCheckpoint } from './checkpoint';
import { downloadSize, isInstalled } from './download/store';
import { fileDigest, fileStamp } from './storage';
import { readTrainedModel } from './trained-model';
import type { PrepareOptions } from './types';
import { weightFiles } from './weights';

export const DEFAULT_MODEL = 'default';

/** `version` changes whenever the weights in the folder do. */
interface WeightsFolder {
  readonly folder: string;
  readonly version: string;
}

/** Where a local model's files are. */
export interface ModelSource {
  readonly checkpoint: WeightsFolder;
  readonly adapter: WeightsFolder | null;
  readonly recipe?: string;
  readonly promptVersion: number | null;
}

interface ModelParts {
  /** A hub name or a folder. */
  readonly base: string;
  readonly adapter: string | null;
  readonly recipe?: string;
  readonly promptVersion: number | null;
}

function shippedAdapterFolder(): string {
  return installPath('models', 'caption');
}

/** What a name stands for: the default, a trained folder, or a checkpoint alone. */
export async function modelParts(name: string = DEFAULT_MODEL): Promise<ModelParts> {
  const folder = name === DEFAULT_MODEL ? shippedAdapterFolder() : path.resolve(name);
  const trained = await readTrainedModel(folder);
  if (!trained) return { base: name === DEFAULT_MODEL ? DEFAULT_CHECKPOINT : name, adapter: null, promptVersion: null };
  const { recipe, promptVersion } = trained;
  const base = trained.base.model;
  if (base === undefined) {
    if (existsSync(path.join(folder, 'config.json'))) return { base: folder, adapter: null, recipe, promptVersion };
    throw new InputError(
      `${name} has no config.json, which a model of the ${recipe} recipe needs. Copy the whole folder, or update Cutline.`,
    );
  }
  const beside = path.resolve(folder, base);
  return { base: existsSync(beside) ? beside : base, adapter: folder, recipe, promptVersion };
}

export async function resolveModel(name: string | undefined, options: PrepareOptions = {}): Promise<ModelSource> {
  const parts = await modelParts(name);
  const adapter = parts.adapter === null ? null : await describeAdapter(parts.adapter);
  const folder = await resolveCheckpoint(parts.base, options);
  const version = [path.join(folder, 'config.json'), ...weightFiles(folder)]
    .map((file) => `${file} ${fileStamp(file)}`)
    .join();
  return { checkpoint: { folder, version }, adapter, recipe: parts.recipe, promptVersion: parts.promptVersion };
}

/** By content, so that the editor's copy of the shipped adapter and the command line's share one graph. */
async function describeAdapter(folder: string): Promise<WeightsFolder> {
  // Refuses a damaged adapter before its base is downloaded.
  readAdapter(folder);
  const digests = await Promise.all(ADAPTER_FILES.map((name) => fileDigest(path.join(folder, name))));
  return { folder, version: digests.join() };
}

export interface ModelStatus {
  /** True also for a folder or a server, which need no download. */
  readonly installed: boolean;
  /** Null when the hub does not say. */
  readonly downloadBytes: number | null;
}

/** Opens no connection for the default model or an installed one. */
export async function modelStatus(name: string | undefined, signal?: AbortSignal): Promise<ModelStatus> {
  const { base } = await modelParts(name);
  if (!isOnHub(base) || isInstalled(base)) return { installed: true, downloadBytes: 0 };
  return { installed: false, downloadBytes: await downloadSize(base, signal).catch(() => null) };
}
