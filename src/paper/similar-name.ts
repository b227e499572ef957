import path from 'node:path';
import { distance } from 'fastest-levenshtein';
import type { Files } from './files';
import type { SearchPath } from './flow';
import { lazy } from './lazy';

const IMAGE = /\.(?:pdf|png|jpe?g|eps|svg)$/i;
const MAX_SLIPS = 2;
const MAX_FOLDERS = 200;

/** Finds the file that an author may have meant by a name that no file has. */
export class SimilarNames {
  readonly #files: Files;
  readonly #images = new Map<string, Map<string, string[]>>();
  readonly #everywhere: () => Map<string, string>;

  constructor(files: Files, rootFolder: string) {
    this.#files = files;
    this.#everywhere = lazy(() => this.#imagesUnder(rootFolder));
  }

  /** The name to write instead: the same in another format, with a slip mended, or in another folder. */
  to(name: string, search: SearchPath): string | null {
    const stem = stemOf(name);
    const [nearest] = search.bases
      .flatMap((base) => ['', ...search.graphicsPath].map((prefix) => path.resolve(base, prefix + path.dirname(name))))
      .flatMap((folder) => this.#imagesIn(folder).get(digitsOf(stem)) ?? [])
      .map((image) => ({ image, slips: distance(stem, stemOf(image)) }))
      .filter(({ slips }) => slips <= Math.min(MAX_SLIPS, stem.length / 4))
      .sort((a, b) => a.slips - b.slips);
    const found = nearest ? path.posix.join(path.posix.dirname(name), nearest.image) : this.#everywhere().get(stem);
    return (IMAGE.test(name) ? found : found?.replace(IMAGE, '')) ?? null;
  }

  /** By the digits in their names, since `run1` is no misspelling of `run2`. */
  #imagesIn(folder: string): Map<string, string[]> {
    let images = this.#images.get(folder);
    if (!images) {
      images = new Map();
      for (const name of this.#files.allows(folder) ? this.#files.list(folder).keys() : []) {
        if (IMAGE.test(name)) images.set(digitsOf(name), [...(images.get(digitsOf(name)) ?? []), name]);
      }
      this.#images.set(folder, images);
    }
    return images;
  }

  /** Relative paths by stem, the shallowest first. */
  #imagesUnder(top: string): Map<string, string> {
    const images = new Map<string, string>();
    const folders = this.#files.allows(top) ? [''] : [];
    for (const folder of folders) {
      for (const [name, entry] of this.#files.list(path.join(top, folder))) {
        const relative = path.posix.join(folder, name);
        if (IMAGE.test(name) && !images.has(stemOf(name))) images.set(stemOf(name), relative);
        else if (entry.isDirectory() && !name.startsWith('.') && folders.length < MAX_FOLDERS) folders.push(relative);
      }
    }
    return images;
  }
}

function stemOf(name: string): string {
  return path.basename(name).replace(IMAGE, '');
}

function digitsOf(name: string): string {
  return name.replace(/\D/g, '');
}
