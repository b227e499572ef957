import path from 'node:path';
import type { Files } from './files';
import type { SearchPath } from './flow';

/** Where TeX looks for files, as that changes along a paper. */
export class SearchPaths {
  readonly all: [SearchPath, ...SearchPath[]];
  readonly #files: Files;
  readonly #folder: string;

  constructor(root: string, files: Files, searchFolders: readonly string[] = []) {
    this.#files = files;
    this.#folder = path.dirname(root);
    const bases = [this.#folder, ...searchFolders.map((extra) => path.resolve(this.#folder, extra))];
    this.all = [{ start: 0, bases, graphicsPath: [], svgPath: [], extensions: null }];
  }

  get bases(): readonly string[] {
    return this.#current.bases;
  }

  change(start: number, change: Partial<SearchPath>): void {
    this.all.push({ ...this.#current, ...change, start });
  }

  /** More folders to look in, last. */
  add(start: number, folders: readonly string[]): void {
    const added = folders.map((folder) => path.resolve(this.#folder, folder));
    this.change(start, { bases: [...new Set([...this.bases, ...added])] });
  }

  findFile(name: string): string | null {
    return this.#files.find(this.bases.map((base) => path.resolve(base, name)));
  }

  findSource(name: string, bases = this.bases): string | null {
    return this.#files.find(bases.map((base) => path.resolve(base, name)).flatMap((file) => [`${file}.tex`, file]));
  }

  /** `\input{thesis/intro}` in thesis/main.tex shows that TeX runs a folder above, where graphics then count from too. */
  findFromAbove(name: string, start: number): string | null {
    if (!path.normalize(name).startsWith(path.basename(this.#folder) + path.sep)) return null;
    const above = path.dirname(this.#folder);
    const file = this.findSource(name, [above]);
    if (file !== null) this.add(start, [above]);
    return file;
  }

  get #current(): SearchPath {
    return this.all.at(-1) ?? this.all[0];
  }
}
