import { existsSync } from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { readPaper } from '../../paper/read';
import type { Paper } from '../../paper/types';
import { InputError, messageOf } from '../../system/errors';
import { shownPath } from '../../system/places';
import { isFullDisk, readJsonLines } from '../disk';
import type { ProgressOptions } from '../progress';
import { findRoots, type Root } from './roots';
import { splitProjects, splitSchema, TRAIN } from './splits';

/** A paper of a collection. */
export interface ListedPaper {
  readonly name: string;
  readonly root: string;
  readonly split: string;
}

const LIST_NAME = 'papers.jsonl';
const PAPERS_FOLDER = 'papers';
const listSchema = z.object({ slug: z.string().optional(), root: z.string(), split: splitSchema.default(TRAIN) });

/** A paper with more than this share of its captions in a larger one is a part or an older version of it. */
const REPEATED_SHARE = 0.5;

function listOf(folder: string): string | undefined {
  const homes = path.basename(folder) === PAPERS_FOLDER ? [folder, path.dirname(folder)] : [folder];
  return homes.map((home) => path.join(home, LIST_NAME)).find((list) => existsSync(list));
}

async function listedPapers(list: string): Promise<ListedPaper[]> {
  const folder = path.dirname(list);
  return (await readJsonLines(list, listSchema)).map(({ slug, root, split }) => {
    const nested = path.resolve(folder, PAPERS_FOLDER, slug ?? '', root);
    return { name: slug ?? root, root: existsSync(nested) ? nested : path.resolve(folder, slug ?? '', root), split };
  });
}

/** Null, with a note, for a paper that cannot be read. */
export async function openPaper(name: string, root: string, options: ProgressOptions): Promise<Paper | null> {
  // Reading is synchronous, and the editor shares this thread.
  await setImmediate();
  options.signal?.throwIfAborted();
  try {
    if (!existsSync(root)) throw new Error(`${shownPath(root)} does not exist.`);
    const paper = readPaper(root);
    const problem = paper.problems[0];
    if (problem && paper.figures.length === 0) throw new Error(problem.message);
    return paper;
  } catch (error) {
    options.onNote?.(`Left out ${name}: ${messageOf(error)}`);
    return null;
  }
}

type CaptionedRoot = Root & { readonly captions: readonly string[] };

/** Without repeats, which would let a held-out caption be trained on. */
function withoutRepeats(roots: readonly CaptionedRoot[], options: ProgressOptions): CaptionedRoot[] {
  const owners = new Map<string, string>();
  const kept = new Set<CaptionedRoot>();
  for (const root of roots.toSorted((a, b) => b.captions.length - a.captions.length)) {
    const repeats = root.captions.flatMap((caption) => owners.get(caption) ?? []);
    if (repeats.length > REPEATED_SHARE * root.captions.length) {
      options.onNote?.(`Left out ${root.name}: it repeats the captions of ${repeats[0]}.`);
      continue;
    }
    kept.add(root);
    for (const caption of root.captions) owners.set(caption, root.name);
  }
  return roots.filter((root) => kept.has(root));
}

async function discoveredPapers(folder: string, options: ProgressOptions): Promise<ListedPaper[]> {
  const captioned: CaptionedRoot[] = [];
  for (const root of await findRoots(folder, options)) {
    options.onProgress?.(`Looking at ${root.name}`);
    const paper = await openPaper(root.name, root.file, options);
    const captions = paper?.figures.flatMap((figure) => figure.caption?.text || []) ?? [];
    if (captions.length > 0) captioned.push({ ...root, captions });
  }
  const roots = withoutRepeats(captioned, options);
  // A paper and its supplement share a folder, and so a split. Loose papers at the top stand alone.
  const projectOf = ({ name }: Root): string => (name.includes('/') ? path.posix.dirname(name) : name);
  const counts = new Map<string, number>();
  for (const root of roots) counts.set(projectOf(root), (counts.get(projectOf(root)) ?? 0) + root.captions.length);
  const splits = splitProjects(counts);
  return roots.map((root) => ({ name: root.name, root: root.file, split: splits.get(projectOf(root)) ?? TRAIN }));
}

/** The papers of a folder of projects or archives, or of one project, root file or archive. */
export async function findPapers(
  source: string,
  options: ProgressOptions & { readonly split?: string } = {},
): Promise<ListedPaper[]> {
  const folder = path.resolve(source);
  if (!existsSync(folder)) throw new InputError(`${source} does not exist. Name a folder of LaTeX projects.`);
  const list = listOf(folder);
  const papers = await (list ? listedPapers(list) : discoveredPapers(folder, options)).catch((error: unknown) => {
    if (error instanceof InputError || options.signal?.aborted || isFullDisk(error)) throw error;
    throw new InputError(`${source} cannot be read: ${messageOf(error)}.`);
  });
  if (papers.length === 0) {
    throw new InputError(
      `${source} holds no paper with figure captions. Name a folder of LaTeX projects or arXiv source archives.`,
    );
  }
  const chosen = papers.filter(({ split }) => split === (options.split?.toLowerCase() ?? split));
  if (chosen.length === 0) {
    const splits = [...new Set(papers.map(({ split }) => split))].sort().join(', ');
    throw new InputError(`${source} has no paper in the split "${options.split}". Its splits: ${splits}.`);
  }
  return chosen;
}
