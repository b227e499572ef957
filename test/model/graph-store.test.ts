import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it, vi } from 'vitest';
import { graphsFolder, storedGraph } from '../../src/model/graph-store';
import { Graph } from '../../src/model/onnx/graph';
import { useEmptyHome } from './fixtures';

useEmptyHome();

function graphOf(compute: () => Promise<Uint8Array[]> = async () => [Uint8Array.of(1, 2, 3)]): Graph {
  const graph = new Graph();
  graph.weights([['uint8', [3]]], compute);
  return graph;
}

it('builds a graph once, even when asked twice at a time', async () => {
  const write = vi.fn(() => graphOf());
  const [first, second] = await Promise.all([storedGraph('twice', write, {}), storedGraph('twice', write, {})]);
  expect(second).toBe(first);
  expect(write).toHaveBeenCalledTimes(1);
});

it('builds a graph again whose weights were changed', async () => {
  const weights = path.join(path.dirname(await storedGraph('changed', graphOf, {})), 'weights.bin');
  writeFileSync(weights, Uint8Array.of(9, 9, 9));
  await storedGraph('changed', graphOf, {});
  expect([...readFileSync(weights)]).toEqual([1, 2, 3]);
});

it('clears away what a killed build left', async () => {
  const left = path.join(graphsFolder(), 'unfinished-abc');
  mkdirSync(left, { recursive: true });
  await storedGraph('after a kill', graphOf, {});
  expect(existsSync(left)).toBe(false);
});

it('names a full disk, leaves nothing behind, and works at the next try', async () => {
  const before = readdirSync(graphsFolder());
  const full = () => graphOf(() => Promise.reject(Object.assign(new Error('write failed'), { code: 'ENOSPC' })));
  await expect(storedGraph('full', full, {})).rejects.toThrow(/the disk is full/);
  expect(readdirSync(graphsFolder())).toEqual(before);
  expect(existsSync(await storedGraph('full', graphOf, {}))).toBe(true);
});
