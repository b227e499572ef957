import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../system/errors';
import { fileDigest } from '../storage';
import { askHub, type HubFile, networkCause, shownEndpoint } from './hub';

const PARTIAL_CONTENT = 206;
const FRUITLESS_ATTEMPTS = 3;
const RETRY_MS = 500;

/** The body ended early. Unlike a refusal or a full disk, that is worth another attempt. */
class Interruption extends Error {}

interface Transfer {
  readonly signal?: AbortSignal;
  readonly onBytes: (bytesOnDisk: number) => void;
}

export function partialFile(target: string): string {
  return `${target}.part`;
}

export function bytesOnDisk(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}

export async function matchesHub(
  target: string,
  { size, sha256, gitSha1 }: HubFile,
  signal?: AbortSignal,
): Promise<boolean> {
  if (statSync(target, { throwIfNoEntry: false })?.size !== size) return false;
  const hash = sha256 ? createHash('sha256') : createHash('sha1').update(`blob ${size}\0`);
  return (await fileDigest(target, hash, signal)) === (sha256 ?? gitSha1);
}

/** Goes on from what an earlier attempt left. `target` appears only once its checksum is right. */
export async function downloadFile(model: string, file: HubFile, target: string, transfer: Transfer): Promise<void> {
  const part = partialFile(target);
  const isResumed = bytesOnDisk(part) > 0;
  await fetchWhole(`${model}/resolve/main/${file.name}`, part, file.size, transfer);
  if (await matchesHub(part, file, transfer.signal)) return rename(part, target);
  await rm(part, { force: true });
  if (isResumed) return downloadFile(model, file, target, transfer);
  throw new InputError(
    `${file.name} of ${model} from ${shownEndpoint()} does not have the expected checksum. Try again, or set HF_ENDPOINT to another mirror.`,
  );
}

async function fetchWhole(route: string, part: string, size: number, transfer: Transfer): Promise<void> {
  for (let furthest = bytesOnDisk(part), fruitless = 0; furthest < size;) {
    try {
      return await fetchRest(route, part, size, transfer);
    } catch (error) {
      transfer.signal?.throwIfAborted();
      if (!(error instanceof Interruption)) throw error;
      fruitless = bytesOnDisk(part) > furthest ? 0 : fruitless + 1;
      furthest = Math.max(furthest, bytesOnDisk(part));
      if (fruitless === FRUITLESS_ATTEMPTS) {
        throw new InputError(
          `The download of ${route} broke off (${error.message}). Try again: it goes on from where it stopped.`,
        );
      }
      await sleep(RETRY_MS * fruitless, undefined, { signal: transfer.signal });
    }
  }
}

function fetchRest(route: string, part: string, size: number, { signal, onBytes }: Transfer): Promise<void> {
  const offset = bytesOnDisk(part);
  return askHub(route, { signal, headers: offset > 0 ? { range: `bytes=${offset}-` } : {} }, async (response) => {
    let done = response.status === PARTIAL_CONTENT ? offset : 0;
    const output = await open(part, done > 0 ? 'a' : 'w');
    try {
      for await (const chunk of chunksOf(response.body ?? [])) {
        await output.appendFile(chunk);
        done += chunk.length;
        if (done > size) return;
        onBytes(done);
      }
      await output.sync();
    } finally {
      await output.close();
    }
  });
}

async function* chunksOf(body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  try {
    yield* body;
  } catch (error) {
    throw new Interruption(networkCause(error));
  }
}
