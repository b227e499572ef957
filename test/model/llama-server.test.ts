import { execFileSync, spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { openServerModel } from '../../src/model/server';
import { installPath } from '../../src/system/places';
import { writeTinyGguf } from './tiny-gguf';

const SENTENCE = 'Loss falls with depth.';
const apiKey = 'open-sesame';
const environment = installPath('.cache', 'llama.cpp');
const installed = path.join(environment, 'bin', 'llama-server');

const runs = (program: string): boolean => spawnSync(program, ['--version']).status === 0;
const onPath = runs('llama-server');

async function freePort(): Promise<number> {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

describe.runIf(onPath || existsSync(installed) || runs('micromamba'))('a real llama-server', () => {
  let folder: string;
  let server: ChildProcess | undefined;
  let url: string;

  beforeAll(async () => {
    folder = mkdtempSync(path.join(tmpdir(), 'cutline-llama-'));
    if (!onPath && !existsSync(installed)) {
      execFileSync('micromamba', ['create', '-y', '-q', '-p', environment, '-c', 'conda-forge', 'llama.cpp=*=cpu*']);
    }
    const model = path.join(folder, 'tiny.gguf');
    writeTinyGguf(model, SENTENCE);
    const port = String(await freePort());
    const flags = [
      '-m',
      model,
      '--host',
      '127.0.0.1',
      '--port',
      port,
      '--api-key',
      apiKey,
      '-t',
      '1',
      '--chat-template',
      'chatml',
    ];
    server = spawn(onPath ? 'llama-server' : installed, flags, { stdio: 'ignore' });
    url = `http://127.0.0.1:${port}`;
    await vi.waitFor(() => openServerModel(url, { apiKey }), { timeout: 60_000, interval: 100 });
  });

  afterAll(async () => {
    if (server?.kill()) await once(server, 'exit');
    rmSync(folder, { recursive: true, force: true });
  });

  test('streams an answer, and tells a whole one from one cut short', async () => {
    const model = await openServerModel(`${url}#tiny`, { apiKey });
    const seen: string[] = [];
    const tries = [{ maxTokens: 20 }, { maxTokens: 2, sampling: { temperature: 0.7, topP: 0.9, seed: 1 } }];
    expect(await model.generate({ text: 'Caption' }, tries, { onText: (text) => seen.push(text) })).toEqual([
      { text: SENTENCE, finished: true, tokens: [] },
      { text: 'Loss falls', finished: false, tokens: [] },
    ]);
    expect(seen).toContain('Loss falls with');
  });

  test('a text-only model goes on without the image, unless it is needed', async () => {
    const model = await openServerModel(url, { apiKey });
    const prompt = { text: 'Caption', image: { width: 1, height: 1, rgb: new Uint8Array(3) } };
    expect(await model.generate(prompt, [{ maxTokens: 20 }])).toMatchObject([{ text: SENTENCE }]);
    await expect(model.generate({ ...prompt, needsImage: true }, [{ maxTokens: 20 }])).rejects.toThrow(/cannot see/);
  });

  test('names a missing model and a wrong key', async () => {
    await expect(openServerModel(`${url}#llava`, { apiKey })).rejects.toThrow(/lacks the model llava/);
    const ask = async (): Promise<unknown> =>
      (await openServerModel(url, { apiKey: 'wrong' })).generate({ text: 'Caption' }, [{ maxTokens: 20 }]);
    await expect(ask()).rejects.toThrow(/refused the key/);
  });
});
