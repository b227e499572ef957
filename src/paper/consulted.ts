import { type Stats, statSync } from 'node:fs';

/** Some file systems keep times to 2 s, so a second change that soon may leave no trace. */
const SETTLING_MS = 2000;

/** The files and folders that a reading rests on, as they were. */
export class Consulted {
  readonly #stamps = new Map<string, string>();
  #settled = true;

  /** To be called before the file or folder is read. */
  note(file: string): Stats | null {
    const stats = statOf(file);
    if (stats && Date.now() - stats.mtimeMs < SETTLING_MS) this.#settled = false;
    if (!this.#stamps.has(file)) this.#stamps.set(file, stampOf(stats));
    return stats;
  }

  get areUnchanged(): boolean {
    return this.#settled && [...this.#stamps].every(([file, stamp]) => stampOf(statOf(file)) === stamp);
  }
}

/** Changes when the file does. */
export function stampOf(stats: Stats | null): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : 'missing';
}

function statOf(file: string): Stats | null {
  try {
    return statSync(file, { throwIfNoEntry: false }) ?? null;
  } catch {
    return null;
  }
}
