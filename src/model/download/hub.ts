import type { Dispatcher, Response } from 'undici';
import { z } from 'zod';
import { codeOf, InputError, messageOf } from '../../system/errors';
import { PICKLE } from '../pickles';

const CONNECT_TIMEOUT_MS = 8000;
const SILENCE_SECONDS = 30;

/** What transformers needs of a checkpoint. No name may have a folder in it. */
const WANTED_FILE =
  /^([\w-]+\.json|(vocab|merges)\.txt|chat_template\.jinja|model(-\d+-of-\d+)?\.safetensors(\.index\.json)?)$/;
const KEPT_FILE = new RegExp(`${WANTED_FILE.source}|${PICKLE.source}`);

/** The hub gives the SHA-256 of large files, and Git's SHA-1 of the rest. */
export const hubFileSchema = z.object({
  name: z.string().regex(KEPT_FILE),
  size: z.number().int().nonnegative(),
  sha256: z.string().optional(),
  gitSha1: z.string().optional(),
});
export type HubFile = z.infer<typeof hubFileSchema>;

const listingSchema = z.array(
  z.object({
    path: z.string(),
    size: z.number().default(0),
    oid: z.string(),
    lfs: z.object({ oid: z.string() }).nullish(),
  }),
);

export function isHubName(name: string): boolean {
  return /^\w[\w.-]*\/\w[\w.-]*$/.test(name);
}

function endpoint(): string {
  return (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
}

function withoutPassword(text: string): string {
  return text.replace(/\/\/[^/\s]*@/g, '//');
}

export function shownEndpoint(): string {
  return withoutPassword(endpoint());
}

/** A caching mirror may stay silent while it fetches a large file, and asks for patience with this variable. */
function silenceTimeoutMs(): number {
  return Math.round(1000 * Math.max(SILENCE_SECONDS, Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT) || 0));
}

/** Why a request failed, which `fetch` hides behind "fetch failed". */
export function networkCause(error: unknown): string {
  if (error instanceof Error && error.cause instanceof Error) return networkCause(error.cause);
  return withoutPassword(messageOf(error)) || (codeOf(error) ?? 'no answer');
}

/** Sends a GET through the proxy that the environment names, and closes the connection after `read`. */
export async function askHub<Result>(
  route: string,
  { signal, headers }: { signal?: AbortSignal; headers?: Record<string, string> },
  read: (response: Response) => Promise<Result>,
): Promise<Result> {
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const token = process.env.HF_TOKEN;
  let dispatcher: Dispatcher | undefined;
  try {
    let response: Response;
    try {
      const timeouts = {
        connectTimeout: CONNECT_TIMEOUT_MS,
        headersTimeout: silenceTimeoutMs(),
        bodyTimeout: silenceTimeoutMs(),
      };
      dispatcher = new EnvHttpProxyAgent(timeouts);
      const all = { 'accept-encoding': 'identity', ...(token && { authorization: `Bearer ${token}` }), ...headers };
      response = await fetch(`${endpoint()}/${route}`, { dispatcher, signal, headers: all });
    } catch (error) {
      signal?.throwIfAborted();
      throw new InputError(
        `The model hub at ${shownEndpoint()} is out of reach (${networkCause(error)}). Check the connection, HTTPS_PROXY and HF_ENDPOINT, or use a model folder.`,
      );
    }
    if (!response.ok) throw refusal(route, response.status);
    return await read(response);
  } finally {
    await dispatcher?.destroy();
  }
}

function refusal(route: string, status: number): InputError {
  const advice = [401, 403, 404].includes(status)
    ? "Check the model's name or the folder's path; a gated or private model needs HF_TOKEN."
    : 'Try again later.';
  return new InputError(`The model hub at ${shownEndpoint()} answered ${status} for ${route}. ${advice}`);
}

export async function listHubFiles(name: string, signal?: AbortSignal): Promise<HubFile[]> {
  const json = await askHub(`api/models/${name}/tree/main`, { signal }, (response) =>
    response.json().catch(() => null),
  );
  signal?.throwIfAborted();
  const listing = listingSchema.safeParse(json).data;
  if (!listing)
    throw new InputError(
      `${shownEndpoint()} did not answer as a model hub. Check HF_ENDPOINT and the network's login page.`,
    );
  const hasSafetensors = listing.some(({ path }) => WANTED_FILE.test(path) && path.endsWith('.safetensors'));
  const files = listing
    .filter(({ path }) => (hasSafetensors ? WANTED_FILE : KEPT_FILE).test(path))
    .map(({ path, size, oid, lfs }) => ({ name: path, size, ...(lfs ? { sha256: lfs.oid } : { gitSha1: oid }) }));
  if (!hasSafetensors && !files.some((file) => PICKLE.test(file.name))) {
    throw new InputError(`${name} has neither model.safetensors nor pytorch_model.bin. Choose another checkpoint.`);
  }
  return files;
}
