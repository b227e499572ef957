import { randomUUID } from 'node:crypto';
import { chmod, chown, readdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { isRunning } from './processes';

/** Names the process that writes it, and cannot be mistaken for a file of the author's. */
const UNFINISHED = /^\.cutline-(\d+)-[\da-f-]{36}\.tmp$/;
const cleared = new Set<string>();

/**
 * Writes a file in one step, through any link, and keeps its owner and mode. `flush: false` is for what can be made again.
 * write-file-atomic is no substitute: it ignores a short write, and so cuts the file off where the disk fills up.
 */
export async function replaceFile(file: string, content: string | Uint8Array, { flush = true } = {}): Promise<void> {
  const target = await realpath(file).catch(() => file);
  const folder = path.dirname(target);
  const old = await stat(target).catch(() => undefined);
  const unfinished = path.join(folder, `.cutline-${process.pid}-${randomUUID()}.tmp`);
  await clearUnfinished(folder);
  try {
    await writeFile(unfinished, content, { flag: 'wx', mode: old?.mode, flush });
    // Only root may give a file away, and some file systems have neither owners nor modes.
    if (old) await chown(unfinished, old.uid, old.gid).catch(() => undefined);
    if (old) await chmod(unfinished, old.mode).catch(() => undefined);
    await rename(unfinished, target);
  } catch (error) {
    await rm(unfinished, { force: true }).catch(() => undefined);
    if (error instanceof Error) error.message = error.message.replace(unfinished, file);
    throw error;
  }
}

/** Removes what a killed process has left. Once is enough, and a folder may get thousands of files. */
async function clearUnfinished(folder: string): Promise<void> {
  if (cleared.has(folder)) return;
  cleared.add(folder);
  for (const name of await readdir(folder).catch(() => [])) {
    const writer = UNFINISHED.exec(name)?.[1];
    if (writer && !isRunning(Number(writer))) await rm(path.join(folder, name)).catch(() => undefined);
  }
}
