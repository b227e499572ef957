import { readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { codeOf, InputError, messageOf } from '../system/errors';
import { stampOf } from './stamp';

const MAX_MEGABYTES = 200;

export interface AccessOptions {
  /** For an untrusted workspace: nothing outside these folders is read, and no program is run. */
  readonly confinedTo?: readonly string[] | undefined;
  /** Told the process id when a program starts, and null when it ends. */
  readonly onProgram?: (pid: number | null) => void;
}

/** The way to the disk for the reading of one figure. It keeps to the limits, and notes what the result depends on. */
export class Access {
  readonly options: AccessOptions;
  /** Each file that was read or looked for, as it was then. */
  readonly stamps = new Map<string, string>();

  constructor(options: AccessOptions = {}) {
    this.options = options;
  }

  /** When the file was last changed, or null when there is none that may be read. */
  modified(file: string): number | null {
    this.stamps.set(file, stampOf(file));
    try {
      const stats = statSync(file);
      return stats.isFile() && this.#allows(file) ? stats.mtimeMs : null;
    } catch {
      return null;
    }
  }

  read(file: string): Buffer {
    const name = path.basename(file);
    this.stamps.set(file, stampOf(file));
    try {
      const stats = statSync(file);
      if (!this.#allows(file))
        throw new InputError(`${name} lies outside the workspace. Trust the workspace to read it.`);
      if (!stats.isFile()) throw new InputError(`${name} is not a file. Give the path of a figure file.`);
      if (stats.size > MAX_MEGABYTES * 1e6) {
        throw new InputError(`${name} is over the limit of ${MAX_MEGABYTES} MB for a figure. Export a smaller file.`);
      }
      const bytes = readFileSync(file);
      if (bytes.toString('latin1', 0, 40).startsWith('version https://git-lfs')) {
        throw new InputError(`${name} is a Git LFS pointer, not the file itself. Run "git lfs pull" to fetch it.`);
      }
      return bytes;
    } catch (error) {
      if (error instanceof InputError) throw error;
      if (codeOf(error) === 'ENOENT') throw new InputError(`${name} does not exist. Check its name and folder.`);
      throw new InputError(`${name} cannot be opened (${codeOf(error) ?? messageOf(error)}). Check its permissions.`);
    }
  }

  #allows(file: string): boolean {
    const isWithin = (folder: string): boolean => {
      const way = path.relative(realpathSync.native(folder), realpathSync.native(file));
      return way.split(path.sep)[0] !== '..' && !path.isAbsolute(way);
    };
    return this.options.confinedTo?.some(isWithin) ?? true;
  }
}
