import { existsSync, writeFileSync } from 'node:fs';
import { readdir, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { describeProgress } from '../model/progress';
import { MANIFEST_NAME, TRAINED_MODEL_FORMAT, type TrainedModel } from '../model/trained-model';
import { messageOf } from '../system/errors';
import { withLock } from '../system/lock';
import type { Comparison, Engines } from './compare';
import { readDataset, type DatasetExample } from './dataset/format';
import { requireRoom, writingTo } from './disk';
import { LossLog } from './losses';
import type { TableComparison } from './matcha/compare';
import { chooseLessons, planTraining, type Lessons, type Plan } from './plan';
import { counted, formatDuration } from './progress';
import { RECIPES } from './recipes/all';
import type { Start, TrainRequest } from './recipes/types';
import { trainingPython, type EnvironmentOptions } from './trainer/environment';
import { runTrainer, type Job, type Launch, type TrainerEvent } from './trainer/run';
import { converter } from './trainer/tool';

interface TrainOptions extends EnvironmentOptions, Launch {
  /** False skips the drafts of held-out papers at the end. */
  readonly compare?: boolean;
  /** The loss of each step so far. */
  readonly onLosses?: (losses: readonly number[], steps: number) => void;
}

export interface Training {
  /** The trained model's folder. */
  readonly model: string;
  readonly examples: number;
  readonly steps: number;
  /** The step of the checkpoint that this run began at, or 0. */
  readonly resumedAt: number;
  readonly losses: readonly number[];
  readonly comparison: Comparison | null;
  /** In its place, for a model that reads charts. */
  readonly tables?: TableComparison;
}

const CHECKPOINTS = 'checkpoints';

/** A run keeps the dataset that it began with, so that resuming neither waits for it nor sees edited papers. */
async function datasetOf(plan: Plan, { reader }: Engines, options: TrainOptions): Promise<DatasetExample[]> {
  const file = plan.isDataset ? plan.source : path.join(plan.work, 'dataset.jsonl');
  if (existsSync(file)) return readDataset(file);
  return RECIPES[plan.recipe].buildDataset(plan.source, file, reader, { ...plan.request, ...options, seed: plan.seed });
}

function manifestOf({ recipe, course, seed }: Plan, lessons: Lessons, { manifest }: Start): string {
  const { batch, learningRate } = course;
  const { examples, steps, promptVersion } = lessons;
  const training = { examples: Math.min(examples.length, steps * batch), steps, batch, learningRate, seed };
  const model: TrainedModel = { format: TRAINED_MODEL_FORMAT, recipe, ...manifest, promptVersion, training };
  return `${JSON.stringify(model, null, 2)}\n`;
}

async function prepareJob({ recipe, course, seed, work }: Plan, lessons: Lessons, { job }: Start): Promise<Job> {
  const { batch, learningRate } = course;
  const examples = path.join(work, 'examples.jsonl');
  const lines = lessons.examples.map(({ prompt, target, image }) => `${JSON.stringify({ prompt, target, image })}\n`);
  await writeFile(examples, lines.join(''));
  const folders = { work: path.join(work, CHECKPOINTS), out: path.join(work, 'model') };
  return { recipe, ...job, examples, ...folders, steps: lessons.steps, batch, learningRate, seed };
}

/** The files only change their names, which needs no room. The manifest goes last: it makes the folder a model. */
async function publish(staged: string, out: string, manifest: string): Promise<void> {
  const weights = (await readdir(staged)).filter((name) => name !== MANIFEST_NAME);
  await writeFile(path.join(staged, MANIFEST_NAME), manifest);
  for (const name of [...weights, MANIFEST_NAME]) await rename(path.join(staged, name), path.join(out, name));
}

async function fit(plan: Plan, lessons: Lessons, options: TrainOptions): Promise<Omit<Training, 'comparison'>> {
  const { onNote, onProgress, onLosses } = options;
  const python = await trainingPython(options);
  const start = await plan.course.fetch(lessons.examples, {
    signal: options.signal,
    convert: converter(options),
    onProgress: (at) => onProgress?.(describeProgress(at)),
  });
  const job = await prepareJob(plan, lessons, start);
  const manifest = manifestOf(plan, lessons, start);
  const log = new LossLog(path.join(plan.work, 'losses.txt'));
  let resumedAt = 0;
  const onEvent = (event: TrainerEvent): void => {
    if (event.event === 'start') {
      resumedAt = event.step;
      const what = `${counted(lessons.examples.length, 'example')} for ${counted(job.steps, 'step')}`;
      const resuming = resumedAt > 0 ? `, resuming after step ${resumedAt}` : '';
      const shared = event.processes > 1 ? ` in ${event.processes} processes` : '';
      onNote?.(`Training on ${what} (${event.device})${shared}${resuming}.`);
    } else if (event.event === 'step') {
      log.add(event.step, event.loss);
      onLosses?.(log.losses, job.steps);
      const left = formatDuration(event.secondsLeft);
      onProgress?.(`Step ${event.step} of ${job.steps}, loss ${event.loss.toFixed(3)}, ${left} left`);
    } else if (event.event === 'checkpoint') {
      // With a manifest, `--model` can try a checkpoint while the run goes on.
      writeFileSync(path.join(event.adapter, MANIFEST_NAME), manifest);
    }
  };
  onProgress?.('Loading the model');
  await runTrainer(job, { ...options, python, onEvent });
  await publish(job.out, plan.out, manifest);
  return { model: plan.out, examples: lessons.examples.length, steps: job.steps, resumedAt, losses: log.losses };
}

async function compare(
  plan: Plan,
  dataset: readonly DatasetExample[],
  engines: Engines,
  options: TrainOptions,
): Promise<Pick<Training, 'comparison' | 'tables'>> {
  if (options.compare === false) return { comparison: null };
  try {
    return {
      comparison: (await plan.course.compare?.(dataset, plan, engines, options)) ?? null,
      tables: await plan.course.compareTables?.(dataset, plan, engines, options),
    };
  } catch (error) {
    options.signal?.throwIfAborted();
    options.onNote?.(`The model is trained, but was not compared with the one before. ${messageOf(error)}`);
    return { comparison: null };
  }
}

/** A run is kept only while it has a checkpoint to resume, so that a refusal leaves no stale dataset behind. */
async function carryOut(plan: Plan, engines: Engines, options: TrainOptions): Promise<Training> {
  const forget = (): Promise<void> => rm(plan.work, { recursive: true, force: true });
  try {
    await requireRoom(plan.work, plan.course.workBytes, 'Training');
    const dataset = await datasetOf(plan, engines, options);
    const fitted = await fit(plan, chooseLessons(plan, dataset), options);
    const compared = await compare(plan, dataset, engines, options);
    await forget();
    return { ...fitted, ...compared };
  } catch (error) {
    const checkpoints = await readdir(path.join(plan.work, CHECKPOINTS)).catch(() => []);
    if (checkpoints.length === 0) await forget();
    throw error;
  }
}

/** Trains a model into `request.out`, whose model, if any, stays as it is until the new one is whole. */
export async function train(request: TrainRequest, engines: Engines, options: TrainOptions = {}): Promise<Training> {
  const plan = await planTraining(request, options);
  const onWait = (): void => options.onProgress?.('Waiting for another Cutline that is doing this same run');
  const made = [path.dirname(plan.work), ...(existsSync(plan.out) ? [] : [plan.out])];
  try {
    return await writingTo(plan.out, () =>
      withLock(plan.work, { signal: options.signal, onWait }, () => carryOut(plan, engines, options)),
    );
  } finally {
    // Only empty folders go.
    for (const folder of made) await rmdir(folder).catch(() => undefined);
  }
}
