import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from './errors';

/** A lock that its holder has not touched for this long was left by a killed process. */
const STALE_MS = 10_000;
const RETRY_MS = 250;

/** Runs `work` once no other Cutline, in the editor or on the command line, is working on `folder`. */
export async function withLock<Result>(
  folder: string,
  { signal, onWait }: { readonly signal?: AbortSignal; readonly onWait?: () => void },
  work: () => Promise<Result>,
): Promise<Result> {
  // Loading it installs signal handlers, which a process that never locks has no use for.
  const { lock } = await import('proper-lockfile');
  await mkdir(path.dirname(folder), { recursive: true });
  // A laptop that slept looks compromised, which is no reason to lose the work.
  const options = { realpath: false, stale: STALE_MS, onCompromised: () => undefined };
  for (;;) {
    const release = await lock(folder, options).catch((error: unknown) => {
      if (codeOf(error) !== 'ELOCKED') throw error;
    });
    if (release) return work().finally(() => release().catch(() => undefined));
    onWait?.();
    await sleep(RETRY_MS, undefined, { signal });
  }
}
