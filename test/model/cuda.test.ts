import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { zipSync } from 'fflate';
import { InferenceSession } from 'onnxruntime-node';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { ModelEngine } from '../../src/engine/model-client';
import { fetchCudaProvider } from '../../src/model/cuda/fetch';
import { cudaFolder, hasCudaProvider, PROVIDER_LIBRARIES, RUNTIME_VERSION } from '../../src/model/cuda/folder';
import { chooseDevice } from '../../src/model/device';
import { ModelRunner } from '../../src/model/runner';
import { resolveModel } from '../../src/model/source';
import tiny from '../fixtures/model/tiny.json';
import { writeProject } from '../paper/project';
import { meanError, picture, TINY, TINY_TOLERANCE, TINY_TRAINED, useEmptyHome } from './fixtures';

useEmptyHome();
afterEach(() => vi.restoreAllMocks());

it('the graphs for CUDA, run on the CPU, score as transformers does', async () => {
  const create = InferenceSession.create;
  const asked = vi
    .spyOn(InferenceSession, 'create')
    .mockImplementation((graph, options) => create(graph, { ...options, executionProviders: ['cpu'] }));
  const runner = new ModelRunner(['cuda-fp16', 'cpu']);
  const prompt = { text: tiny.question, image: picture() };
  const [scored] = await runner.generate(await resolveModel(TINY_TRAINED), prompt, [
    { start: tiny.answer, maxTokens: 0 },
  ]);
  expect(meanError(scored!, tiny.adapted.image)).toBeLessThan(TINY_TOLERANCE);
  expect(runner.target).toBe('cuda-fp16');
  expect(asked).toHaveBeenCalledWith(expect.any(String), expect.objectContaining({ executionProviders: ['cuda'] }));
  await runner.release();
});

describe.runIf(process.platform === 'linux' && process.arch === 'x64')('the CUDA provider', () => {
  const name = 'microsoft.ml.onnxruntime.gpu.linux';
  const archive = zipSync(
    Object.fromEntries(PROVIDER_LIBRARIES.map((file) => [`runtimes/linux-x64/native/${file}`, Buffer.from(file)])),
  );
  const feed = createServer(({ url }, response) => {
    const resources = [{ '@type': 'PackageBaseAddress/3.0.0', '@id': at('flat/') }];
    if (url === '/index.json') response.end(JSON.stringify({ resources }));
    else if (url === `/flat/${name}/${RUNTIME_VERSION}/${name}.${RUNTIME_VERSION}.nupkg`) response.end(archive);
    else response.writeHead(404).end();
  });
  const at = (route: string): string => `http://127.0.0.1:${(feed.address() as AddressInfo).port}/${route}`;
  const fetchFrom = (route: string): Promise<void> => {
    vi.stubEnv('CUTLINE_NUGET_FEED', at(route)).stubEnv('no_proxy', '*');
    return fetchCudaProvider(() => undefined);
  };
  beforeAll(() => once(feed.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => void feed.close());

  it('is named when it is missing, and so is a feed that lacks it', async () => {
    expect(await chooseDevice('cuda')).toMatchObject({
      targets: ['cpu'],
      reason: expect.stringContaining('cutline cuda'),
    });
    await expect(fetchFrom('elsewhere.json')).rejects.toThrow(/answered 404/);
    expect(hasCudaProvider()).toBe(false);
  });

  it('is fetched into the home folder, and the CPU stands in when it does not load', async () => {
    await fetchFrom('index.json');
    const engine = new ModelEngine({ env: { CUTLINE_DEVICE: 'cuda' } });
    try {
      expect(await engine.hardware()).toMatchObject({ refused: true, reason: expect.stringContaining(cudaFolder()) });
      expect((await engine.open(TINY)).device).toBe('cpu');
    } finally {
      engine.dispose();
    }
  });

  it('names the libraries that NVIDIA must give, and then its driver', async () => {
    await fetchFrom('index.json');
    const listing = 'libcublas.so.13 => not found\nlibm.so.6 => /lib/libm.so.6\nlibcudnn.so.9 => not found';
    const tools = writeProject({ ldd: `#!/bin/sh\necho '${listing}'` });
    chmodSync(path.join(tools, 'ldd'), 0o755);
    const { PATH } = process.env;
    vi.stubEnv('PATH', tools);
    expect((await chooseDevice('cuda')).reason).toContain('needs libcublas.so.13, libcudnn.so.9.');

    vi.stubEnv('PATH', PATH);
    const failure = new Error('CUDA failure 35: CUDA driver version is insufficient for CUDA runtime version');
    vi.spyOn(InferenceSession, 'create').mockRejectedValue(failure);
    expect((await chooseDevice('cuda')).reason).toContain('driver is missing or too old');
  });
});
