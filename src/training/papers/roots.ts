import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '../../system/errors';
import { shownPath } from '../../system/places';
import { isFullDisk } from '../disk';
import type { ProgressOptions } from '../progress';
import { ARCHIVE_ENDING, packingOf, unpackArchive } from './archives';

/** A file that may be the root of a paper. */
export interface Root {
  /** Its path within the folder searched, an archive counting as a folder. */
  readonly name: string;
  readonly file: string;
}

const SOURCE_ENDING = /\.(tex|ltx|rnw)$/i;
const ARXIV_NAME = /^(arXiv-)?(\d{4}\.\d{4,5}|[a-z-]*\d{7})(v\d+)?$/i;
/** Compressed by-products and data that lie in projects. */
const NOT_A_PAPER = /\.(synctex|eps|ps|svg|csv|tsv|txt|dat|log|json|jsonl|nii|fits|pkl|npy)\.gz$/i;
const SKIPPED = /^(\.|node_modules$|__MACOSX$|site-packages$)/;
const LARGEST_SOURCE = 20e6;
const OPENS_DOCUMENT = /^[^%\n\r]*?\\(documentclass|documentstyle|begin[ \t]*\{document\})/m;

async function opensDocument(file: string, size: number): Promise<boolean> {
  if (size > LARGEST_SOURCE) throw new Error('it is larger than 20 MB');
  // The commands are ASCII in every encoding, once the zero bytes of UTF-16 are gone.
  return OPENS_DOCUMENT.test((await readFile(file, 'latin1')).replaceAll('\0', ''));
}

async function isArchive(file: string): Promise<boolean> {
  if (ARXIV_NAME.test(path.basename(file))) return (await packingOf(file)) !== null;
  return ARCHIVE_ENDING.test(file) && !NOT_A_PAPER.test(file);
}

/** Searches a folder, and the archives in it. What cannot be read becomes a note. */
export async function findRoots(start: string, options: ProgressOptions): Promise<Root[]> {
  const roots: Root[] = [];
  const seen = new Set<string>();

  async function visit(place: string, name: string, inArchive: boolean): Promise<void> {
    const entry = await stat(place);
    if (entry.isDirectory()) return visitFolder(place, name, inArchive);
    if (!entry.isFile()) return;
    if (SOURCE_ENDING.test(place)) {
      if (await opensDocument(place, entry.size)) roots.push({ name, file: place });
    } else if (!inArchive && (await isArchive(place))) {
      options.onProgress?.(`Unpacking ${name}`);
      await visitFolder(await unpackArchive(place), name, true);
    }
  }

  async function visitFolder(folder: string, name: string, inArchive: boolean): Promise<void> {
    // A link can lead back up.
    const real = await realpath(folder);
    if (seen.has(real)) return;
    seen.add(real);
    for (const child of (await readdir(folder)).sort()) {
      options.signal?.throwIfAborted();
      if (SKIPPED.test(child)) continue;
      const childName = path.posix.join(name, child);
      await visit(path.join(folder, child), childName, inArchive).catch((error: unknown) => {
        if (options.signal?.aborted || isFullDisk(error)) throw error;
        options.onNote?.(`Left out ${shownPath(path.join(start, childName))}: ${messageOf(error)}.`);
      });
    }
  }

  await visit(start, (await stat(start)).isDirectory() ? '' : path.basename(start), false);
  return roots;
}
