import { createHash } from 'node:crypto';
import { mkdir, stat } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { PROMPT_VERSION, SHEET_EDGE } from '../../caption/prompt';
import type { FigureReader } from '../../chart/types';
import type { GraphicFile } from '../../paper/types';
import { InputError, messageOf } from '../../system/errors';
import { encodePng } from '../../system/png';
import { stableChance } from '../chance';
import { isFullDisk, writingTo } from '../disk';
import { paperExamples } from '../examples';
import { findPapers, openPaper, type ListedPaper } from '../papers/find';
import type { ProgressOptions } from '../progress';
import { CAPTION_RECIPE, looksLikeDataset, writeDataset, type DatasetExample } from './format';

export const DEFAULT_SEED = 1;

interface DatasetOptions extends ProgressOptions {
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

/** Null where the example goes without a picture. Named by content, so a dataset made again spoils no other. */
async function writeSheet(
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
  if (!sheet) return null;
  const png = encodePng(sheet);
  const file = path.join(folder, `${createHash('sha256').update(png).digest('hex').slice(0, 16)}.png`);
  await mkdir(folder, { recursive: true });
  await writeFileAtomic(file, png, { fsync: false });
  return file;
}

async function examplesOf(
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
  return !present || (present.isFile() && (present.size === 0 || looksLikeDataset(file)));
}

/** Writes one example for each captioned figure under `source`, and the pictures in a folder beside `file`. */
export async function buildDataset(
  source: string,
  file: string,
  reader: FigureReader,
  options: DatasetOptions = {},
): Promise<DatasetExample[]> {
  return writingTo(file, async () => {
    if (!(await isReplaceable(file))) throw new InputError(`${file} exists and is not a dataset. Name another file.`);
    const papers = await findPapers(source, options);
    const { dir, name } = path.parse(path.resolve(file));
    await mkdir(dir, { recursive: true });
    const examples: DatasetExample[] = [];
    for (const [index, paper] of papers.entries()) {
      options.onProgress?.(`Reading paper ${index + 1} of ${papers.length}: ${paper.name}`);
      try {
        examples.push(...(await examplesOf(paper, path.join(dir, `${name}-images`), reader, options)));
      } catch (error) {
        if (options.signal?.aborted || isFullDisk(error)) throw error;
        options.onNote?.(`Left out ${paper.name}: ${messageOf(error)}`);
      }
    }
    if (examples.length === 0) {
      throw new InputError(`No figure in ${source} has a caption to learn from. Name a folder of finished papers.`);
    }
    await writeDataset(file, examples);
    return examples;
  });
}
