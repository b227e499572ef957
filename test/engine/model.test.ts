import { readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { ModelEngine, type ModelEngineOptions } from '../../src/engine/model-client';
import { downloadFolder } from '../../src/model/download/store';
import { stall, useTestHub } from '../model/download/test-hub';
import { picture, TINY, TINY_TRAINED, useEmptyHome } from '../model/fixtures';

const home = useEmptyHome();
const hub = useTestHub();
const engines: ModelEngine[] = [];
afterEach(() => engines.splice(0).forEach((engine) => engine.dispose()));

const PROMPT = { text: 'Caption this figure.', image: picture(80, 50) };
const GREEDY = [{ maxTokens: 20 }];
const PATIENCE = { timeout: 60_000 };

function newEngine(options?: ModelEngineOptions): ModelEngine {
  engines.push(new ModelEngine(options));
  return engines.at(-1)!;
}

it('serves several models from one child', async () => {
  const engine = newEngine();
  const [bare, trained] = [await engine.open(TINY), await engine.open(TINY_TRAINED)];
  expect(bare).toMatchObject({ name: TINY, device: 'cpu', promptVersion: null });
  expect(trained.promptVersion).toBe(1);
  const [first, second, again] = await Promise.all(
    [bare, trained, bare].map((model) => model.generate(PROMPT, GREEDY)),
  );
  expect(second).not.toEqual(first);
  expect(again).toEqual(first);
});

it('answers all the same when the child is killed while it generates', async () => {
  const engine = newEngine();
  const model = await engine.open(TINY);
  const expected = await model.generate(PROMPT, GREEDY);
  const { pid } = engine;
  const answer = model.generate(PROMPT, GREEDY);
  process.kill(pid!, 'SIGKILL');
  expect(await answer).toEqual(expected);
  expect(engine.pid).not.toBe(pid);
});

it('lets the model go when idle, and loads it again', async () => {
  const engine = newEngine({ idleMs: 50 });
  const model = await engine.open(TINY);
  await vi.waitFor(() => expect(engine.pid).toBeUndefined(), PATIENCE);
  expect(await model.generate(PROMPT, GREEDY)).toHaveLength(1);
});

it('starts no new child for a request that disposal cut short', async () => {
  const engine = newEngine();
  const opening = engine.open(TINY);
  engine.dispose();
  await expect(opening).rejects.toThrow(/shut down/);
  expect(engine.pid).toBeUndefined();
});

it('resumes a download whose process was killed', async () => {
  hub.faults.push(stall);
  const engine = newEngine();
  const opening = engine.open('test/killed');
  const part = path.join(downloadFolder('test/killed'), 'model.safetensors.part');
  await vi.waitFor(() => expect(statSync(part).size).toBe(100_000), PATIENCE);
  process.kill(engine.pid!, 'SIGKILL');
  await opening;
  expect(hub.ranges).toEqual([undefined, 'bytes=100000-']);
});

it('opens no connection once the model is installed', async () => {
  const log = path.join(home, 'connections.txt');
  const watcher = path.join(home, 'watch.cjs');
  writeFileSync(
    watcher,
    `require('node:diagnostics_channel').subscribe('net.client.socket', () => require('node:fs').appendFileSync(${JSON.stringify(log)}, 'x'));`,
  );
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(watcher)}` };
  await newEngine({ env }).open('test/private');
  const whileDownloading = readFileSync(log, 'utf8');
  const model = await newEngine({ env }).open('test/private');
  await model.generate(PROMPT, GREEDY);
  expect(whileDownloading).not.toBe('');
  expect(readFileSync(log, 'utf8')).toBe(whileDownloading);
});

it.each([{ CUTLINE_THREADS: 'many' }, { CUTLINE_DEVICE: 'tpu' }])('names a bad setting: %o', async (env) => {
  await expect(newEngine({ env }).open(TINY)).rejects.toThrow(Object.keys(env)[0]);
});
