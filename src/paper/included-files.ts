import path from 'node:path';
import { InputError } from '../system/errors';
import { paperEncoding } from './encoding';
import type { Source } from './excerpt';
import type { Files } from './files';
import { MAX_FILES, MAX_INCLUDE_DEPTH } from './limits';
import type { Range } from './range';

/** The files of a paper that have been read, and those that are still open. */
export class IncludedFiles {
  readonly texts = new Map<string, string>();
  readonly #files: Files;
  readonly #open: { file: string; ended: boolean }[] = [];

  constructor(files: Files) {
    this.#files = files;
  }

  /** The innermost open file. `\endinput` marks it as ended. */
  get current(): { readonly file: string; ended: boolean } | undefined {
    return this.#open.at(-1);
  }

  /** Throws an `InputError` when a limit or a fault forbids reading the file. */
  admit(file: string): Source {
    const name = path.basename(file);
    if (this.#open.some((open) => open.file === file))
      throw new InputError(`${name} includes itself, so it is read once.`);
    if (this.#open.length > MAX_INCLUDE_DEPTH)
      throw new InputError(`Includes nest more than ${MAX_INCLUDE_DEPTH} deep, so ${name} is not read.`);
    if (!this.texts.has(file) && this.texts.size >= MAX_FILES)
      throw new InputError(`The paper has more than ${MAX_FILES} files, so the rest are not read.`);
    return this.#files.source(file, () => paperEncoding(this.texts));
  }

  whileOpen({ file, text }: Source, read: () => void): void {
    this.texts.set(file, text);
    this.#open.push({ file, ended: false });
    read();
    this.#open.pop();
  }
}

/** The body of an included file that is a document of its own, as with `subfiles` and `standalone`. */
export function ownDocument(text: string): Range | undefined {
  const begin = text.includes('\\documentclass') ? /\\begin\s*\{document\}/.exec(text) : null;
  if (!begin) return undefined;
  const start = begin.index + begin[0].length;
  const end = text.indexOf('\\end{document}', start);
  return { start, end: end < 0 ? text.length : end };
}
