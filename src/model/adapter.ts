import path from 'node:path';
import { z } from 'zod';
import { InputError } from '../system/errors';
import { readJsonFile } from './json-file';
import { openSafetensors, type StoredTensor } from './safetensors';

const CONFIG_NAME = 'adapter_config.json';
const WEIGHTS_NAME = 'adapter_model.safetensors';
export const ADAPTER_FILES = [CONFIG_NAME, WEIGHTS_NAME];

const configSchema = z.object({
  peft_type: z.literal('LORA'),
  lora_alpha: z.number(),
  use_rslora: z.boolean().nullish(),
  alpha_pattern: z.strictObject({}).nullish(),
});

/** Adds `scale · up · down` to a weight. */
export interface LowRankUpdate {
  readonly down: StoredTensor;
  readonly up: StoredTensor;
  readonly scale: number;
}

/** A PEFT LoRA adapter's updates, by the name of the layer in the base checkpoint. */
export function readAdapter(folder: string): Map<string, LowRankUpdate> {
  const config = readJsonFile(path.join(folder, CONFIG_NAME), configSchema);
  const file = path.join(folder, WEIGHTS_NAME);
  const tensors = openSafetensors(file);
  const updates = new Map<string, LowRankUpdate>();
  for (const name of tensors.keys()) {
    const [, stem, layer] = /^(base_model\.model\.(.+))\.lora_[AB]\.weight$/.exec(name) ?? [];
    const down = tensors.get(`${stem}.lora_A.weight`);
    const up = tensors.get(`${stem}.lora_B.weight`);
    const rank = down?.shape[0];
    if (!layer || !down || !up || !rank || up.shape[1] !== rank) {
      throw new InputError(`${file} holds ${name}, which is not part of a plain LoRA adapter. Train one without it.`);
    }
    updates.set(layer, { down, up, scale: config.lora_alpha / (config.use_rslora ? Math.sqrt(rank) : rank) });
  }
  return updates;
}
