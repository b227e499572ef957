/** The captioner of Cao and Liu, "Figuring out Figures": an image and a text encoder into GPT-2, trained whole. */
import { METASCICAP_PROMPT_VERSION } from '../../caption/metascicap/prompt';
import { sum } from '../../chart/lists';
import type { CheckpointOptions } from '../../model/pickles';
import { InputError } from '../../system/errors';
import { stableChance } from '../chance';
import type { DatasetExample } from '../dataset/format';
import { buildMetaSciCapDataset, type DatasetFlags } from '../metascicap/dataset';
import { chooseParts, fetchPart, partBytes, type Part, type PartFlags } from '../metascicap/parts';
import { sciCapReader } from '../metascicap/scicap';
import type { ProgressOptions } from '../progress';
import type { Course, Recipe, Start, TrainRequest } from './types';

export interface MetaSciCapFlags extends DatasetFlags, PartFlags {
  readonly epochs?: number;
  /** The share of the text encoder's output that training drops. */
  readonly textDropout?: number;
}

const LEARNING_RATE = 5e-5;
const EPOCHS = 15;
/** Two checkpoints, each with the weights and the optimizer's two moments, and the finished model. */
const COPIES_ON_DISK = 7;

function order(examples: readonly DatasetExample[], seed: number, needsImage: boolean): DatasetExample[] {
  const usable = examples.filter(({ image }) => image !== null || !needsImage);
  if (usable.length === 0) throw new InputError('None of these examples has an image. Add --variant text.');
  if (new Set(usable.map(({ normalized }) => normalized)).size > 1) {
    throw new InputError('This dataset mixes original and normalized captions. Make it again with `cutline dataset`.');
  }
  return usable
    .map((example) => ({ example, turn: stableChance(seed, example.paper, example.label, example.target) }))
    .sort((a, b) => a.turn - b.turn)
    .map(({ example }) => example);
}

async function start(
  parts: readonly Part[],
  textDropout: number,
  normalized: boolean,
  options: CheckpointOptions,
): Promise<Start> {
  const folders = new Map<Part['role'], string>();
  for (const part of parts) folders.set(part.role, await fetchPart(part, options));
  const settings = { image: folders.get('image') ?? null, text: folders.get('text') ?? null, textDropout };
  return {
    job: { base: folders.get('decoder') ?? '', adapter: null, settings },
    manifest: {
      base: Object.fromEntries(parts.map(({ role, name }) => [role, name])),
      unavailable: parts.flatMap(({ insteadOf }) => insteadOf ?? []),
      normalized,
      textDropout,
    },
  };
}

async function course(request: TrainRequest, options: ProgressOptions): Promise<Course> {
  const { normalize, singlePanel, epochs = EPOCHS, textDropout = 0 } = request;
  if (request.from) {
    throw new InputError('MetaSciCap starts from --image-encoder, --text-encoder and --decoder. Leave out --from.');
  }
  if (textDropout > 0 && request.variant === 'image') {
    throw new InputError('The image variant has no text encoder. Leave out --text-dropout.');
  }
  const parts = await chooseParts(request, options);
  return {
    identity: { parts, normalize, singlePanel, epochs, textDropout },
    startsFrom: parts.map(({ name }) => name),
    learningRate: request.learningRate ?? LEARNING_RATE,
    batch: 4,
    epochs,
    workBytes: COPIES_ON_DISK * sum(parts.map(partBytes)),
    order: (examples, seed) => order(examples, seed, request.variant !== 'text'),
    fetch: ([first], preparing) => start(parts, textDropout, Boolean(first?.normalized), preparing),
  };
}

export const metaSciCapRecipe: Recipe = {
  promptVersion: METASCICAP_PROMPT_VERSION,
  reads: async (file) => (await sciCapReader(file)) !== undefined,
  buildDataset: buildMetaSciCapDataset,
  course,
};
