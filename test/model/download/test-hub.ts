import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { afterEach, beforeEach, vi } from 'vitest';
import { TINY } from '../fixtures';

const FILES = new Map(readdirSync(TINY).map((name) => [name, readFileSync(path.join(TINY, name))]));
export const WEIGHTS = FILES.get('model.safetensors')!;

const LISTING = [...FILES, ['../escape.json', Buffer.from('{}')] as const].map(([name, bytes]) => ({
  path: name,
  size: bytes.length,
  oid: createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex'),
  lfs: bytes === WEIGHTS ? { oid: createHash('sha256').update(bytes).digest('hex') } : undefined,
}));

/** Serves the tiny checkpoint under any name of the owner `test`. */
export class TestHub {
  readonly requests: IncomingMessage[] = [];
  /** Answers for the weights in place of the hub, each once. */
  readonly faults: ((response: ServerResponse) => void)[] = [];
  readonly server = createServer((request, response) => this.#answer(request, response));

  get port(): number {
    return (this.server.address() as AddressInfo).port;
  }

  /** The Range header of each request for the weights. */
  get ranges(): (string | undefined)[] {
    return this.requests.filter(({ url }) => url!.endsWith('.safetensors')).map(({ headers }) => headers.range);
  }

  #answer(request: IncomingMessage, response: ServerResponse): void {
    this.requests.push(request);
    if (request.url!.includes('/api/models/test/')) return void response.end(JSON.stringify(LISTING));
    const bytes = FILES.get(/\/test\/.+\/resolve\/main\/(.+)/.exec(request.url!)?.[1] ?? '');
    if (!bytes) return void response.writeHead(404).end();
    const fault = bytes === WEIGHTS ? this.faults.shift() : undefined;
    if (fault) return fault(response);
    const offset = Number(/bytes=(\d+)-/.exec(request.headers.range ?? '')?.[1] ?? 0);
    response.writeHead(offset > 0 ? 206 : 200).end(bytes.subarray(offset));
  }
}

/** Sends the first 100,000 bytes of the weights, and no more. */
export function stall(response: ServerResponse): void {
  response.writeHead(200, { 'content-length': WEIGHTS.length }).write(WEIGHTS.subarray(0, 100_000));
}

/** Makes a hub on this machine the only one, for each test of a file. */
export function useTestHub(): TestHub {
  const hub = new TestHub();
  beforeEach(async () => {
    hub.requests.length = hub.faults.length = 0;
    await once(hub.server.listen(0, '127.0.0.1'), 'listening');
    vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${hub.port}/`).stubEnv('HF_TOKEN', undefined);
    for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) {
      vi.stubEnv(name, undefined).stubEnv(name.toUpperCase(), undefined);
    }
  });
  afterEach(() => {
    hub.server.close().closeAllConnections();
  });
  return hub;
}
