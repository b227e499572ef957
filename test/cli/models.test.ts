import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { installPath } from '../../src/system/places';
import { useTestHub } from '../model/download/test-hub';
import { useEmptyHome } from '../model/fixtures';

const home = useEmptyHome();
const hub = useTestHub();

// The hub runs in this process, which must not block.
async function cutline(...parameters: string[]) {
  const { stdout } = await promisify(execFile)(process.execPath, [
    installPath('dist', 'cli.js'),
    ...parameters,
    '--json',
  ]);
  return JSON.parse(stdout);
}

it('downloads, checks, mends, lists and removes a model', async () => {
  const { folder } = await cutline('models', 'download', 'test/tiny');
  writeFileSync(path.join(folder, 'tokenizer.json'), '{}');
  const { ok, checks } = await cutline('doctor', '--model', 'test/tiny');
  expect(ok).toBe(false);
  expect(checks.at(-1).detail).toMatch(/damaged: tokenizer\.json.*models download test\/tiny/);

  await cutline('models', 'download', 'test/tiny');
  expect(await cutline('doctor', '--model', 'test/tiny')).toMatchObject({ ok: true });
  expect(await cutline('models')).toMatchObject({
    models: [
      { default: true, installed: false },
      { name: 'test/tiny', installed: true },
    ],
  });

  await cutline('models', 'remove', 'test/tiny');
  expect(await cutline('models')).toMatchObject({ models: [{ default: true }], graphBytes: 0 });
});

it('says that the default model is missing, without fetching it', async () => {
  const { checks } = await cutline('doctor');
  expect(checks.at(-1)).toMatchObject({ ok: false, detail: expect.stringMatching(/\(1\.0 GB\) is not downloaded/) });
  expect(hub.requests).toEqual([]);
});

it('removes nothing but its own downloads', async () => {
  await expect(cutline('models', 'remove', home)).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is not a downloaded model'),
  });
});
