import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterEach, describe, expect, test } from 'vitest';
import { isLoopback, openServerModel } from '../../src/model/server';

interface Chat {
  model: string;
  messages: { content: string | { type: string }[] }[];
  [field: string]: unknown;
}
type Respond = (response: ServerResponse, chat: Chat, request: IncomingMessage) => void;

const image = { width: 1, height: 1, rgb: new Uint8Array(3) };
const greedy = [{ maxTokens: 20 }];
const servers: Server[] = [];

async function stop(server: Server): Promise<void> {
  server.closeAllConnections();
  await new Promise((resolve) => server.close(resolve));
}
afterEach(() => Promise.all(servers.splice(0).map(stop)));

function send(response: ServerResponse, status: number, json: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
}

function event(delta: object, finish_reason: string | null = null): string {
  return `data: ${JSON.stringify({ choices: [{ delta, finish_reason }] })}\n\n`;
}

function streaming(response: ServerResponse): ServerResponse {
  return response.writeHead(200, { 'content-type': 'text/event-stream' });
}

function says(pieces: string[], ending = 'stop'): Respond {
  return (response) =>
    streaming(response).end(
      `${pieces.map((content) => event({ content })).join('')}${event({}, ending)}data: [DONE]\n\n`,
    );
}

async function mock(respond: Respond, models = ['tiny']): Promise<{ url: string; chats: Chat[] }> {
  const chats: Chat[] = [];
  const server = createServer(async (request, response) => {
    if (request.url === '/v1/models') return send(response, 200, { data: models.map((id) => ({ id })) });
    if (request.url !== '/v1/chat/completions') return send(response, 404, { error: 'not found' });
    chats.push(JSON.parse(await text(request)) as Chat);
    respond(response, chats.at(-1)!, request);
  });
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, chats };
}

async function answerOf(respond: Respond, options = {}): Promise<string> {
  const model = await openServerModel((await mock(respond)).url, options);
  return (await model.generate({ text: 'Caption' }, greedy))[0]!.text;
}

test('only addresses of this machine are loopback', () => {
  const local = ['http://localhost:11434#llava', 'http://127.0.0.1', 'https://127.8.0.1/v1', 'http://[::1]:8080'];
  const others = ['http://localhost.example.org', 'http://127.0.0.1.example.org', 'http://localhost@example.org', 'x'];
  expect([...local, ...others].filter(isLoopback)).toEqual(local);
});

describe('choosing the model', () => {
  test.each([
    ['', ['nomic-embed-text', 'tiny'], 'tiny'],
    ['/v1/#llava', ['qwen:7b', 'llava:latest'], 'llava:latest'],
    ['/v1/chat/completions#my model', ['/models/my model.gguf'], '/models/my model.gguf'],
  ])('%s among %j', async (suffix, models, chosen) => {
    const { url, chats } = await mock(says(['Hi']), models);
    await (await openServerModel(url + suffix)).generate({ text: 'Caption' }, greedy);
    expect(chats[0]!.model).toBe(chosen);
  });

  test.each([
    ['#llava', ['qwen'], /lacks the model llava.*has: qwen/],
    ['', ['a', 'b'], /several models \(a, b\)/],
    ['', [], /has no model/],
    ['/other', ['a'], /lists no models/],
  ])('%s among %j is refused', async (suffix, models, message) => {
    await expect(openServerModel((await mock(says([]), models)).url + suffix)).rejects.toThrow(message);
  });

  test('a password in the address is refused and not repeated', async () => {
    const { url } = await mock(says([]));
    await expect(openServerModel(url.replace('//', '//me:secret@'))).rejects.toThrow(/^(?!.*secret).*holds a password/);
  });
});

describe('generating', () => {
  test('streams the first try and passes on the sampling of each', async () => {
    const { url, chats } = await mock(says(['Loss ', 'falls.'], 'length'));
    const seen: string[] = [];
    const tries = [...greedy, { maxTokens: 9, sampling: { temperature: 0.7, topP: 0.9, seed: 3 } }];
    const model = await openServerModel(url);
    const completions = await model.generate({ text: 'Caption' }, tries, { onText: (soFar) => seen.push(soFar) });
    expect(seen).toEqual(['Loss ', 'Loss falls.']);
    expect(completions).toEqual(Array(2).fill({ text: 'Loss falls.', finished: false, tokens: [] }));
    expect(chats).toMatchObject([{ temperature: 0 }, { temperature: 0.7, top_p: 0.9, seed: 3, max_tokens: 9 }]);
  });

  test.each([['Loss of both models.'], ['both models.']])('keeps the start when the reply is "%s"', async (reply) => {
    const model = await openServerModel((await mock(says([reply]))).url);
    const tries = [20, 0].map((maxTokens) => ({ start: 'Loss of', maxTokens }));
    const completions = await model.generate({ text: 'Caption' }, tries);
    expect(completions.map((completion) => completion.text)).toEqual(['Loss of both models.', 'Loss of']);
  });

  test('leaves out reasoning, and takes a reply that is not streamed', async () => {
    expect(await answerOf(says(['<think>Hm', '.</think>\n', 'Loss.']))).toBe('Loss.');
    expect(await answerOf((response) => send(response, 200, { choices: [{ message: { content: 'é' } }] }))).toBe('é');
  });

  test('drops the image for a text-only model, unless the prompt needs it', async () => {
    const { url, chats } = await mock((response, chat, request) =>
      Array.isArray(chat.messages[0]!.content)
        ? send(response, 500, { error: { message: 'image input is not supported' } })
        : says(['Loss.'])(response, chat, request),
    );
    const model = await openServerModel(url);
    expect(await model.generate({ text: 'Caption', image }, [...greedy, ...greedy])).toHaveLength(2);
    expect(chats.map((chat) => typeof chat.messages[0]!.content)).toEqual(['object', 'string', 'string']);
    await expect(model.generate({ text: 'Look', image, needsImage: true }, greedy)).rejects.toThrow(/cannot see/);
  });

  test('drops the switch for reasoning where a server refuses it', async () => {
    const strict: Respond = (response, chat, request) =>
      'reasoning_effort' in chat
        ? send(response, 400, { error: 'unknown field reasoning_effort' })
        : says(['Loss.'])(response, chat, request);
    expect(await answerOf(strict)).toBe('Loss.');
  });

  test('cancelling rejects with the reason of the signal', async () => {
    const model = await openServerModel(
      (await mock((response) => streaming(response).write(event({ content: 'A' })))).url,
    );
    const control = new AbortController();
    const options = { signal: control.signal, onText: () => control.abort(new Error('Enough')) };
    await expect(model.generate({ text: 'Caption' }, greedy, options)).rejects.toThrow(/^Enough$/);
  });
});

describe('a failure names its cause', () => {
  test.each<[RegExp, Respond]>([
    [/refused the key/, (response) => send(response, 401, { error: 'no' })],
    [/still loading its model \(Loading\)/, (response) => send(response, 503, { error: { message: 'Loading' } })],
    [
      /\(bad Bearer \[key\]\)/,
      (response, _, { headers }) => send(response, 400, { error: `bad ${headers.authorization}` }),
    ],
    [
      /failed while answering \(out of memory\)/,
      (response) => streaming(response).end('data: {"error":"out of memory"}\n\n'),
    ],
    [/middle of its answer/, (response) => streaming(response).end(event({ content: 'Lo' }))],
    [/closed the connection/, (response) => response.destroy()],
    [/OpenAI-compatible/, (response) => response.end('<html>')],
    [/on reasoning/, (response) => streaming(response).end(event({ reasoning_content: 'Hm' }, 'length'))],
  ])('%s', async (message, respond) => {
    await expect(answerOf(respond, { apiKey: 'secret' })).rejects.toThrow(message);
  });

  test('slow', async () => {
    await expect(answerOf(() => undefined, { timeoutMs: 300 })).rejects.toThrow(/too slow.*0\.3 s/);
  });

  test('down', async () => {
    const { url } = await mock(says([]));
    await stop(servers.pop()!);
    await expect(openServerModel(url)).rejects.toThrow(/is down/);
  });

  test('a redirect is not followed', async () => {
    const other = await mock(says(['Leaked']));
    const location = `${other.url}/v1/chat/completions`;
    await expect(answerOf((response) => response.writeHead(307, { location }).end())).rejects.toThrow(/redirects to/);
    expect(other.chats).toEqual([]);
  });
});
