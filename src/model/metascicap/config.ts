/** The config.json of a trained MetaSciCap model, which holds those of its parts as transformers writes them. */
import path from 'node:path';
import { z } from 'zod';
import { readJsonFile } from '../json-file';

/** Stands between the parts of a prompt. */
export const SEPARATOR = '[SEP]';

const size = z.number().int().positive().max(100_000);
const activation = z.enum(['gelu', 'gelu_new', 'gelu_pytorch_tanh', 'quick_gelu']);
export type Activation = z.infer<typeof activation>;

// A config.json leaves out what equals the defaults of transformers.
const encoderShape = {
  hidden_size: size.default(768),
  num_hidden_layers: size.default(12),
  num_attention_heads: size.default(12),
  hidden_act: activation.default('gelu'),
  layer_norm_eps: z.number().default(1e-12),
};

const imageSchema = z.object({
  ...encoderShape,
  model_type: z.enum(['vit', 'clip_vision_model']),
  image_size: size.default(224),
  patch_size: size.default(16),
  num_channels: z.literal(3).optional(),
});

const textSchema = z.object({
  ...encoderShape,
  model_type: z.literal('bert'),
  max_position_embeddings: size.default(512),
  position_embedding_type: z.literal('absolute').optional(),
});

const decoderSchema = z.object({
  model_type: z.literal('gpt2'),
  n_embd: size.default(768),
  n_layer: size.default(12),
  n_head: size.default(12),
  n_positions: size.default(1024),
  activation_function: activation.default('gelu_new'),
  layer_norm_epsilon: z.number().default(1e-5),
  eos_token_id: z.number().int().default(50_256),
  scale_attn_weights: z.literal(true).optional(),
  scale_attn_by_inverse_layer_idx: z.literal(false).optional(),
  tie_word_embeddings: z.literal(true).optional(),
});

/** What a published checkpoint must be, to serve as each part. A whole CLIP lends its vision tower. */
export const PART_SCHEMAS = {
  image: z.union([imageSchema, z.object({ model_type: z.literal('clip') })]),
  text: textSchema,
  decoder: decoderSchema,
} as const;

/** Whether a checkpoint is one that training puts into a MetaSciCap model, and that cannot draft by itself. */
export function isPart(folder: string): boolean {
  try {
    readJsonFile(path.join(folder, 'config.json'), z.union(Object.values(PART_SCHEMAS)));
    return true;
  } catch {
    return false;
  }
}

const byChannel = z.tuple([z.number(), z.number(), z.number()]);

const configSchema = z.object({
  image: imageSchema.extend({ image_mean: byChannel, image_std: byChannel }).nullable(),
  text: textSchema.nullable(),
  decoder: decoderSchema,
});

export type MetaSciCapConfig = z.infer<typeof configSchema>;
export type ImageConfig = NonNullable<MetaSciCapConfig['image']>;
export type TextConfig = NonNullable<MetaSciCapConfig['text']>;
export type DecoderConfig = MetaSciCapConfig['decoder'];

export function readMetaSciCapConfig(folder: string): MetaSciCapConfig {
  return readJsonFile(path.join(folder, 'config.json'), configSchema);
}
