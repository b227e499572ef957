import path from 'node:path';
import { distance } from 'fastest-levenshtein';
import type { Files } from './files';
import type { SearchPath } from './flow';

const IMAGE = /\.(?:pdf|png|jpe?g|eps|svg)$/i;
const MAX_SLIPS = 2;
const MAX_FOLDERS = 200;

/** A name to write in place of one that no file has: the same in another format, with a slip mended, or in another folder. */
export function similarName(name: string, search: SearchPath, files: Files): string | null {
  const stem = path.basename(name).replace(IMAGE, '');
  const written = (folder: string, image: string): string =>
    path.posix.join(folder, IMAGE.test(name) ? image : image.replace(IMAGE, ''));
  const imagesIn = (folder: string): string[] =>
    files.allows(folder) ? [...files.list(folder).keys()].filter((file) => IMAGE.test(file)) : [];
  const beside = search.bases
    .flatMap((base) => ['', ...search.graphicsPath].map((prefix) => path.resolve(base, prefix + path.dirname(name))))
    .flatMap(imagesIn)
    .map((image) => ({ image, slips: slipsBetween(stem, image.replace(IMAGE, '')) }))
    .sort((a, b) => a.slips - b.slips)[0];
  if (beside && beside.slips <= Math.min(MAX_SLIPS, stem.length / 4))
    return written(path.posix.dirname(name), beside.image);
  const folders = [''];
  for (const folder of folders) {
    const absolute = path.join(search.bases[0] ?? '', folder);
    const moved = imagesIn(absolute).find((image) => image.replace(IMAGE, '') === stem);
    if (moved) return written(folder, moved);
    for (const entry of files.list(absolute).values()) {
      if (entry.isDirectory() && !entry.name.startsWith('.') && folders.length < MAX_FOLDERS)
        folders.push(path.posix.join(folder, entry.name));
    }
  }
  return null;
}

/** `run1` is no misspelling of `run2`. */
function slipsBetween(a: string, b: string): number {
  return a.replace(/\D/g, '') === b.replace(/\D/g, '') ? distance(a, b) : Infinity;
}
