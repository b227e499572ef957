import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { codeOf } from '../system/errors';
import type { ProgressOptions } from './progress';

/** A run that was killed frees its lock after this long. */
const STALE_MS = 10_000;
const RETRY_MS = 500;

/** Runs `work` once no other Cutline, in the editor or on the command line, is working on `folder`. */
export async function alone<Result>(
  folder: string,
  { signal, onProgress }: ProgressOptions,
  work: () => Promise<Result>,
): Promise<Result> {
  await mkdir(path.dirname(folder), { recursive: true });
  for (;;) {
    // A laptop that slept looks compromised, which is no reason to lose hours of work.
    const release = await lock(folder, { realpath: false, stale: STALE_MS, onCompromised: () => undefined }).catch(
      (error: unknown) => {
        if (codeOf(error) !== 'ELOCKED') throw error;
      },
    );
    if (release) return work().finally(() => release().catch(() => undefined));
    onProgress?.(`Waiting for another Cutline that is working in ${folder}`);
    await setTimeout(RETRY_MS, undefined, { signal });
  }
}
