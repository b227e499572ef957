import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, it, onTestFinished, vi } from 'vitest';
import { isUnconverted, resolveCheckpoint } from '../../../src/model/checkpoint';
import { listHubFiles } from '../../../src/model/download/hub';
import { folderWith } from '../../training/projects';
import { useEmptyHome } from '../fixtures';
import { useTestHub } from './test-hub';

useEmptyHome();
// For its settings, which keep every request on this machine.
useTestHub();

it.each([
  [['pytorch_model.bin', 'training_args.bin'], 'pytorch_model.bin'],
  [['pytorch_model.bin', 'model.safetensors'], 'model.safetensors'],
])('of %s, only %s is fetched', async (names, wanted) => {
  const listing = JSON.stringify(names.map((path) => ({ path, size: 1, oid: '0' })));
  const hub = createServer((_request, response) => response.end(listing)).listen(0, '127.0.0.1');
  onTestFinished(() => void hub.close());
  await once(hub, 'listening');
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${(hub.address() as AddressInfo).port}`);
  expect((await listHubFiles('test/old')).map(({ name }) => name)).toEqual([wanted]);
});

it('converts once, again after a change, and keeps nothing of a failure', async () => {
  const folder = folderWith({ 'config.json': '{}', 'pytorch_model.bin': 'first' });
  await expect(resolveCheckpoint(folder)).rejects.toThrow(/has a \.bin file and no safetensors/);
  await expect(resolveCheckpoint(folder, { convert: () => Promise.reject(new Error('cut')) })).rejects.toThrow('cut');
  expect(isUnconverted(folder)).toBe(true);

  const copy = await resolveCheckpoint(folder, { convert: async (_pickles, out) => writeFileSync(out, '') });
  expect(await resolveCheckpoint(folder)).toBe(copy);
  writeFileSync(`${folder}/pytorch_model.bin`, 'the second');
  expect(isUnconverted(folder)).toBe(true);
});
