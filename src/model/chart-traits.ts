import { existsSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { InputError } from '../system/errors';
import { isOnHub } from './checkpoint';
import { downloadFolder } from './download/store';
import { readJsonFile } from './json-file';
import { readPreprocessing } from './pix2struct/config';
import { isServerUrl } from './server-address';
import { modelParts } from './source';
import { readTrainedModel } from './trained-model';

export const MATCHA_RECIPE = 'matcha';

/** Raise it with any change to what a trained model is shown, and keep the old form for the old models. */
export const CHART_PROMPT_VERSION = 1;

export const SKILLS = ['table', 'answer', 'summary', 'plan'] as const;
export type Skill = (typeof SKILLS)[number];

/** Pix2Struct reads a request as a `header`, or takes the bare `picture`. A chat model has an `adapter` or is `general`. */
export type PromptStyle = 'header' | 'picture' | 'adapter' | 'general';

export interface ChartTraits {
  readonly style: PromptStyle;
  readonly skills: readonly Skill[];
}

/** A published checkpoint tells what it was tuned for only by its name. */
const TUNED_FOR: readonly (readonly [RegExp, Skill])[] = [
  [/deplot/i, 'table'],
  [/chart2text/i, 'summary'],
  [/chartqa|plotqa/i, 'answer'],
];

function publishedSkills(names: string, readsHeader: boolean): Skill[] {
  const tuned = TUNED_FOR.find(([pattern]) => pattern.test(names));
  return tuned ? [tuned[1]] : readsHeader ? ['table', 'answer'] : ['table'];
}

/** Undefined for a checkpoint of another family. Before its download, a hub's is judged by its name. */
export function pix2StructTraits(checkpoint: string): ChartTraits | undefined {
  const folder = isOnHub(checkpoint) ? downloadFolder(checkpoint) : checkpoint;
  const file = path.join(folder, 'config.json');
  if (!existsSync(file)) {
    const isLikely = isOnHub(checkpoint) && /matcha|deplot|pix2struct/i.test(checkpoint);
    return isLikely ? { style: 'header', skills: publishedSkills(checkpoint, true) } : undefined;
  }
  const config = readJsonFile(
    file,
    z.object({ model_type: z.unknown().optional(), _name_or_path: z.unknown().optional() }),
  );
  if (config.model_type !== 'pix2struct') return undefined;
  const { readsHeader } = readPreprocessing(folder);
  const names = [path.resolve(checkpoint), String(config._name_or_path)].map((name) => path.basename(name));
  const named = names.find((name) => TUNED_FOR.some(([pattern]) => pattern.test(name))) ?? '';
  return { style: readsHeader ? 'header' : 'picture', skills: publishedSkills(named, readsHeader) };
}

/** Undefined for a model that was not made for charts. Opens no connection and loads no weights. */
export async function chartTraits(name: string | undefined): Promise<ChartTraits | undefined> {
  if (name === undefined || isServerUrl(name)) return undefined;
  const { base, adapter } = await modelParts(name);
  const published = pix2StructTraits(base);
  const trained = adapter === null ? null : await readTrainedModel(adapter);
  if (trained?.recipe !== MATCHA_RECIPE) return published;
  if (trained.promptVersion > CHART_PROMPT_VERSION) {
    throw new InputError(`${name} was trained on prompt version ${trained.promptVersion}. Update Cutline to use it.`);
  }
  const listed = z.array(z.string()).safeParse(trained.skills).data ?? [];
  return { style: published ? 'header' : 'adapter', skills: SKILLS.filter((skill) => listed.includes(skill)) };
}
