import { existsSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { InputError } from '../system/errors';
import { type LowRankUpdate, readAdapter } from './adapter';
import { readJsonFile } from './json-file';
import { openSafetensors, type StoredTensor } from './safetensors';

const SINGLE_FILE = 'model.safetensors';
const SHARD_INDEX = `${SINGLE_FILE}.index.json`;

/** The weights of a linear layer. */
export interface Projection {
  readonly inputSize: number;
  readonly outputSize: number;
  readonly weight: StoredTensor;
  readonly bias: StoredTensor | undefined;
  readonly update: LowRankUpdate | undefined;
}

export function weightFiles(checkpoint: string): string[] {
  const index = path.join(checkpoint, SHARD_INDEX);
  if (!existsSync(index)) return [path.join(checkpoint, SINGLE_FILE)];
  const shards = readJsonFile(index, z.object({ weight_map: z.record(z.string(), z.string()) })).weight_map;
  return [...new Set(Object.values(shards))].map((shard) => path.join(checkpoint, path.basename(shard)));
}

/** A checkpoint's tensors, with an adapter's updates beside them. */
export class Weights {
  readonly #checkpoint: string;
  readonly #tensors: ReadonlyMap<string, StoredTensor>;
  readonly #updates: ReadonlyMap<string, LowRankUpdate>;

  constructor(checkpoint: string, adapter: string | null) {
    this.#checkpoint = checkpoint;
    this.#tensors = new Map(weightFiles(checkpoint).flatMap((file) => [...openSafetensors(file)]));
    this.#updates = adapter === null ? new Map() : readAdapter(adapter);
    for (const [layer, { up, down }] of this.#updates) {
      const isLinear = /proj$|\.fc\d$|^lm_head$|\.(query|key|value|output|wi_[01]|wo)$/.test(layer);
      if (!isLinear || this.#tensors.get(`${layer}.weight`)?.shape.join() !== `${up.shape[0]},${down.shape[1]}`) {
        throw new InputError(`The adapter in ${adapter} does not fit ${checkpoint} at ${layer}. Check its base model.`);
      }
    }
  }

  has(name: string): boolean {
    return this.#tensors.has(name);
  }

  adapts(prefix: string): boolean {
    return [...this.#updates.keys()].some((layer) => layer.startsWith(prefix));
  }

  tensor(name: string): StoredTensor {
    const tensor = this.#tensors.get(name);
    if (!tensor) throw new InputError(`The weights in ${this.#checkpoint} lack ${name}. Copy or download them again.`);
    return tensor;
  }

  projection(layer: string): Projection {
    const weight = this.tensor(`${layer}.weight`);
    const [outputSize = 0, inputSize = 0] = weight.shape;
    return {
      inputSize,
      outputSize,
      weight,
      bias: this.#tensors.get(`${layer}.bias`),
      update: this.#updates.get(layer),
    };
  }
}
