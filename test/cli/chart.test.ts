import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { installPath } from '../../src/system/places';
import { useFolder } from '../graphics/figures';

const write = useFolder();
const BARS = String.raw`\begin{axis}[ybar, symbolic x coords={a,b}, ylabel=Time]
  \addplot coordinates {(a,1) (b,2)}; \legend{Ours} \end{axis}`;

function chart(...parameters: string[]) {
  return spawnSync(process.execPath, [installPath('dist', 'cli.js'), 'chart', ...parameters], { encoding: 'utf8' });
}

it('prints a chart as JSON and as CSV', () => {
  const file = write('bars.tikz', BARS);
  expect(JSON.parse(chart(file, '--json').stdout)).toMatchObject({
    source: 'pgfplots',
    summary: expect.stringContaining('bar chart'),
    panels: [
      {
        title: null,
        kind: 'bar',
        x: { label: null, scale: 'category' },
        y: { label: 'Time', scale: 'linear' },
        // prettier-ignore
        series: [{ name: 'Ours', points: [['a', 1], ['b', 2]] }],
      },
    ],
  });
  expect(chart(file, '--csv').stdout).toBe('panel,series,x,y\n,Ours,a,1\n,Ours,b,2\n');
});

it('names the cause of a bad file, with exit status 2', () => {
  expect(chart(write('a.pdf', ''))).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('a.pdf is empty'),
  });
});
