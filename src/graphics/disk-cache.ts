import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { homePath } from '../system/places';
import { replaceFile } from '../system/replace-file';

const FOLDER = 'figures';
const MAX_ENTRIES = 2000;
const DIGEST_BYTES = 32;

/** A result that takes seconds to make, kept under Cutline's own folder by the hash of all that it was made from. */
export class CacheEntry {
  readonly #file: string;

  constructor(ingredients: readonly (string | Uint8Array)[]) {
    this.#file = homePath(FOLDER, digestOf(Buffer.concat(ingredients.map(digestOf))).toString('hex'));
  }

  /** Null when there is none, or it is damaged. */
  async read(): Promise<Buffer | null> {
    const stored = await readFile(this.#file).catch(() => Buffer.alloc(0));
    const content = stored.subarray(DIGEST_BYTES);
    return digestOf(content).equals(stored.subarray(0, DIGEST_BYTES)) ? content : null;
  }

  async write(content: Buffer): Promise<void> {
    try {
      await mkdir(path.dirname(this.#file), { recursive: true });
      await replaceFile(this.#file, Buffer.concat([digestOf(content), content]), { flush: false });
      await prune(path.dirname(this.#file));
    } catch {
      // A full or read-only disk only costs the time to make it again.
    }
  }
}

function digestOf(content: string | Uint8Array): Buffer {
  return createHash('sha256').update(content).digest();
}

async function prune(folder: string): Promise<void> {
  const files = (await readdir(folder)).map((name) => path.join(folder, name));
  if (files.length <= MAX_ENTRIES) return;
  const dated = await Promise.all(files.map(async (file) => ({ file, time: (await stat(file)).mtimeMs })));
  const oldest = dated.sort((a, b) => b.time - a.time).slice(MAX_ENTRIES / 2);
  await Promise.all(oldest.map(({ file }) => rm(file, { force: true })));
}
