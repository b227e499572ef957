import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { homePath } from '../system/places';
import { type Graph, GRAPH_FILE } from './onnx/graph';
import { changeFolder, fileStamp, folderBytes, namesIn } from './storage';
import type { PrepareOptions } from './types';

/** Raise it with any change to the graphs or their weights, so that kept ones are built again. */
const GRAPH_VERSION = 4;

/** One model has up to three: text with and without its adapter, and vision. */
const ALWAYS_KEPT = 3;
const KEPT_BYTES = 1.5e9;
const STAMPS_FILE = 'stamps.txt';
const UNFINISHED = 'unfinished-';

export function graphsFolder(): string {
  return homePath('graphs');
}

/** The file of the graph that `identity` stands for. It is built if it is missing or was changed since. */
export async function storedGraph(identity: unknown, write: () => Graph, options: PrepareOptions): Promise<string> {
  const name = createHash('sha256')
    .update(JSON.stringify([GRAPH_VERSION, identity]))
    .digest('hex')
    .slice(0, 24);
  const folder = path.join(graphsFolder(), name);
  if (!(await isIntact(folder))) {
    await changeFolder(graphsFolder(), options, async () => {
      if (await isIntact(folder)) return;
      await makeRoom();
      await build(folder, write(), options);
    });
  }
  // The time orders the graphs by use. A read-only home serves all the same.
  await utimes(folder, new Date(), new Date()).catch(() => undefined);
  return path.join(folder, GRAPH_FILE);
}

export function discardGraph(graphFile: string): Promise<void> {
  return removeFolder(path.dirname(graphFile));
}

export function discardAllGraphs(): Promise<void> {
  return changeFolder(graphsFolder(), {}, () => removeFolder(graphsFolder()));
}

function removeFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true });
}

function stampsOf(folder: string): string {
  const names = namesIn(folder).filter((name) => name !== STAMPS_FILE);
  return names
    .sort()
    .map((name) => `${name} ${fileStamp(path.join(folder, name))}\n`)
    .join('');
}

async function isIntact(folder: string): Promise<boolean> {
  const recorded = await readFile(path.join(folder, STAMPS_FILE), 'utf8').catch(() => '');
  return recorded !== '' && recorded === stampsOf(folder);
}

async function build(folder: string, graph: Graph, options: PrepareOptions): Promise<void> {
  await mkdir(graphsFolder(), { recursive: true });
  const unfinished = await mkdtemp(path.join(graphsFolder(), UNFINISHED));
  try {
    await graph.save(unfinished, options);
    await writeFile(path.join(unfinished, STAMPS_FILE), stampsOf(unfinished));
    await removeFolder(folder);
    await rename(unfinished, folder);
  } finally {
    await removeFolder(unfinished);
  }
}

/** Removes what killed builds left, and the graphs used longest ago. */
async function makeRoom(): Promise<void> {
  const graphs = await Promise.all(
    namesIn(graphsFolder()).map(async (name) => {
      const folder = path.join(graphsFolder(), name);
      return { folder, usedAt: name.startsWith(UNFINISHED) ? 0 : (await stat(folder)).mtimeMs };
    }),
  );
  let bytes = 0;
  for (const [rank, { folder, usedAt }] of graphs.sort((a, b) => b.usedAt - a.usedAt).entries()) {
    bytes += folderBytes(folder);
    const isSpare = usedAt === 0 || (rank >= ALWAYS_KEPT && bytes > KEPT_BYTES);
    // Windows refuses to remove a graph that another window has loaded.
    if (isSpare) await removeFolder(folder).catch(() => undefined);
  }
}
