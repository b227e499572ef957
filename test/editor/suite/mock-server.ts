import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export const MODEL_CAPTION = 'Temperature of the tea in each cup after pouring. The steel tumbler keeps it warmest.';

/** An OpenAI-compatible server on loopback that always writes the same caption. Anything else is not found. */
class MockServer {
  readonly requests: IncomingMessage[] = [];
  readonly #server = createServer((request, response) => void this.#answer(request, response));
  #held: Promise<unknown> = Promise.resolve();

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  get chats(): number {
    return this.requests.filter(({ method }) => method === 'POST').length;
  }

  async start(): Promise<void> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
  }

  /** Holds captions back until the result is called. */
  hold(): () => void {
    let release = (): void => undefined;
    this.#held = new Promise<void>((resolve) => (release = resolve));
    return release;
  }

  reset(): void {
    this.requests.length = 0;
    this.#held = Promise.resolve();
  }

  async stop(): Promise<void> {
    this.#server.closeAllConnections();
    await new Promise((resolve) => this.#server.close(resolve));
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    this.requests.push(request.resume());
    const json = { 'content-type': 'application/json' };
    if (request.url === '/v1/models') return void response.writeHead(200, json).end('{"data":[{"id":"mock"}]}');
    if (request.url !== '/v1/chat/completions') return void response.writeHead(404, json).end('{}');
    await this.#held;
    const event = JSON.stringify({ choices: [{ delta: { content: MODEL_CAPTION }, finish_reason: 'stop' }] });
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`data: ${event}\n\ndata: [DONE]\n\n`);
  }
}

export const server = new MockServer();
