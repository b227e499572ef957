import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { codeOf, InputError } from '../system/errors';
import { withLock } from '../system/lock';
import type { PrepareOptions } from './types';

const DISK_FAULTS: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full. Free some space',
  EDQUOT: 'your disk quota is used up. Free some space',
  EACCES: 'permission is denied. Grant it',
  EPERM: 'it is protected or in use. Close other windows that use Cutline',
  EBUSY: 'it is in use. Close other windows that use Cutline',
  EROFS: 'the disk is read-only. Make it writable',
  ENOTDIR: 'a file is in the way. Move it',
  EEXIST: 'a file is in the way. Move it',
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
  { signal, onProgress }: PrepareOptions,
  change: () => Promise<Result>,
): Promise<Result> {
  try {
    return await withLock(folder, { signal, onWait: () => onProgress?.({ stage: 'wait', done: 0, total: 0 }) }, change);
  } catch (error) {
    const fault = DISK_FAULTS[codeOf(error) ?? ''];
    throw fault ? new InputError(`Cannot write to ${folder}: ${fault}, or set CUTLINE_HOME to another folder.`) : error;
  }
}
