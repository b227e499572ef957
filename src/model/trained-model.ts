import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { codeOf, InputError, messageOf } from '../system/errors';

export const TRAINED_MODEL_FORMAT = 1;
export const MANIFEST_NAME = 'cutline.json';

const manifestSchema = z.looseObject({
  format: z.literal(TRAINED_MODEL_FORMAT),
  recipe: z.string(),
  /** Hub names or folders, by role. An adapter has `model`; a whole model names the parts that it began as. */
  base: z.record(z.string(), z.string()),
  promptVersion: z.number().int(),
});

/** Lies beside a PEFT adapter's files, or beside the `config.json` and weights of a whole model. */
export type TrainedModel = z.infer<typeof manifestSchema>;

/** Null when the folder is not a trained model. */
export async function readTrainedModel(folder: string): Promise<TrainedModel | null> {
  const file = path.join(folder, MANIFEST_NAME);
  let manifest: unknown;
  try {
    manifest = JSON.parse((await readFile(file, 'utf8')).replace(/^\uFEFF/, ''));
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return null;
    throw new InputError(`${file} cannot be read: ${messageOf(error)}`);
  }
  const format = z.object({ format: z.number() }).safeParse(manifest).data?.format ?? 0;
  if (format > TRAINED_MODEL_FORMAT) {
    throw new InputError(`${file} has format ${format}, from a newer Cutline. Update Cutline to use this model.`);
  }
  const parsed = manifestSchema.safeParse(manifest);
  if (!parsed.success) throw new InputError(`${file} is not a Cutline model: ${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
