import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { PROMPT_VERSION } from '../caption/prompt';
import { DEFAULT_CHECKPOINT } from '../model/checkpoint';
import { isServerUrl } from '../model/server-address';
import { modelParts } from '../model/source';
import { InputError } from '../system/errors';
import { shownPath } from '../system/places';
import { fingerprint } from './chance';
import { DEFAULT_SEED } from './dataset/build';
import { CAPTION_RECIPE, looksLikeDataset, type DatasetExample } from './dataset/format';
import { trainingOrder } from './dataset/order';
import { TRAIN } from './papers/splits';
import { counted } from './progress';

export const BATCH = 4;
const FEWEST_CAPTIONS = 8;
const FEWEST_STEPS = 10;
const FRESH_RATE = 6e-4;
/** Lower, so that a few papers do not wipe out what the adapter has learnt. */
const CONTINUED_RATE = 2e-4;

/** Holds the unfinished runs, inside the folder that they are to fill. */
export const UNFINISHED = '.training';

export interface TrainRequest {
  /** Papers, or a dataset. */
  readonly source: string;
  readonly out: string;
  readonly recipe?: DatasetExample['recipe'];
  /** A trained model or a checkpoint. Absent for the shipped adapter; `none` for its base alone. */
  readonly from?: string;
  readonly steps?: number;
  readonly learningRate?: number;
  readonly seed?: number;
}

/** A request with its defaults filled in. */
export interface Plan {
  readonly source: string;
  readonly isDataset: boolean;
  readonly out: string;
  readonly recipe: string;
  /** The starting point, by the name that opens it for drafting. */
  readonly from: string | undefined;
  readonly base: string;
  readonly adapter: string | null;
  readonly steps: number | undefined;
  readonly learningRate: number;
  readonly seed: number;
  /** This run's own folder. The same request finds it again, and so resumes. */
  readonly work: string;
}

async function isDatasetFile(source: string): Promise<boolean> {
  return (await stat(source)).isFile() && (/\.(jsonl?|ndjson)$/i.test(source) || looksLikeDataset(source));
}

export async function planTraining(request: TrainRequest): Promise<Plan> {
  const [source, out] = [path.resolve(request.source), path.resolve(request.out)];
  if (!existsSync(source)) {
    throw new InputError(`${request.source} does not exist. Name a folder of LaTeX projects, or a dataset.`);
  }
  const from = request.from === 'none' ? DEFAULT_CHECKPOINT : request.from;
  if (from && isServerUrl(from)) throw new InputError(`A server's model cannot be trained. Name a folder instead.`);
  const parts = await modelParts(from);
  const { adapter } = parts;
  const base = existsSync(parts.base) ? path.resolve(parts.base) : parts.base;
  if (out === adapter || out === base) {
    throw new InputError(`${request.out} holds the model that training starts from. Choose another folder.`);
  }
  const isDataset = await isDatasetFile(source);
  const settings = {
    recipe: request.recipe ?? CAPTION_RECIPE,
    base,
    adapter,
    steps: request.steps,
    learningRate: request.learningRate ?? (adapter ? CONTINUED_RATE : FRESH_RATE),
    seed: request.seed ?? DEFAULT_SEED,
  };
  const run = fingerprint(isDataset ? await readFile(source, 'latin1') : source, settings);
  return { ...settings, source, isDataset, out, from, work: path.join(out, UNFINISHED, run) };
}

export interface Lessons {
  /** In the order of training. */
  readonly examples: readonly DatasetExample[];
  readonly steps: number;
  readonly promptVersion: number;
}

/** What a run will learn from. By default it sees each example once. */
export function chooseLessons(plan: Plan, dataset: readonly DatasetExample[]): Lessons {
  const source = shownPath(plan.source) || '.';
  const usable = dataset.filter(({ split, recipe }) => split === TRAIN && recipe === plan.recipe);
  if (usable.length < FEWEST_CAPTIONS) {
    const heldOut = dataset.length > usable.length ? `, and ${dataset.length - usable.length} held out` : '';
    throw new InputError(
      `Too few captions: ${source} has ${counted(usable.length, 'caption')} to train on${heldOut}. ` +
        `Training needs at least ${FEWEST_CAPTIONS}, and does better with a hundred. Add more papers.`,
    );
  }
  const [promptVersion = PROMPT_VERSION, ...others] = new Set(usable.map((example) => example.promptVersion));
  if (others.length > 0 || promptVersion > PROMPT_VERSION) {
    const fault = others.length > 0 ? 'mixes the prompts of several versions of Cutline' : 'is from a newer Cutline';
    throw new InputError(`${source} ${fault}. Make it again with \`cutline dataset\`.`);
  }
  const lost = usable.find(({ image }) => image !== null && !existsSync(image))?.image;
  if (lost) {
    throw new InputError(`${source} needs ${shownPath(lost)}, which is missing. Keep a dataset beside its images.`);
  }
  const steps = plan.steps ?? Math.max(FEWEST_STEPS, Math.ceil(usable.length / BATCH));
  return { examples: trainingOrder(usable, plan.seed), steps, promptVersion };
}
