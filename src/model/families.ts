import path from 'node:path';
import { z } from 'zod';
import { InputError } from '../system/errors';
import { Idefics3 } from './idefics3/model';
import { readJsonFile } from './json-file';
import { MetaSciCap } from './metascicap/model';
import type { Target } from './onnx/runtime';
import { Pix2Struct } from './pix2struct/model';
import type { ModelSource } from './source';
import type { LocalModel } from './types';

type Family = new (source: ModelSource, target: Target) => LocalModel;

/** By the `model_type` of config.json. */
const FAMILIES: ReadonlyMap<string, Family> = new Map<string, Family>([
  ['idefics3', Idefics3],
  ['smolvlm', Idefics3],
  ['pix2struct', Pix2Struct],
  ['metascicap', MetaSciCap],
]);

export function modelOf(source: ModelSource, target: Target): LocalModel {
  const file = path.join(source.checkpoint.folder, 'config.json');
  const type = readJsonFile(file, z.object({ model_type: z.string() })).model_type;
  const Model = FAMILIES.get(type);
  if (!Model) {
    throw new InputError(
      `${file} describes a ${type} model. Cutline runs ${[...FAMILIES.keys()].join(', ')} checkpoints; serve others with Ollama or llama.cpp and give their URL.`,
    );
  }
  return new Model(source, target);
}
