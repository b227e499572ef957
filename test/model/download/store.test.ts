import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import path from 'node:path';
import { expect, it, vi } from 'vitest';
import { DEFAULT_CHECKPOINT, resolveCheckpoint } from '../../../src/model/checkpoint';
import { damagedFiles, downloadFolder, installCheckpoint, isInstalled } from '../../../src/model/download/store';
import { modelStatus } from '../../../src/model/source';
import type { ModelProgress } from '../../../src/model/types';
import { useEmptyHome } from '../fixtures';
import { stall, useTestHub, WEIGHTS } from './test-hub';

useEmptyHome();
const hub = useTestHub();

function weightsOf(name: string): string {
  return path.join(downloadFolder(name), 'model.safetensors');
}

function expectInstalled(name: string): void {
  expect(isInstalled(name)).toBe(true);
  expect(readFileSync(weightsOf(name)).equals(WEIGHTS)).toBe(true);
}

function leavePart(name: string, bytes: Uint8Array): void {
  mkdirSync(downloadFolder(name), { recursive: true });
  writeFileSync(`${weightsOf(name)}.part`, bytes);
}

it('downloads with progress, into its own folder only, and then asks nothing more', async () => {
  const { downloadBytes } = await modelStatus('test/plain');
  const seen: ModelProgress[] = [];
  const folder = await resolveCheckpoint('test/plain', { onProgress: (progress) => seen.push(progress) });
  expectInstalled('test/plain');
  expect(seen.at(-1)).toEqual({ stage: 'download', done: downloadBytes, total: downloadBytes });
  expect(existsSync(path.join(folder, '..', 'escape.json'))).toBe(false);

  hub.requests.length = 0;
  await resolveCheckpoint('test/plain');
  expect(await modelStatus('test/plain')).toEqual({ installed: true, downloadBytes: 0 });
  expect(hub.requests).toEqual([]);
});

it('knows the size of the default model, and refuses to fetch it unasked, without the hub', async () => {
  expect(await modelStatus(undefined)).toEqual({ installed: false, downloadBytes: expect.closeTo(1.02e9, -7) });
  await expect(resolveCheckpoint(DEFAULT_CHECKPOINT, { download: false })).rejects.toThrow(/is not installed/);
  expect(hub.requests).toEqual([]);
});

it('goes on after the connection breaks', async () => {
  hub.faults.push((response) => {
    stall(response);
    setTimeout(() => response.destroy(), 300);
  });
  await resolveCheckpoint('test/broken');
  expectInstalled('test/broken');
  expect(hub.ranges).toEqual([undefined, expect.stringMatching(/^bytes=[1-9]/)]);
});

it('gives up on a connection that keeps breaking at the same place', async () => {
  leavePart('test/flaky', WEIGHTS.subarray(0, 200_000));
  const cut = (response: Parameters<typeof stall>[0]) => {
    stall(response);
    response.socket!.end();
  };
  hub.faults.push(cut, cut, cut);
  await expect(resolveCheckpoint('test/flaky')).rejects.toThrow(/broke off/);
});

it('starts over when the server ignores the range, or the part on disk is wrong', async () => {
  leavePart('test/no-range', WEIGHTS.subarray(0, 1000));
  hub.faults.push((response) => response.end(WEIGHTS));
  await resolveCheckpoint('test/no-range');
  expectInstalled('test/no-range');

  leavePart('test/bad-part', new Uint8Array(1000));
  await resolveCheckpoint('test/bad-part');
  expectInstalled('test/bad-part');
});

it('keeps nothing of a file with the wrong checksum', async () => {
  hub.faults.push((response) => response.end(Buffer.alloc(WEIGHTS.length)));
  await expect(resolveCheckpoint('test/wrong')).rejects.toThrow(/model\.safetensors .* expected checksum/);
  expect([weightsOf('test/wrong'), `${weightsOf('test/wrong')}.part`].filter(existsSync)).toEqual([]);
});

it('fetches once when started twice', async () => {
  await Promise.all([resolveCheckpoint('test/twice'), resolveCheckpoint('test/twice')]);
  expectInstalled('test/twice');
  expect(hub.ranges).toHaveLength(1);
});

it('can be cancelled', async () => {
  const controller = new AbortController();
  hub.faults.push((response) => {
    stall(response);
    controller.abort();
  });
  await expect(resolveCheckpoint('test/cancelled', controller)).rejects.toMatchObject({ name: 'AbortError' });
  await resolveCheckpoint('test/cancelled');
  expectInstalled('test/cancelled');
});

it('fetches a corrupt file again, but not one that was only touched', async () => {
  await resolveCheckpoint('test/corrupt');
  utimesSync(weightsOf('test/corrupt'), 1000, 1000);
  await resolveCheckpoint('test/corrupt', { download: false });
  expect(hub.ranges).toHaveLength(1);

  writeFileSync(weightsOf('test/corrupt'), Buffer.alloc(WEIGHTS.length));
  await expect(resolveCheckpoint('test/corrupt', { download: false })).rejects.toThrow(/damaged/);
  await resolveCheckpoint('test/corrupt');
  expectInstalled('test/corrupt');
});

it('finds damage that left size and time alone when it reads every file', async () => {
  await resolveCheckpoint('test/rotten');
  utimesSync(weightsOf('test/rotten'), 1000, 1000);
  await resolveCheckpoint('test/rotten');
  writeFileSync(weightsOf('test/rotten'), Buffer.alloc(WEIGHTS.length));
  utimesSync(weightsOf('test/rotten'), 1000, 1000);
  expect(await damagedFiles('test/rotten')).toEqual(['model.safetensors']);
  await installCheckpoint('test/rotten', { recheck: true });
  expectInstalled('test/rotten');
});

it.runIf(existsSync('/dev/full'))('names a full disk', async () => {
  mkdirSync(downloadFolder('test/full'), { recursive: true });
  symlinkSync('/dev/full', `${weightsOf('test/full')}.part`);
  await expect(resolveCheckpoint('test/full')).rejects.toThrow(/the disk is full/);
});

it('names an unknown model and a hub that is out of reach', async () => {
  await expect(resolveCheckpoint('nobody/nothing')).rejects.toThrow(/answered 404.*HF_TOKEN/);
  await once(hub.server.close(), 'close');
  await expect(resolveCheckpoint(DEFAULT_CHECKPOINT)).rejects.toThrow(/out of reach \(connect ECONNREFUSED/);
});

it('goes through the proxy that the environment names', async () => {
  const tunnels: string[] = [];
  const proxy = createServer().on('connect', (request, socket) => {
    tunnels.push(request.url!);
    const upstream = connect(hub.port, '127.0.0.1').on('error', () => socket.destroy());
    socket.on('error', () => upstream.destroy()).write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(upstream).pipe(socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  vi.stubEnv('HTTP_PROXY', `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`);
  await resolveCheckpoint('test/proxied').finally(() => proxy.close());
  expectInstalled('test/proxied');
  expect(tunnels.length).toBeGreaterThanOrEqual(hub.requests.length);
});
