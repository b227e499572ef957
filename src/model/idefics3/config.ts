import path from 'node:path';
import { z } from 'zod';
import { readJsonFile } from '../json-file';
import type { AttentionShape } from '../onnx/layers';

/** Bounds the key-value cache, which takes 80 KB a token in the default model. */
const MAX_CONTEXT = 4096;

const size = z.number().int().positive().max(100_000);
const ropeSchema = z.union([
  z.object({
    rope_type: z.literal('llama3'),
    rope_theta: z.number().optional(),
    factor: z.number(),
    low_freq_factor: z.number(),
    high_freq_factor: z.number(),
    original_max_position_embeddings: z.number(),
  }),
  z.object({ rope_type: z.literal('default'), rope_theta: z.number().optional() }),
]);

// A config.json leaves out what equals the defaults of transformers.
const configSchema = z.object({
  scale_factor: size.default(2),
  text_config: z.object({
    model_type: z.literal('llama').optional(),
    hidden_act: z.literal('silu').optional(),
    hidden_size: size.default(4096),
    num_hidden_layers: size.default(32),
    num_attention_heads: size.default(32),
    num_key_value_heads: size.nullish(),
    head_dim: size.nullish(),
    max_position_embeddings: z.number().int().positive().default(2048),
    rms_norm_eps: z.number().default(1e-6),
    rope_theta: z.number().default(10_000),
    rope_scaling: ropeSchema.nullish(),
    rope_parameters: ropeSchema.nullish(),
  }),
  vision_config: z.object({
    hidden_act: z.literal('gelu_pytorch_tanh').optional(),
    hidden_size: size.default(1152),
    num_hidden_layers: size.default(12),
    num_attention_heads: size.default(16),
    image_size: size.default(224),
    patch_size: size.default(32),
    layer_norm_eps: z.number().default(1e-6),
  }),
});

export interface TextConfig extends AttentionShape {
  readonly hiddenSize: number;
  readonly contextLength: number;
  readonly epsilon: number;
  /** Radians a position, for each pair of a head's entries. */
  readonly frequencies: readonly number[];
}

export interface VisionConfig {
  readonly hiddenSize: number;
  readonly layers: number;
  readonly heads: number;
  readonly epsilon: number;
  readonly imageSize: number;
  readonly patchSize: number;
  readonly patchesPerSide: number;
  /** A square of this many patches a side becomes one token. */
  readonly shuffle: number;
  readonly imageTokens: number;
}

export interface Idefics3Config {
  readonly text: TextConfig;
  readonly vision: VisionConfig;
}

export function readConfig(checkpoint: string): Idefics3Config {
  const file = path.join(checkpoint, 'config.json');
  const { text_config: text, vision_config: vision, scale_factor: shuffle } = readJsonFile(file, configSchema);
  const headSize = text.head_dim ?? text.hidden_size / text.num_attention_heads;
  const patchesPerSide = Math.floor(vision.image_size / vision.patch_size);
  return {
    text: {
      layers: text.num_hidden_layers,
      heads: text.num_attention_heads,
      keyValueHeads: text.num_key_value_heads ?? text.num_attention_heads,
      headSize,
      hiddenSize: text.hidden_size,
      contextLength: Math.min(text.max_position_embeddings, MAX_CONTEXT),
      epsilon: text.rms_norm_eps,
      frequencies: ropeFrequencies(headSize, text.rope_theta, text.rope_parameters ?? text.rope_scaling),
    },
    vision: {
      hiddenSize: vision.hidden_size,
      layers: vision.num_hidden_layers,
      heads: vision.num_attention_heads,
      epsilon: vision.layer_norm_eps,
      imageSize: vision.image_size,
      patchSize: vision.patch_size,
      patchesPerSide,
      shuffle,
      imageTokens: (patchesPerSide / shuffle) ** 2,
    },
  };
}

function ropeFrequencies(headSize: number, theta: number, rope?: z.infer<typeof ropeSchema> | null): number[] {
  return Array.from({ length: headSize / 2 }, (_, pair) => {
    const frequency = (rope?.rope_theta ?? theta) ** ((-2 * pair) / headSize);
    if (rope?.rope_type !== 'llama3') return frequency;
    // Llama 3 slows the long waves down, keeps the short ones, and blends in between.
    const turns = (rope.original_max_position_embeddings * frequency) / (2 * Math.PI);
    const blend = (turns - rope.low_freq_factor) / (rope.high_freq_factor - rope.low_freq_factor);
    const kept = Math.min(Math.max(blend, 0), 1);
    return frequency * (kept + (1 - kept) / rope.factor);
  });
}
