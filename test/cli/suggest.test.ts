import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';

const SOURCE = String.raw`\documentclass{article}
\usepackage[latin1]{inputenc}
\begin{document}
Figure~\ref{fig:a} shows the café's takings by month. Figure~\ref{fig:b} shows its costs.
\begin{figure}
  \includegraphics{gone}
  \caption{}\label{fig:a}
\end{figure}
\begin{figure}\caption{My own words.}\label{fig:b}\end{figure}
\end{document}
`.replaceAll('\n', '\r\n');

let folder: string;
const source = () => readFileSync(path.join(folder, 'main.tex'), 'latin1');
beforeEach(() => {
  folder = mkdtempSync(path.join(tmpdir(), 'cutline-suggest-'));
  writeFileSync(path.join(folder, 'main.tex'), SOURCE, 'latin1');
});
afterEach(() => rmSync(folder, { recursive: true }));

function suggest(...flags: string[]) {
  // Nothing listens on port 1, so the hub is out of reach.
  const env = { ...process.env, CUTLINE_HOME: path.join(folder, 'home'), HF_ENDPOINT: 'http://127.0.0.1:1' };
  const command = [path.resolve('dist/cli.js'), 'suggest', 'main.tex', ...flags];
  return spawnSync(process.execPath, command, { cwd: folder, env, encoding: 'utf8' });
}

test('with no hub in reach it gives the rule-made drafts and says why', () => {
  const { status, stdout, stderr } = suggest('--missing', '--json');
  const latex = "The café's takings by month.";
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    model: null,
    figures: [
      { label: 'fig:a', file: 'main.tex', line: 5, drafts: [{ latex, text: expect.any(String), source: 'rule' }] },
    ],
  });
  expect(stderr).toMatch(/127\.0\.0\.1.*made by rule.*gone was not found/s);
});

test('--write fills empty captions and keeps every other byte', () => {
  expect(suggest('--model', 'none', '--write').status).toBe(0);
  expect(source()).toBe(SOURCE.replace('\\caption{}', "\\caption{The café's takings by month.}"));
});

test('--write replaces a written caption only when its figure is named', () => {
  suggest('--model', 'none', '--write', '--figure', 'fig:b');
  expect(source()).toBe(SOURCE.replace('My own words.', 'Its costs.'));
});

test('names the model that ran as it was given', () => {
  const model = path.resolve('test/fixtures/model/tiny-trained');
  expect(JSON.parse(suggest('--model', model, '--missing', '--json').stdout).model).toBe(model);
});

test.each([
  [['--figure', 'fig:z'], /no figure labelled fig:z.*fig:a, fig:b/],
  [['--figure', 'fig:a', '--missing'], /cannot be used with/],
  [['--model', './nowhere'], /nowhere/],
])('%s is refused with its cause', (flags, cause) => {
  const { status, stderr } = suggest(...flags);
  expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
});

test('the captions are written though nobody reads the notes', async () => {
  const command = [path.resolve('dist/cli.js'), 'suggest', 'main.tex', '--missing', '--write', '--model', 'none'];
  const child = spawn(process.execPath, command, { cwd: folder });
  child.stdout.destroy();
  child.stderr.destroy();
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(source()).toContain('takings by month.}');
});

test('two figures that share a mention do not get the same caption', () => {
  const figures = ['a', 'b'].map((name) => String.raw`\begin{figure}\caption{}\label{fig:${name}}\end{figure}`);
  const text = String.raw`\cref{fig:a,fig:b} show the takings by month. \cref{fig:a,fig:b} plot the costs of each season.`;
  writeFileSync(
    path.join(folder, 'main.tex'),
    SOURCE.replace(/Figure~.*\\end\{figure\}/s, [text, ...figures].join('\n')),
  );
  expect(suggest('--model', 'none', '--write').status).toBe(0);
  const captions = [...source().matchAll(/\\caption\{(.+?)\}/g)].map(([, caption]) => caption);
  expect(new Set(captions).size).toBe(2);
});
