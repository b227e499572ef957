/** MatCha's pretraining, as an adapter on a Pix2Struct checkpoint or on the default model. */
import { existsSync } from 'node:fs';
import path from 'node:path';
import {
  CHART_PROMPT_VERSION,
  chartTraits,
  MATCHA_RECIPE,
  pix2StructTraits,
  type PromptStyle,
  SKILLS,
} from '../../model/chart-traits';
import { DEFAULT_CHECKPOINT, resolveCheckpoint } from '../../model/checkpoint';
import { isServerUrl } from '../../model/server-address';
import { DEFAULT_MODEL, modelParts } from '../../model/source';
import { InputError } from '../../system/errors';
import { compareTables } from '../matcha/compare';
import { buildMatchaDataset, MOST_EXAMPLES } from '../matcha/dataset';
import { SOURCES } from '../matcha/lessons';
import { parseMixture } from '../matcha/mixture';
import type { Course, Recipe, RecipeFlags, TrainRequest } from './types';

const BATCH = 4;
const USUAL_EXAMPLES = 4000;
const FEWEST_EXAMPLES = 8;
const HELD_OUT = 24;
/** The default model has much to learn of charts, and a Pix2Struct checkpoint much to lose. */
const RATES = { adapter: 6e-4, header: 1e-4 };

function startOf({ from }: RecipeFlags): string {
  if (from && isServerUrl(from)) throw new InputError(`A server's model cannot be trained. Name a folder instead.`);
  return from === undefined || from === 'none' || from === DEFAULT_MODEL ? DEFAULT_CHECKPOINT : from;
}

function styleOf(base: string): keyof typeof RATES & PromptStyle {
  return pix2StructTraits(base) ? 'header' : 'adapter';
}

async function course(request: TrainRequest): Promise<Course> {
  const from = startOf(request);
  const parts = await modelParts(from);
  const { adapter, recipe = MATCHA_RECIPE } = parts;
  if (recipe !== MATCHA_RECIPE) {
    throw new InputError(`${from} is a model of the ${recipe} recipe. Name a checkpoint, or a model of this recipe.`);
  }
  const base = existsSync(parts.base) ? path.resolve(parts.base) : parts.base;
  const style = styleOf(base);
  const { examples, heldOut, headers } = request;
  return {
    identity: { base, adapter, mixture: parseMixture(request.mixture), examples, heldOut, headers },
    startsFrom: [base, adapter],
    learningRate: request.learningRate ?? RATES[style],
    batch: BATCH,
    epochs: 1,
    workBytes: 250e6,
    order: (all) => [...all],
    async fetch(all, options) {
      const folder = await resolveCheckpoint(base, options);
      const wantsHeaders = styleOf(folder) === 'header';
      if (all.some(({ prompt, image }) => (prompt === '' && image !== null) !== wantsHeaders)) {
        const advice = wantsHeaders ? 'with --headers' : 'without --headers';
        throw new InputError(`The examples were made for another family than that of ${from}. Make them ${advice}.`);
      }
      const tasks = new Set(all.map(({ paper }) => paper));
      const taught = Object.entries(SOURCES).flatMap(([task, { skill }]) => (tasks.has(task) && skill) || []);
      const known = [...taught, ...((await chartTraits(from))?.skills ?? [])];
      return {
        job: { base: folder, adapter },
        manifest: { base: { model: base }, skills: SKILLS.filter((skill) => known.includes(skill)) },
      };
    },
    compareTables: (dataset, { out }, engines, options) =>
      compareTables(dataset, { before: from, after: out, style: styleOf(base) }, engines, options),
  };
}

export const matchaRecipe: Recipe = {
  promptVersion: CHART_PROMPT_VERSION,
  course,
  async buildDataset(source, file, reader, options) {
    const { steps, headers, heldOut = HELD_OUT } = options;
    const { examples = steps ? Math.min(Math.max(steps * BATCH, FEWEST_EXAMPLES), MOST_EXAMPLES) : USUAL_EXAMPLES } =
      options;
    if (examples < FEWEST_EXAMPLES || Math.max(examples, heldOut) > MOST_EXAMPLES) {
      throw new InputError(
        `A dataset takes ${FEWEST_EXAMPLES} to ${MOST_EXAMPLES} examples, and as many held out at most.`,
      );
    }
    const style = headers ? 'header' : styleOf((await modelParts(startOf(options))).base);
    const syllabus = { mixture: parseMixture(options.mixture), style, examples, heldOut };
    return buildMatchaDataset(source, file, syllabus, reader, options);
  },
};
