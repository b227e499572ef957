import { createHash } from 'node:crypto';
import { mkdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { PROMPT_VERSION, SHEET_EDGE } from '../../caption/prompt';
import type { FigureReader } from '../../chart/types';
import type { Pixels } from '../../graphics/types';
import type { GraphicFile } from '../../paper/types';
import { InputError, messageOf } from '../../system/errors';
import { encodePng } from '../../system/png';
import { replaceFile } from '../../system/replace-file';
import { stableChance } from '../chance';
import { isFullDisk, writingTo } from '../disk';
import { paperExamples } from '../examples';
import { findPapers, openPaper, type ListedPaper } from '../papers/find';
import type { ProgressOptions } from '../progress';
import { CAPTION_RECIPE, recipeNamedIn, writeDataset, type DatasetExample } from './format';

export const DEFAULT_SEED = 1;

export interface DatasetOptions extends ProgressOptions {
  /** Only the papers of this split. */
  readonly split?: string;
  readonly seed?: number;
}

/** The same reader, but for bitmaps: reading their words takes seconds each. */
export function withoutOcr(reader: FigureReader): FigureReader {
  return {
    read: (picture, options) => reader.read(picture, { ...options, ocr: false }),
    sheet: (files, edge, options) => reader.sheet(files, edge, options),
    thumbnail: (file, options) => reader.thumbnail(file, options),
  };
}

/** Null where the example goes without a picture. */
export async function writeSheet(
  graphics: readonly GraphicFile[],
  folder: string,
  reader: FigureReader,
  { signal, onNote }: ProgressOptions,
): Promise<string | null> {
  if (graphics.length === 0) return null;
  const sheet = await reader.sheet(graphics, SHEET_EDGE, { signal }).catch((error: unknown) => {
    signal?.throwIfAborted();
    onNote?.(`An example goes without its picture: ${messageOf(error)}`);
    return null;
  });
  return sheet && writePicture(sheet, folder);
}

/** Named by content, so a dataset made again spoils no other. */
export async function writePicture(picture: Pixels, folder: string): Promise<string> {
  const png = encodePng(picture);
  const file = path.join(folder, `${createHash('sha256').update(png).digest('hex').slice(0, 16)}.png`);
  await mkdir(folder, { recursive: true });
  await replaceFile(file, png, { flush: false });
  return file;
}

async function captionExamples(
  { name, root, split }: ListedPaper,
  images: string,
  reader: FigureReader,
  options: DatasetOptions,
): Promise<DatasetExample[]> {
  const paper = await openPaper(name, root, options);
  if (!paper) return [];
  // With one seed for all, the first figure of every paper would go without the same evidence.
  const seed = Math.floor(stableChance(options.seed ?? DEFAULT_SEED, name) * 2 ** 31);
  const made = await paperExamples(paper, reader, { seed, signal: options.signal });
  const examples: DatasetExample[] = [];
  for (const { figure, prompt, target, graphics } of made) {
    examples.push({
      recipe: CAPTION_RECIPE,
      promptVersion: PROMPT_VERSION,
      paper: name,
      root,
      split,
      documentClass: paper.documentClass,
      label: figure.label?.name ?? null,
      hasPicture: figure.drawings.length > 0 || figure.graphics.some(({ file }) => file !== null),
      prompt,
      target,
      image: await writeSheet(graphics, images, reader, options),
    });
  }
  return examples;
}

async function isReplaceable(file: string): Promise<boolean> {
  const present = await stat(file).catch(() => null);
  return !present || (present.isFile() && (present.size === 0 || (await recipeNamedIn(file)) !== undefined));
}

/** Writes the examples that `make` gives, whose pictures it puts in `images`, a folder beside `file`. */
export async function makeDataset(
  file: string,
  make: (images: string) => Promise<DatasetExample[]>,
): Promise<DatasetExample[]> {
  return writingTo(file, async () => {
    if (!(await isReplaceable(file))) throw new InputError(`${file} exists and is not a dataset. Name another file.`);
    const { dir, name } = path.parse(path.resolve(file));
    const examples = await make(path.join(dir, `${name}-images`));
    await mkdir(dir, { recursive: true });
    await writeDataset(file, examples);
    return examples;
  });
}

/** The examples of each paper under `source`. A paper that fails is left out, with a note. */
export async function examplesOfPapers(
  source: string,
  examplesOf: (paper: ListedPaper) => Promise<DatasetExample[]>,
  options: DatasetOptions,
): Promise<DatasetExample[]> {
  const papers = await findPapers(source, options);
  const examples: DatasetExample[] = [];
  for (const [index, paper] of papers.entries()) {
    options.onProgress?.(`Reading paper ${index + 1} of ${papers.length}: ${paper.name}`);
    try {
      examples.push(...(await examplesOf(paper)));
    } catch (error) {
      if (options.signal?.aborted || isFullDisk(error)) throw error;
      options.onNote?.(`Left out ${paper.name}: ${messageOf(error)}`);
    }
  }
  if (examples.length === 0) {
    throw new InputError(`No figure in ${source} has a caption to learn from. Name a folder of finished papers.`);
  }
  return examples;
}

/** The caption recipe's dataset: one example for each captioned figure under `source`. */
export function buildDataset(
  source: string,
  file: string,
  reader: FigureReader,
  options: DatasetOptions = {},
): Promise<DatasetExample[]> {
  return makeDataset(file, (images) =>
    examplesOfPapers(source, (paper) => captionExamples(paper, images, reader, options), options),
  );
}
