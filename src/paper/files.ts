import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { codeOf, InputError, messageOf } from '../system/errors';
import { Consulted, stampOf } from './consulted';
import { decode } from './encoding';
import { Source } from './excerpt';
import { MAX_SOURCE_BYTES } from './limits';

const MAX_CACHED_CHARACTERS = 32 * 1024 * 1024;

interface CachedSource {
  readonly source: Source;
  /** Changes when the file does. */
  readonly stamp: string;
  /** Set when its decoding rested on what its root declares. */
  readonly inherited?: { readonly encoding: string | undefined };
}

export type SourceCache = LRUCache<string, CachedSource>;

export function createSourceCache(): SourceCache {
  return new LRUCache({ maxSize: MAX_CACHED_CHARACTERS, sizeCalculation: ({ source }) => source.text.length + 1000 });
}

/** The disk and the unsaved text over it, as one reading sees them. */
export class Files {
  readonly consulted = new Consulted();
  readonly #cache: SourceCache;
  readonly #unsaved: ReadonlyMap<string, string>;
  readonly #allowed: readonly string[] | undefined;
  readonly #listings = new Map<string, Map<string, Dirent>>();
  readonly #spellings = new Map<string, Map<string, string>>();

  constructor(cache: SourceCache, unsaved: ReadonlyMap<string, string>, confineTo?: readonly string[]) {
    this.#cache = cache;
    this.#unsaved = new Map(Array.from(unsaved, ([file, text]) => [identity(path.resolve(file)), text]));
    this.#allowed = confineTo?.map(realPath);
  }

  /** Throws an `InputError` that names the cause when the file cannot be read. */
  source(file: string, inheritedEncoding?: () => string | undefined): Source {
    const cached = this.#cache.get(file);
    const unsaved = this.#unsaved.get(identity(file))?.replace(/^\ufeff/, '');
    if (unsaved !== undefined) {
      if (unsaved.length > MAX_SOURCE_BYTES) throw tooLarge(file);
      return cached?.source.text === unsaved
        ? cached.source
        : this.#keep({ source: new Source(file, unsaved), stamp: 'unsaved' });
    }
    if (!this.allows(file))
      throw new InputError(`${path.basename(file)} lies outside the workspace. Trust the workspace to have it read.`);
    try {
      // The second call throws the cause.
      const stats = this.consulted.note(file) ?? statSync(file);
      if (!stats.isFile()) throw new InputError(`${path.basename(file)} is not a file. Name a .tex file.`);
      if (stats.size > MAX_SOURCE_BYTES) throw tooLarge(file);
      const stamp = stampOf(stats);
      // A file in a legacy encoding is read again once its root's declaration is known.
      if (cached?.stamp === stamp && (!cached.inherited || cached.inherited.encoding === inheritedEncoding?.()))
        return cached.source;
      let inherited: { encoding: string | undefined } | undefined;
      const { text } = decode(readFileSync(file), () => (inherited = { encoding: inheritedEncoding?.() }).encoding);
      refuseIfNotLatex(file, text);
      return this.#keep({ source: new Source(file, text), stamp, inherited });
    } catch (error) {
      if (error instanceof InputError) throw error;
      const cause =
        codeOf(error) === 'ENOENT' ? 'does not exist. Check its path.' : `cannot be read: ${messageOf(error)}`;
      throw new InputError(`${path.basename(file)} ${cause}`);
    }
  }

  /** The source, or null where it cannot be read. */
  peek(file: string): Source | null {
    try {
      return this.source(file);
    } catch {
      return null;
    }
  }

  allows(file: string): boolean {
    return this.#allowed?.some((folder) => isInside(folder, realPath(file))) ?? true;
  }

  /**
   * The first of these paths that is a file. Failing that, the first that is one but for letter case or Unicode
   * normalisation: papers written on Windows and macOS compile with such names.
   */
  find(candidates: readonly string[]): string | null {
    const exact = candidates.find((file) => this.#unsaved.has(identity(file)) || this.#isFile(file));
    if (exact) return exact;
    const folders = new Map(
      [...new Set(candidates.map((file) => path.dirname(file)))].map((folder) => [folder, this.#respell(folder)]),
    );
    for (const candidate of candidates) {
      const file = this.#spelledIn(folders.get(path.dirname(candidate)) ?? null, path.basename(candidate));
      if (file && this.#isFile(file)) return file;
    }
    return null;
  }

  list(folder: string): Map<string, Dirent> {
    let listing = this.#listings.get(folder);
    if (!listing) {
      this.consulted.note(folder);
      listing = new Map(entriesOf(folder).map((entry) => [entry.name, entry]));
      this.#listings.set(folder, listing);
    }
    return listing;
  }

  #isFile(file: string): boolean {
    const entry = this.list(path.dirname(file)).get(path.basename(file));
    return (entry?.isSymbolicLink() ? this.consulted.note(file) : entry)?.isFile() === true;
  }

  #respell(folder: string): string | null {
    const parent = path.dirname(folder);
    if (parent === folder || this.list(folder).size > 0) return folder;
    return this.#spelledIn(this.#respell(parent), path.basename(folder));
  }

  #spelledIn(folder: string | null, written: string): string | null {
    if (folder === null) return null;
    let spellings = this.#spellings.get(folder);
    if (!spellings) {
      spellings = new Map(Array.from(this.list(folder).keys(), (name) => [folded(name), name]));
      this.#spellings.set(folder, spellings);
    }
    const name = spellings.get(folded(written));
    return name === undefined ? null : path.join(folder, name);
  }

  #keep(entry: CachedSource): Source {
    this.#cache.set(entry.source.file, entry);
    return entry.source;
  }
}

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

/** Whether two paths name one file, through links or in another letter case. */
export function isSameFile(a: string, b: string): boolean {
  return a === b || identity(realPath(a)) === identity(realPath(b));
}

/** VS Code writes a drive letter in lower case, and Node in upper. */
function identity(file: string): string {
  return process.platform === 'win32' ? file.toLowerCase() : file;
}

function folded(name: string): string {
  return name.normalize().toLowerCase();
}

function realPath(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return path.resolve(file);
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function tooLarge(file: string): InputError {
  const limit = `${MAX_SOURCE_BYTES / 1024 / 1024} MB`;
  return new InputError(`${path.basename(file)} is over ${limit}, the limit for a source file. Split it with \\input.`);
}

function refuseIfNotLatex(file: string, text: string): void {
  const name = path.basename(file);
  if (text.startsWith('version https://git-lfs.')) {
    throw new InputError(`${name} is a Git LFS pointer. Run "git lfs pull" to get the file.`);
  }
  if (text.startsWith('%PDF-') || /(?:\0[^\0]*){3}/.test(text.slice(0, 1000))) {
    throw new InputError(`${name} is not a text file. Name the paper's .tex file.`);
  }
}
