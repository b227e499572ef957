import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { PaperReader } from '../../src/paper/read';
import { type PaperSummary, summarize } from '../../src/paper/summary';
import type { Paper } from '../../src/paper/types';

export type Project = Record<string, string | Buffer>;

export const tex = String.raw;

/** Writes files into a folder that goes when the test ends. */
export function writeProject(files: Project): string {
  const top = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'cutline-paper-')));
  onTestFinished(() => rmSync(top, { recursive: true, force: true }));
  // The search for a root looks next door, where other tests' projects must not be.
  const folder = path.join(top, 'work', 'paper');
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

export function article(body: string, preamble = ''): string {
  return `\\documentclass{article}\n${preamble}\n\\begin{document}\n${body}\n\\end{document}\n`;
}

export function figure(name: string, caption = `About ${name}.`): string {
  return `\\begin{figure}\n  \\includegraphics{${name}}\n  \\caption{${caption}}\n  \\label{fig:${name}}\n\\end{figure}\n`;
}

export function readProject(files: Project, open = 'main.tex'): Paper {
  const folder = writeProject(files);
  return new PaperReader({ workspace: [folder] }).read(path.join(folder, open));
}

export function summaryOf(files: Project, open = 'main.tex'): PaperSummary {
  const folder = writeProject(files);
  return summarize(new PaperReader({ workspace: [folder] }).read(path.join(folder, open)), folder);
}

export const UNSAVED = path.resolve('/cutline/unsaved/buffer/main.tex');

/** Reads a paper that is only in memory. */
export function readText(text: string): Paper {
  return new PaperReader({ workspace: [], confineTo: [] }).read(UNSAVED, new Map([[UNSAVED, text]]));
}
