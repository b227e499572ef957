import type { FigureReader } from '../../chart/types';
import type { TrainedModel } from '../../model/trained-model';
import type { CheckpointOptions } from '../../model/pickles';
import type { Comparison, Engines } from '../compare';
import type { DatasetOptions } from '../dataset/build';
import type { DatasetExample, RecipeName } from '../dataset/format';
import type { TableComparison } from '../matcha/compare';
import type { ProgressOptions } from '../progress';
import type { Job } from '../trainer/run';
import type { MetaSciCapFlags } from './metascicap';

/** The flags that not every recipe takes. */
export interface RecipeFlags extends MetaSciCapFlags {
  /** A trained model or a checkpoint. Absent for the shipped adapter; `none` for its base alone. */
  readonly from?: string;
  /** The matcha recipe's tasks, with their weights. */
  readonly mixture?: string;
  readonly examples?: number;
  readonly heldOut?: number;
  readonly headers?: boolean;
}

export interface TrainRequest extends RecipeFlags {
  /** What the recipe makes its dataset from, or a dataset. */
  readonly source: string;
  readonly out: string;
  readonly recipe?: RecipeName;
  readonly steps?: number;
  readonly learningRate?: number;
  readonly seed?: number;
}

/** What a run starts from: its folders for the trainer, and its names for the trained model's manifest. */
export interface Start {
  readonly job: Pick<Job, 'base' | 'adapter' | 'settings'>;
  readonly manifest: Pick<TrainedModel, 'base'> & Readonly<Record<string, unknown>>;
}

/** How a recipe carries out one request. */
export interface Course {
  /** The recipe's settings that decide the result. A run resumes only with the same ones. */
  readonly identity: object;
  /** The folders that the run reads weights from, and must not write to. */
  readonly startsFrom: readonly (string | null)[];
  readonly learningRate: number;
  readonly batch: number;
  /** How often each example is seen, unless the request counts the steps. */
  readonly epochs: number;
  /** Room for two checkpoints with the optimizer's state. */
  readonly workBytes: number;
  /** The examples to learn from, in the order of training. */
  order(examples: readonly DatasetExample[], seed: number): DatasetExample[];
  /** Downloads what is missing. */
  fetch(examples: readonly DatasetExample[], options: CheckpointOptions): Promise<Start>;
  /** Measures the model in `out` against the one before. */
  compare?(
    dataset: readonly DatasetExample[],
    folders: { readonly out: string; readonly work: string },
    engines: Engines,
    options: ProgressOptions,
  ): Promise<Comparison>;
  /** The same for a model that reads charts. */
  compareTables?(...same: Parameters<NonNullable<Course['compare']>>): Promise<TableComparison>;
}

/** A way to train. The trainer has a Python class for the same name. */
export interface Recipe {
  /** Of the prompts that it makes today. */
  readonly promptVersion: number;
  /** Whether `buildDataset` takes this JSON file, which is otherwise read as a dataset. */
  reads?(file: string): Promise<boolean>;
  buildDataset(
    source: string,
    file: string,
    reader: FigureReader,
    options: DatasetOptions & RecipeFlags & Pick<TrainRequest, 'steps'>,
  ): Promise<DatasetExample[]>;
  /** Checks the request, and fills in its defaults. */
  course(request: TrainRequest, options: ProgressOptions): Promise<Course>;
}
