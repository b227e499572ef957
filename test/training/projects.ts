/** Small invented papers on disk, for the tests of training. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import type { FigureReader } from '../../src/chart/types';
import { paperSource } from './paper-source';

function writeFiles(folder: string, files: Readonly<Record<string, string | Uint8Array>>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
}

/** A folder that lasts for one test. */
export function folderWith(files: Readonly<Record<string, string | Uint8Array>> = {}): string {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'cutline tést ')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

/** A project for each subject, with that many figures. */
export function projects(figures: Readonly<Record<string, number>>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(figures).map(([subject, count]) => [`${subject}/main.tex`, paperSource(subject, count)]),
  );
}

/** Sees no chart in any file, and draws each as two pixels. */
export const blankReader: FigureReader = {
  read: async () => ({ chart: { source: 'bitmap', panels: [], words: [] }, facts: [], summary: '' }),
  sheet: async () => ({ width: 2, height: 1, rgb: Uint8Array.of(255, 0, 0, 0, 0, 255) }),
  thumbnail: async () => '',
};
