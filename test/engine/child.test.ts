import { buildSync } from 'esbuild';
import { afterEach, expect, test, vi } from 'vitest';
import { Child, ChildTimedOut } from '../../src/engine/child';
import { InputError } from '../../src/system/errors';
import type { methods } from '../fixtures/engine/child';

const script = '.cache/test-child.js';
buildSync({ entryPoints: ['test/fixtures/engine/child.ts'], outfile: script, bundle: true, platform: 'node' });
const child = new Child<typeof methods>(script);
const doubled = async () => [...(await child.call('double', Uint8Array.of(1, 2)))];
afterEach(() => child.dispose());

test('carries bytes and progress', async () => {
  const onProgress = vi.fn();
  expect([...(await child.call('double', Uint8Array.of(4), { onProgress }))]).toEqual([8]);
  expect(onProgress).toHaveBeenCalledWith('half way');
});

test('an InputError stays one', async () => {
  await expect(child.call('refuse', undefined)).rejects.toStrictEqual(new InputError('plot.pdf is encrypted.'));
});

test('a crash names its cause, and the next call works', async () => {
  await expect(child.call('crash', undefined)).rejects.toThrow(/exit status 3.*out of memory/);
  expect(await doubled()).toEqual([2, 4]);
});

test('a hung child is killed, and the next call works', async () => {
  await expect(child.call('hang', undefined, { timeoutMs: 500 })).rejects.toThrow(ChildTimedOut);
  expect(await doubled()).toEqual([2, 4]);
});

test('a cancel keeps the process', async () => {
  await doubled();
  const { pid } = child;
  await expect(child.call('wait', null, { signal: AbortSignal.timeout(20) })).rejects.toThrow(/abort/);
  await doubled();
  expect(child.pid).toBe(pid);
});

test('an idle child is let go', async () => {
  const brief = new Child<typeof methods>(script, { idleMs: 10 });
  await brief.call('double', Uint8Array.of(1));
  await expect.poll(() => brief.pid).toBeUndefined();
});
