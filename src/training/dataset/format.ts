import path from 'node:path';
import { z } from 'zod';
import { MATCHA_RECIPE } from '../../model/chart-traits';
import { shownPath } from '../../system/places';
import { replaceFile } from '../../system/replace-file';
import { readHead, readJsonLines } from '../disk';
import { splitSchema } from '../papers/splits';

const DATASET_FORMAT = 1;
export const CAPTION_RECIPE = 'caption';
export const RECIPE_NAMES = [CAPTION_RECIPE, 'metascicap', MATCHA_RECIPE] as const;
export type RecipeName = (typeof RECIPE_NAMES)[number];

// Every line stands alone, so that datasets can be filtered and joined with line tools.
const exampleSchema = z.object({
  format: z.literal(DATASET_FORMAT, {
    error: ({ input }) =>
      typeof input === 'number' ? `${input} needs a newer Cutline` : '`cutline dataset` writes a number here',
  }),
  recipe: z.enum(RECIPE_NAMES),
  promptVersion: z.number().int(),
  paper: z.string(),
  root: z.string(),
  split: splitSchema,
  documentClass: z.string().nullable(),
  label: z.string().nullable(),
  /** Whether the figure's own picture could be looked at. */
  hasPicture: z.boolean(),
  prompt: z.string(),
  target: z.string().min(1),
  image: z.string().nullable(),
  /** For MetaSciCap: whether the target has placeholders for numbers, equations and brackets. */
  normalized: z.boolean().optional(),
});

/** `root` and `image` are absolute in memory, and relative to the file on disk. */
export type DatasetExample = Readonly<Omit<z.infer<typeof exampleSchema>, 'format'>>;

function withPaths(example: DatasetExample, convert: (place: string) => string): DatasetExample {
  return { ...example, root: convert(example.root), image: example.image === null ? null : convert(example.image) };
}

/** The recipe that a dataset's first bytes name, in any encoding. Undefined for any other file. */
export async function recipeNamedIn(file: string): Promise<string | undefined> {
  return /\{\s*"format":\s*\d+,\s*"recipe":\s*"([^"]*)"/.exec((await readHead(file)).replaceAll('\0', ''))?.[1];
}

export async function readDataset(file: string): Promise<DatasetExample[]> {
  const examples = await readJsonLines(file, exampleSchema);
  return examples.map((example) => withPaths(example, (place) => path.resolve(path.dirname(file), place)));
}

export async function writeDataset(file: string, examples: readonly DatasetExample[]): Promise<void> {
  const lines = examples.map((example) => {
    const portable = withPaths(example, (place) => shownPath(place, path.dirname(file)));
    return `${JSON.stringify({ format: DATASET_FORMAT, ...portable })}\n`;
  });
  await replaceFile(file, lines.join(''));
}
