import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { installPath } from '../../src/system/places';
import { article, figure, tex, writeProject } from '../paper/project';

const PLOT = tex`\begin{tikzpicture}\begin{axis}[xlabel=Day, ylabel=Height]
  \addplot coordinates {(1,1) (2,3) (3,6)}; \addplot coordinates {(1,0) (2,1) (3,2)}; \legend{Oak, Ash}
\end{axis}\end{tikzpicture}`;
const MAIN = article(
  tex`See Figure~\ref{fig:trees}.
\begin{figure}${PLOT}\caption{Ash is higher than oak.}\label{fig:trees}\end{figure}
${figure('absent', '')}`,
  tex`\title{Saplings}`,
);

function cutline(...parameters: string[]) {
  const cwd = writeProject({ 'main.tex': MAIN });
  return spawnSync(process.execPath, [installPath('dist', 'cli.js'), ...parameters], { cwd, encoding: 'utf8' });
}

test('inspect prints the paper', () => {
  expect(JSON.parse(cutline('inspect', 'main.tex', '--json').stdout)).toMatchObject({
    root: 'main.tex',
    title: 'Saplings',
    abstract: null,
    figures: [
      { label: 'fig:trees', file: 'main.tex', line: 5, graphics: [], mentions: [{ file: 'main.tex', line: 4 }] },
      { label: 'fig:absent', caption: '' },
    ],
    problems: [{ file: 'main.tex', message: expect.stringContaining('absent was not found') }],
  });
});

test('check exits with 1 on warnings', () => {
  const { status, stdout } = cutline('check', 'main.tex', '--json');
  expect(status).toBe(1);
  expect(JSON.parse(stdout).findings).toMatchObject([
    { rule: 'chart-contradiction', severity: 'warning', label: 'fig:trees', file: 'main.tex', line: 7 },
    { rule: 'missing-caption' },
    { rule: 'missing-graphic' },
    { rule: 'unmentioned-figure' },
  ]);
});

test('check exits with 0 once those rules are off', () => {
  const off = ['--off', 'chart-contradiction,missing-caption', '--off', 'missing-graphic,unmentioned-figure'];
  expect(cutline('check', 'main.tex', ...off)).toMatchObject({ status: 0, stdout: '0 warnings, 0 hints\n' });
});

test.each([
  [['check', 'main.tex', '--off', 'spelling'], 'The rules are missing-caption'],
  [['inspect', 'absent.tex'], 'absent.tex does not exist'],
  [['inspect', '.'], 'is not a file'],
])('%j exits with 2', (parameters, cause) => {
  expect(cutline(...parameters)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
});
