import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { PaperReader } from '../../src/paper/read';
import type { Paper } from '../../src/paper/types';
import { article, figure, tex, writeProject } from './project';

const PROJECT = {
  'main.tex': article(tex`\input{part}`, tex`\graphicspath{{art/}}`),
  'part.tex': figure('tea') + figure('linked'),
  'art/other.pdf': '',
  'elsewhere/target.pdf': '',
};

function opened(): { at: (name: string) => string; read: (unsaved?: Map<string, string>) => Paper } {
  const folder = writeProject(PROJECT);
  const reader = new PaperReader({ workspace: [folder] });
  const at = (name: string): string => path.join(folder, name);
  return { at, read: (unsaved) => reader.read(at('main.tex'), unsaved) };
}

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_000 }));
afterEach(() => void vi.useRealTimers());

test('a paper is not read again while nothing changes', () => {
  const { read } = opened();
  expect(read()).toBe(read());
});

test('files that have only just changed are not relied on', () => {
  vi.useRealTimers();
  const { at, read } = opened();
  writeFileSync(at('part.tex'), figure('jam'));
  expect(read()).not.toBe(read());
});

test('a change on disk or in unsaved text is seen', () => {
  const { at, read } = opened();
  const caption = (unsaved?: Map<string, string>): unknown => read(unsaved).figures[0]?.caption?.text;
  expect(caption()).toBe('About tea.');
  writeFileSync(at('part.tex'), figure('coffee'));
  expect(caption()).toBe('About coffee.');
  for (const name of ['jam', 'ham']) expect(caption(new Map([[at('part.tex'), figure(name)]]))).toBe(`About ${name}.`);
  expect(caption()).toBe('About coffee.');
});

test('a graphic that appears is seen', async () => {
  const { at, read } = opened();
  expect(read().figures[0]?.graphics[0]?.file).toBeNull();
  // The folder's time must move on.
  await new Promise((resolve) => setTimeout(resolve, 30));
  writeFileSync(at('art/tea.pdf'), '');
  expect(read().figures[0]?.graphics[0]?.file?.path).toBe(at('art/tea.pdf'));
});

test.skipIf(process.platform === 'win32')('a link whose target goes is seen', () => {
  const { at, read } = opened();
  symlinkSync(at('elsewhere/target.pdf'), at('art/linked.pdf'));
  expect(read().figures[1]?.graphics[0]?.file).not.toBeNull();
  rmSync(at('elsewhere/target.pdf'));
  expect(read().figures[1]?.graphics[0]?.file).toBeNull();
});
