import { existsSync } from 'node:fs';
import { appendFile, mkdir, readFile, truncate } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { InputError } from '../../system/errors';
import { shownPath } from '../../system/places';
import { readJsonLines, writingTo } from '../disk';
import { verdictSchema } from './scores';

const DRAFTS_FORMAT = 1;
const LINE_START = `{"format":${DRAFTS_FORMAT},"model":`;

const resultSchema = z.object({
  format: z.literal(DRAFTS_FORMAT),
  model: z.string(),
  paper: z.string(),
  /** The figure's place in its paper, from 0. */
  figure: z.number().int(),
  label: z.string().nullable(),
  reference: z.string(),
  latex: z.string(),
  source: z.enum(['model', 'rule']).nullable(),
  draft: verdictSchema,
  firstMention: verdictSchema,
  likestCaption: verdictSchema,
});

/** One figure's first draft and baselines, beside the author's caption. */
export type FigureResult = Readonly<Omit<z.infer<typeof resultSchema>, 'format'>>;

/** A kill or a full disk can cut the last line short. */
async function dropCutLine(file: string): Promise<void> {
  const bytes = await readFile(file);
  const start = bytes.lastIndexOf('\n') + 1;
  const beginsResult = (at: number): boolean =>
    LINE_START.startsWith(bytes.toString('utf8', at, at + LINE_START.length));
  if (start < bytes.length && beginsResult(0) && beginsResult(start)) await truncate(file, start);
}

/** The results that an earlier run of the same model saved. */
export async function readResults(file: string, model: string): Promise<FigureResult[]> {
  if (!existsSync(file)) return [];
  await writingTo(file, () => dropCutLine(file));
  const results = await readJsonLines(file, resultSchema);
  const foreign = results.find((result) => result.model !== model);
  if (foreign) {
    throw new InputError(`${shownPath(file)} holds the drafts of ${foreign.model}, not ${model}. Name another file.`);
  }
  return results;
}

export async function saveResult(file: string, result: FigureResult): Promise<void> {
  await writingTo(file, async () => {
    await mkdir(path.dirname(file), { recursive: true });
    await appendFile(file, `${JSON.stringify({ format: DRAFTS_FORMAT, ...result })}\n`);
  });
}
