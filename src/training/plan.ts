import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../system/errors';
import { shownPath } from '../system/places';
import { fingerprint } from './chance';
import { DEFAULT_SEED } from './dataset/build';
import { CAPTION_RECIPE, RECIPE_NAMES, recipeNamedIn, type DatasetExample, type RecipeName } from './dataset/format';
import { TRAIN } from './papers/splits';
import { counted, type ProgressOptions } from './progress';
import { RECIPES } from './recipes/all';
import type { Course, TrainRequest } from './recipes/types';

const FEWEST_CAPTIONS = 8;
const FEWEST_STEPS = 10;

/** Holds the unfinished runs, inside the folder that they are to fill. */
export const UNFINISHED = '.training';

/** A request with its defaults filled in. */
export interface Plan {
  readonly request: TrainRequest;
  readonly source: string;
  readonly isDataset: boolean;
  readonly out: string;
  readonly recipe: RecipeName;
  readonly course: Course;
  readonly seed: number;
  /** This run's own folder. The same request finds it again, and so resumes. */
  readonly work: string;
}

/** A dataset knows its recipe. */
function chooseRecipe({ source, recipe }: TrainRequest, inDataset: string | undefined): RecipeName {
  const own = RECIPE_NAMES.find((name) => name === inDataset);
  if (own && recipe && own !== recipe) {
    throw new InputError(`${source} is a dataset of the ${own} recipe. Make one with \`dataset --recipe ${recipe}\`.`);
  }
  return recipe ?? own ?? CAPTION_RECIPE;
}

export async function planTraining(request: TrainRequest, options: ProgressOptions): Promise<Plan> {
  const [source, out] = [path.resolve(request.source), path.resolve(request.out)];
  if (!existsSync(source)) {
    throw new InputError(`${request.source} does not exist. Name a folder of LaTeX projects, or a dataset.`);
  }
  const isFile = (await stat(source)).isFile();
  const named = isFile ? await recipeNamedIn(source) : undefined;
  const recipe = chooseRecipe(request, named);
  const isDataset =
    named !== undefined || (isFile && /\.(jsonl?|ndjson)$/i.test(source) && !(await RECIPES[recipe].reads?.(source)));
  const course = await RECIPES[recipe].course(request, options);
  if (course.startsFrom.includes(out)) {
    throw new InputError(`${request.out} holds the model that training starts from. Choose another folder.`);
  }
  const seed = request.seed ?? DEFAULT_SEED;
  const settings = { recipe, ...course.identity, steps: request.steps, learningRate: course.learningRate, seed };
  const run = fingerprint(isDataset ? await readFile(source, 'latin1') : source, settings);
  return { request, source, isDataset, out, recipe, course, seed, work: path.join(out, UNFINISHED, run) };
}

export interface Lessons {
  /** In the order of training. */
  readonly examples: readonly DatasetExample[];
  readonly steps: number;
  readonly promptVersion: number;
}

/** What a run will learn from. */
export function chooseLessons(plan: Plan, dataset: readonly DatasetExample[]): Lessons {
  const source = shownPath(plan.source) || '.';
  const { course } = plan;
  const newest = RECIPES[plan.recipe].promptVersion;
  const usable = dataset.filter(({ split, recipe }) => split === TRAIN && recipe === plan.recipe);
  if (usable.length < FEWEST_CAPTIONS) {
    const heldOut = dataset.length > usable.length ? `, and ${dataset.length - usable.length} held out` : '';
    throw new InputError(
      `Too few captions: ${source} has ${counted(usable.length, 'caption')} to train on${heldOut}. ` +
        `Training needs at least ${FEWEST_CAPTIONS}, and does better with a hundred. Add more papers.`,
    );
  }
  const [promptVersion = newest, ...others] = new Set(usable.map((example) => example.promptVersion));
  if (others.length > 0 || promptVersion > newest) {
    const fault = others.length > 0 ? 'mixes the prompts of several versions of Cutline' : 'is from a newer Cutline';
    throw new InputError(`${source} ${fault}. Make it again with \`cutline dataset\`.`);
  }
  const lost = usable.find(({ image }) => image !== null && !existsSync(image))?.image;
  if (lost) {
    throw new InputError(`${source} needs ${shownPath(lost)}, which is missing. Keep a dataset beside its images.`);
  }
  const examples = course.order(usable, plan.seed);
  const seen = examples.length * course.epochs;
  const steps = plan.request.steps ?? Math.max(FEWEST_STEPS, Math.ceil(seen / course.batch));
  return { examples, steps, promptVersion };
}
