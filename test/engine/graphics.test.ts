import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { GraphicsEngine } from '../../src/engine/graphics-client';
import { render } from '../../src/graphics/render';
import { homePath } from '../../src/system/places';
import { encodePng } from '../../src/system/png';
import { fixture, pdf, text, useFolder } from '../graphics/figures';

const write = useFolder();
const saying = (words: string, name = 'a.pdf') => ({ path: write(name, pdf(text(words, 10, 40, 24))) });
let confinedTo: string[] | undefined;
let engine: GraphicsEngine;

beforeEach(() => {
  confinedTo = undefined;
  engine = new GraphicsEngine({ confinedTo: () => confinedTo });
});
afterEach(() => {
  vi.useRealTimers();
  engine.dispose();
});

it('remembers a result until its file, its data or the trust in it changes', async () => {
  const file = saying('first');
  const reading = await engine.read(file);
  expect(await engine.read(file)).toBe(reading);
  expect((await engine.read(saying('other'))).chart.words).toEqual(['other']);

  const drawing = {
    latex: '\\begin{axis}\\addplot table {a.dat};\\end{axis}',
    folder: path.dirname(file.path),
    span: { file: '', start: 0, end: 0, line: 1 },
  };
  const points = async () => (await engine.read(drawing)).chart.panels[0]!.series[0]!.points;
  expect(await points()).toEqual([]);
  write('a.dat', '1 2\n');
  expect(await points()).toEqual([[1, 2]]);

  confinedTo = [path.dirname(write('inner/main.tex', ''))];
  await expect(engine.read(file)).rejects.toThrow('outside the workspace');
});

it('goes on after a bad file, a cancelled read and a dead process', async () => {
  const file = saying('still here');
  await expect(engine.thumbnail({ path: write('bad.pdf', '%PDF-1.4') })).rejects.toThrow(
    'bad.pdf is a damaged PDF file',
  );
  const cancel = new AbortController();
  const cancelled = engine.read(file, { signal: cancel.signal });
  cancel.abort();
  await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' });

  const [doomed, next] = [engine.thumbnail(file), engine.read(file)];
  process.kill(engine.pids[0]!, 'SIGKILL');
  await expect(doomed).rejects.toThrow('a.pdf could not be read');
  expect((await next).chart.words).toEqual(['still here']);
});

it.skipIf(process.platform === 'win32')(
  'gives up on a file after 20 s, does not try it again at once, and restarts',
  async () => {
    await engine.read(saying('warm'));
    const slow = saying('slow', 'slow.pdf');
    process.kill(engine.pids[0]!, 'SIGSTOP');
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const refused = expect(engine.read(slow)).rejects.toThrow('slow.pdf took over the limit of 20 s');
    await vi.advanceTimersByTimeAsync(20_001);
    await refused;
    vi.useRealTimers();
    await expect(engine.read(slow)).rejects.toThrow('took over the limit');
    expect((await engine.read(saying('next'))).chart.words).toEqual(['next']);
  },
);

it('runs OCR in a process of its own, keeps the result on disk, and leaves no process', async () => {
  const file = { path: write('a.png', encodePng(await render(saying('Velocity'), 400))) };
  expect((await engine.read(file, { ocr: false })).chart.words).toEqual([]);
  expect((await engine.read(file)).chart.words).toEqual(['Velocity']);
  await engine.read({ path: fixture('signs.pdf') });
  const kept = readdirSync(homePath('figures')).map((name) => readFileSync(homePath('figures', name), 'utf8'));
  expect(kept).toEqual([expect.stringContaining('Velocity')]);

  const { pids } = engine;
  expect(pids).toHaveLength(2);
  engine.dispose();
  for (const pid of pids) await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), { timeout: 20_000 });
});
