import { existsSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { readJsonFile } from '../json-file';
import type { AttentionShape } from '../onnx/layers';

/** Attention's memory grows with the square of this. */
const MAX_PATCHES = 4096;

const size = z.number().int().positive().max(100_000);
const token = z.number().int().nonnegative();
const gelu = z.literal('gelu_new').optional();

// A config.json leaves out what equals the defaults of transformers.
const configSchema = z.object({
  text_config: z.object({
    dense_act_fn: gelu,
    hidden_size: size.default(768),
    d_kv: size.default(64),
    num_layers: size.default(12),
    num_heads: size.default(12),
    relative_attention_max_distance: size.default(128),
    layer_norm_epsilon: z.number().default(1e-6),
    decoder_start_token_id: token.default(0),
    eos_token_id: token.default(1),
  }),
  vision_config: z.object({
    dense_act_fn: gelu,
    hidden_size: size.default(768),
    d_kv: size.default(64),
    num_hidden_layers: size.default(12),
    num_attention_heads: size.default(12),
    layer_norm_eps: z.number().default(1e-6),
  }),
});

const preprocessingSchema = z.object({
  do_normalize: z.literal(true).optional(),
  is_vqa: z.boolean().default(false),
  max_patches: size.max(MAX_PATCHES).default(2048),
  patch_size: z.object({ height: size, width: size }).default({ height: 16, width: 16 }),
});

export interface Preprocessing {
  readonly readsHeader: boolean;
  readonly maxPatches: number;
  readonly patch: { readonly height: number; readonly width: number };
}

export interface Stack extends AttentionShape {
  readonly hiddenSize: number;
  readonly epsilon: number;
}

export interface Pix2StructConfig {
  readonly encoder: Stack;
  readonly decoder: Stack;
  /** Tokens further apart than this share one position bias. */
  readonly maxDistance: number;
  readonly startToken: number;
  readonly endToken: number;
}

/** transformers 5 keeps these settings inside the processor's file. */
export function readPreprocessing(checkpoint: string): Preprocessing {
  const [own, shared] = [
    path.join(checkpoint, 'preprocessor_config.json'),
    path.join(checkpoint, 'processor_config.json'),
  ];
  const settings =
    existsSync(own) || !existsSync(shared)
      ? readJsonFile(own, preprocessingSchema)
      : readJsonFile(shared, z.object({ image_processor: preprocessingSchema })).image_processor;
  return { readsHeader: settings.is_vqa, maxPatches: settings.max_patches, patch: settings.patch_size };
}

export function readConfig(checkpoint: string): Pix2StructConfig {
  const { text_config: text, vision_config: vision } = readJsonFile(path.join(checkpoint, 'config.json'), configSchema);
  const stack = (own: typeof text | typeof vision, layers: number, heads: number, epsilon: number): Stack => {
    return { layers, heads, keyValueHeads: heads, headSize: own.d_kv, hiddenSize: own.hidden_size, epsilon };
  };
  return {
    encoder: stack(vision, vision.num_hidden_layers, vision.num_attention_heads, vision.layer_norm_eps),
    decoder: stack(text, text.num_layers, text.num_heads, text.layer_norm_epsilon),
    maxDistance: text.relative_attention_max_distance,
    startToken: text.decoder_start_token_id,
    endToken: text.eos_token_id,
  };
}
