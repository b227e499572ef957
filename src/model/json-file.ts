import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { codeOf, InputError, messageOf } from '../system/errors';

export function readJsonFile<Value>(file: string, schema: z.ZodType<Value>): Value {
  let json: unknown;
  try {
    json = JSON.parse(readFileSync(file, 'utf8').replace(/^\uFEFF/, ''));
  } catch (error) {
    const fault = codeOf(error) === 'ENOENT' ? 'is missing' : `cannot be read (${messageOf(error)})`;
    throw new InputError(`${file} ${fault}. Copy or download the model again.`);
  }
  const parsed = schema.safeParse(json);
  if (!parsed.success) throw new InputError(`Cutline cannot use ${file}: ${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
