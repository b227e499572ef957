import { Agent, EnvHttpProxyAgent, request, type Dispatcher } from 'undici';
import { z } from 'zod';
import { codeOf, InputError, messageOf } from '../system/errors';
import { isLoopback, type ServerAddress } from './server-address';

const CONNECT_TIMEOUT_MS = 5000;
const MAX_REPLY_CHARACTERS = 8_000_000;
const MAX_QUOTED_CHARACTERS = 300;

/** The server answered with an error status. */
export class Refusal extends InputError {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export interface Exchange {
  readonly path: string;
  /** Absent for a GET. */
  readonly body?: object;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
}

const failure = z.object({
  error: z.union([z.string(), z.object({ message: z.string() }).transform((e) => e.message)]),
});

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The message of an error object in either of the shapes that servers use. */
export function failureIn(json: unknown): string | undefined {
  return failure.safeParse(json).data?.error.slice(0, MAX_QUOTED_CHARACTERS);
}

export async function wholeText(pieces: AsyncIterable<string>): Promise<string> {
  let text = '';
  for await (const piece of pieces) text += piece;
  return text;
}

/** HTTP to one server. It follows no redirect, so the paper and the key go only where the author said. */
export class ServerConnection {
  readonly #address: ServerAddress;
  readonly #apiKey: string | undefined;
  readonly #dispatcher: Dispatcher;

  constructor(address: ServerAddress, apiKey: string | undefined) {
    this.#address = address;
    this.#apiKey = apiKey?.trim() || undefined;
    const options = { connect: { timeout: CONNECT_TIMEOUT_MS }, autoSelectFamily: true };
    // What is meant for this machine must not leave it through a proxy.
    this.#dispatcher = isLoopback(address.origin) ? new Agent(options) : new EnvHttpProxyAgent(options);
  }

  /** Hands the reply's text, in pieces as it arrives, to `read`. Every failure names its cause. */
  async exchange<Result>(
    { path, body, timeoutMs, signal }: Exchange,
    read: (pieces: AsyncIterable<string>, contentType: string) => Promise<Result>,
  ): Promise<Result> {
    const deadline = AbortSignal.timeout(timeoutMs);
    try {
      const reply = await request(this.#address.api + path, {
        method: body ? 'POST' : 'GET',
        headers: {
          'content-type': 'application/json',
          ...(this.#apiKey && { authorization: `Bearer ${this.#apiKey}` }),
        },
        body: body && JSON.stringify(body),
        dispatcher: this.#dispatcher,
        signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
      });
      const pieces = this.#decode(reply.body);
      if (reply.statusCode >= 300) throw this.#refusal(reply, await wholeText(pieces));
      return await read(pieces, String(reply.headers['content-type']));
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof InputError) throw error;
      if (!deadline.aborted) throw this.#unreachable(error);
      throw this.fault(
        `is too slow: it did not finish in ${timeoutMs / 1000} s. Try again, or choose a smaller model.`,
      );
    }
  }

  /** An error that begins with the server's address and never shows its key. */
  fault(rest: string): InputError {
    const message = `The server at ${this.#address.origin} ${rest}`;
    return new InputError(this.#apiKey ? message.replaceAll(this.#apiKey, '[key]') : message);
  }

  async *#decode(body: AsyncIterable<Uint8Array>): AsyncIterable<string> {
    const decoder = new TextDecoder();
    let length = 0;
    for await (const bytes of body) {
      const piece = decoder.decode(bytes, { stream: true });
      length += piece.length;
      if (length > MAX_REPLY_CHARACTERS) throw this.fault('sent a reply with no end. Check the address.');
      yield piece;
    }
  }

  #refusal({ statusCode, headers }: Dispatcher.ResponseData, text: string): Refusal {
    const reason = failureIn(parseJson(text)) ?? `status ${statusCode}`;
    let rest = `refused the request (${reason}).`;
    if (statusCode < 400) {
      rest = `redirects to ${String(headers.location)}. Cutline follows no redirect: if you trust that address, give it instead.`;
    } else if (statusCode === 401 || statusCode === 403) {
      rest = this.#apiKey ? 'refused the key. Give the right one.' : 'needs a key, and none was given.';
    } else if (statusCode === 429 || statusCode === 503) {
      rest = `is busy or still loading its model (${reason}). Try again in a moment.`;
    }
    return new Refusal(this.fault(rest).message, statusCode);
  }

  #unreachable(error: unknown): InputError {
    switch (codeOf(error)) {
      case 'ECONNREFUSED':
        return this.fault('is down: nothing listens on that port. Start it, or check the address.');
      case 'ENOTFOUND':
      case 'EAI_AGAIN':
        return this.fault('cannot be found: its name is unknown. Check the address.');
      case 'ECONNRESET':
      case 'UND_ERR_SOCKET':
        return this.fault('closed the connection before it had answered. See its log.');
      default:
        return this.fault(`cannot be reached (${messageOf(error) || codeOf(error)}). Check that it is running.`);
    }
  }
}
