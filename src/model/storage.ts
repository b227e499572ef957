import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, InputError } from '../system/errors';
import type { PrepareOptions } from './types';

/** A lock that its holder has not touched for this long was left by a killed process. */
const STALE_LOCK_MS = 10_000;
const LOCK_RETRY_MS = 250;

const DISK_FAULTS: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full. Free some space',
  EDQUOT: 'your disk quota is used up. Free some space',
  EACCES: 'permission is denied. Grant it',
  EROFS: 'the disk is read-only. Make it writable',
  ENOTDIR: 'a file is in the way. Move it',
};

/** Changes whenever the file does; null if there is none. */
export function fileStamp(file: string): string | null {
  const status = existsSync(file) ? statSync(file) : null;
  return status && `${status.size}@${status.mtimeMs}`;
}

export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}

export function folderBytes(folder: string): number {
  return namesIn(folder).reduce((sum, name) => {
    const status = statSync(path.join(folder, name), { throwIfNoEntry: false });
    return sum + (status?.isDirectory() ? folderBytes(path.join(folder, name)) : (status?.size ?? 0));
  }, 0);
}

export async function fileDigest(file: string, hash = createHash('sha256'), signal?: AbortSignal): Promise<string> {
  for await (const chunk of createReadStream(file, { highWaterMark: 2 ** 20, signal })) hash.update(chunk);
  return hash.digest('hex');
}

/** Changes a folder of Cutline's own while no other process does, and explains a disk that refuses. */
export async function changeFolder<Result>(
  folder: string,
  options: PrepareOptions,
  change: () => Promise<Result>,
): Promise<Result> {
  try {
    await mkdir(path.dirname(folder), { recursive: true });
    const unlock = await waitForLock(folder, options);
    return await change().finally(() => unlock().catch(() => undefined));
  } catch (error) {
    const fault = DISK_FAULTS[codeOf(error) ?? ''];
    throw fault ? new InputError(`Cannot write to ${folder}: ${fault}, or set CUTLINE_HOME to another folder.`) : error;
  }
}

async function waitForLock(folder: string, { signal, onProgress }: PrepareOptions): Promise<() => Promise<void>> {
  // Loading it installs signal handlers, which a mere question about a model should not.
  const { default: lockfile } = await import('proper-lockfile');
  for (;;) {
    try {
      // A lock lost while the machine slept is no cause to fail: results are checked, then renamed into place.
      return await lockfile.lock(folder, { realpath: false, stale: STALE_LOCK_MS, onCompromised: () => undefined });
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED') throw error;
    }
    onProgress?.({ stage: 'wait', done: 0, total: 0 });
    await sleep(LOCK_RETRY_MS, undefined, { signal });
  }
}
