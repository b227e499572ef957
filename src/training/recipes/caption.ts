/** An adapter for the default model, on the captions of the user's papers. */
import { existsSync } from 'node:fs';
import path from 'node:path';
import { PROMPT_VERSION } from '../../caption/prompt';
import { pix2StructTraits } from '../../model/chart-traits';
import { DEFAULT_CHECKPOINT, resolveCheckpoint } from '../../model/checkpoint';
import { isServerUrl } from '../../model/server-address';
import { modelParts } from '../../model/source';
import { InputError } from '../../system/errors';
import { compareModels, heldOutPapers } from '../compare';
import { buildDataset } from '../dataset/build';
import { CAPTION_RECIPE } from '../dataset/format';
import { trainingOrder } from '../dataset/order';
import type { Course, Recipe, TrainRequest } from './types';

const FRESH_RATE = 6e-4;
/** Lower, so that a few papers do not wipe out what the adapter has learnt. */
const CONTINUED_RATE = 2e-4;

async function course(request: TrainRequest): Promise<Course> {
  const from = request.from === 'none' ? DEFAULT_CHECKPOINT : request.from;
  if (from && isServerUrl(from)) throw new InputError(`A server's model cannot be trained. Name a folder instead.`);
  const parts = await modelParts(from);
  const { adapter, recipe = CAPTION_RECIPE } = parts;
  if (recipe !== CAPTION_RECIPE && !adapter) {
    throw new InputError(`${from} is a model of the ${recipe} recipe, which takes no caption adapter. Name another.`);
  }
  if (pix2StructTraits(parts.base)) {
    throw new InputError(`${from} reads charts and takes no caption adapter. Add --recipe matcha, or name another.`);
  }
  const base = existsSync(parts.base) ? path.resolve(parts.base) : parts.base;
  return {
    identity: { base, adapter },
    startsFrom: [base, adapter],
    learningRate: request.learningRate ?? (adapter ? CONTINUED_RATE : FRESH_RATE),
    batch: 4,
    epochs: 1,
    workBytes: 250e6,
    order: trainingOrder,
    fetch: async (_examples, options) => ({
      job: { base: await resolveCheckpoint(base, options), adapter },
      manifest: { base: { model: base } },
    }),
    async compare(dataset, { out, work }, engines, options) {
      const papers = heldOutPapers(dataset);
      if (papers.length === 0) throw new InputError('No paper was held out: that needs two projects.');
      return compareModels(papers, { before: from, after: out }, work, engines, options);
    },
  };
}

export const captionRecipe: Recipe = { promptVersion: PROMPT_VERSION, buildDataset, course };
