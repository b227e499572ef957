import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, vi } from 'vitest';
import { downloadFolder } from '../../src/model/download/store';
import { installPath } from '../../src/system/places';
import { useTestHub, WEIGHTS } from '../model/download/test-hub';
import { useEmptyHome } from '../model/fixtures';
import { article, figure, tex, writeProject } from '../paper/project';

const home = useEmptyHome();
const hub = useTestHub();

const MODEL = 'test/tiny';
const SOURCE = article(tex`Figure~\ref{fig:lids} shows how long the tea stays warm. ${figure('lids', '')}`);

function paper(): string {
  const chart = readFileSync(installPath('media', 'example', 'figures', 'lids.pdf'));
  return writeProject({ 'main.tex': SOURCE, 'lids.pdf': chart });
}

/** Runs `suggest --write`, and waits until none of its processes is left. */
async function suggest(folder: string, model: string, mishap = '') {
  const log = path.join(home, 'mishaps.txt');
  rmSync(log, { force: true });
  const NODE_OPTIONS = `--import ${pathToFileURL(installPath('test', 'fixtures', 'engine', 'mishaps.mjs'))}`;
  const options = { cwd: folder, env: { ...process.env, NODE_OPTIONS, MISHAP: mishap, MISHAP_LOG: log } };
  const command = [installPath('dist', 'cli.js'), 'suggest', 'main.tex', '--write', '--model', model];
  const shell = `${mishap === 'short write' ? 'ulimit -f 2;' : ''} exec "$0" "$@"`;
  const [ending, stderr] = await new Promise<[unknown, string]>((resolve) =>
    execFile('sh', ['-c', shell, process.execPath, ...command], options, (error, _, text) =>
      resolve([error?.signal ?? error?.code ?? 0, text]),
    ),
  );
  const events = readFileSync(log, 'utf8');
  const pids = Array.from(events.matchAll(/^process (\d+)/gm), ([, pid]) => Number(pid));
  await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), { timeout: 60_000 });
  return { ending, stderr, events, source: readFileSync(path.join(folder, 'main.tex'), 'utf8') };
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container nothing may collect an orphan that has ended.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

const WRITTEN = { ending: 0, source: expect.stringMatching(/\\caption\{.+\}\n/) };

describe.skipIf(process.platform === 'win32')('cutline suggest --write', () => {
  it('loses nothing when it is killed, leaves no process, and then works with no connection', async () => {
    const folder = paper();
    const killed = { ending: 'SIGKILL', source: SOURCE };
    const downloading = await suggest(folder, MODEL, 'killed while building');
    expect(downloading).toMatchObject({ ...killed, events: expect.stringContaining('connection') });
    expect(await suggest(folder, MODEL, 'killed while generating')).toMatchObject(killed);
    expect(await suggest(folder, 'none', 'killed while writing')).toMatchObject(killed);
    expect(readdirSync(folder)).toHaveLength(3);
    writeFileSync(path.join(folder, 'main.tex.20250101'), SOURCE);

    const drafting = await suggest(folder, MODEL);
    expect(drafting).toMatchObject(WRITTEN);
    expect(drafting.events).toMatch(/model-child[^]*graphics-child/);
    expect(readdirSync(folder)).toEqual(['lids.pdf', 'main.tex', 'main.tex.20250101']);
    expect(drafting.events).not.toContain('connection');
  });

  it('fetches a model again that is corrupt in the cache', async () => {
    const weights = path.join(downloadFolder(MODEL), 'model.safetensors');
    await suggest(paper(), MODEL);
    writeFileSync(weights, WEIGHTS.subarray(0, 1000));
    expect(await suggest(paper(), MODEL)).toMatchObject(WRITTEN);
    expect([readFileSync(weights).equals(WEIGHTS), hub.ranges.length > 0]).toEqual([true, true]);
  });

  it('names a full disk, and leaves the folder as it was', async () => {
    const folder = paper();
    const stderr = expect.stringContaining('main.tex was not changed, because the disk is full');
    expect(await suggest(folder, 'none', 'full disk')).toMatchObject({ ending: 2, stderr, source: SOURCE });
    expect(readdirSync(folder)).toEqual(['lids.pdf', 'main.tex']);
  });

  it('does not cut the file off where the disk fills up', async () => {
    const folder = paper();
    const source = SOURCE + '% A long thesis.\n'.repeat(500);
    writeFileSync(path.join(folder, 'main.tex'), source);
    expect(await suggest(folder, 'none', 'short write')).toMatchObject({ ending: 2, source });
    expect(readdirSync(folder)).toEqual(['lids.pdf', 'main.tex']);
  });
});
