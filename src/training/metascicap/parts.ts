/** The published checkpoints that a MetaSciCap model is put together from. */
import path from 'node:path';
import { z } from 'zod';
import { isOnHub, resolveCheckpoint } from '../../model/checkpoint';
import { downloadSize } from '../../model/download/store';
import { readJsonFile } from '../../model/json-file';
import { PART_SCHEMAS } from '../../model/metascicap/config';
import type { CheckpointOptions } from '../../model/pickles';
import { folderBytes, namesIn } from '../../model/storage';
import { InputError } from '../../system/errors';
import type { ProgressOptions } from '../progress';

export const VARIANTS = ['image-text', 'text', 'image'] as const;

export interface PartFlags {
  readonly variant?: (typeof VARIANTS)[number];
  readonly imageEncoder?: string;
  readonly textEncoder?: string;
  readonly decoder?: string;
}

type Role = keyof typeof PART_SCHEMAS;

export interface Part {
  readonly role: Role;
  /** A hub name or an absolute folder. */
  readonly name: string;
  /** The paper's own encoder, where that could not be downloaded. */
  readonly insteadOf?: string;
}

const ENCODERS = {
  image: { published: 'openai/clip-vit-base-patch32', standIn: 'google/vit-base-patch16-224' },
  text: { published: 'allenai/scibert_scivocab_uncased', standIn: 'google-bert/bert-base-uncased' },
} as const;

const KINDS: Readonly<Record<Role, string>> = {
  image: 'image encoder, which is a CLIP or ViT',
  text: 'text encoder, which is a BERT',
  decoder: 'decoder, which is a GPT-2',
};

const TOKENIZER_FILE = /^(tokenizer\.json|vocab\.(txt|json))$/;
const USUAL_PART_BYTES = 450e6;

function named(role: Role, name: string): Part {
  return { role, name: isOnHub(name) ? name : path.resolve(name) };
}

async function encoder(
  role: keyof typeof ENCODERS,
  given: string | undefined,
  options: ProgressOptions,
): Promise<Part> {
  if (given !== undefined) return named(role, given);
  const { published, standIn } = ENCODERS[role];
  try {
    await downloadSize(published, options.signal);
    return { role, name: published };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    options.onNote?.(`${published} cannot be downloaded, so ${standIn} takes its place. ${error.message}`);
    return { role, name: standIn, insteadOf: published };
  }
}

export async function chooseParts(flags: PartFlags, options: ProgressOptions): Promise<Part[]> {
  const { variant = 'image-text' } = flags;
  const parts: Part[] = [];
  for (const [role, given] of [
    ['image', flags.imageEncoder],
    ['text', flags.textEncoder],
  ] as const) {
    if (variant.includes(role)) parts.push(await encoder(role, given, options));
    else if (given) throw new InputError(`The ${variant} variant has no ${role} encoder. Leave out --${role}-encoder.`);
  }
  const decoder = flags.decoder ?? (variant === 'image-text' ? 'distilbert/distilgpt2' : 'openai-community/gpt2');
  return [...parts, named('decoder', decoder)];
}

export function partBytes({ name }: Part): number {
  return isOnHub(name) ? USUAL_PART_BYTES : Math.min(folderBytes(name), USUAL_PART_BYTES);
}

/** Refuses a checkpoint that could be trained, but not run afterwards. */
export async function fetchPart({ role, name }: Part, options: CheckpointOptions): Promise<string> {
  const folder = await resolveCheckpoint(name, options);
  const config = readJsonFile(path.join(folder, 'config.json'), z.looseObject({ model_type: z.string() }));
  if (!PART_SCHEMAS[role].safeParse(config).success) {
    throw new InputError(`${name}, a ${config.model_type} model, cannot be the ${KINDS[role]} of the usual form.`);
  }
  // Without one, transformers makes up a tokenizer that knows no word.
  if (role !== 'image' && !namesIn(folder).some((file) => TOKENIZER_FILE.test(file))) {
    throw new InputError(`${name} has no tokenizer.json or vocabulary. Copy the whole checkpoint.`);
  }
  return folder;
}
