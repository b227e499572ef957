import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { readDrawing } from '../../src/chart/pgfplots/drawing';
import { constantValue } from '../../src/chart/pgfplots/expression';
import { Access } from '../../src/graphics/access';
import { useFolder } from '../graphics/figures';

const write = useFolder();
const tex = String.raw;

const panelsOf = (source: string) =>
  readDrawing(source, path.dirname(write('main.tex', '')), new Access()).chart.panels;
const axis = (options: string, content: string, name = 'axis') =>
  `\\begin{tikzpicture}\\begin{${name}}[${options}]\n${content}\n\\end{${name}}\\end{tikzpicture}`;
/** Each series as `name: x y, x y`. */
const seriesOf = (source: string) =>
  panelsOf(source).flatMap(({ series }) =>
    series.map(({ name, points }) => `${name ?? ''}: ${points.map((point) => point.join(' ')).join(', ')}`),
  );

it('reads titles, scales, coordinates and the legend', () => {
  const content = tex`\addplot+[red] coordinates {(1,1e-3) +- (0,1) % (2,9)
    (10,0.5) [meta] (100,nan)}; \addlegendentry{$\alpha = 1$}`;
  expect(panelsOf(axis(tex`title={Fit, final}, xlabel=Size, ylabel={Error (\%)}`, content, 'loglogaxis'))).toEqual([
    {
      title: 'Fit, final',
      kind: 'line',
      x: { label: 'Size', scale: 'log' },
      y: { label: 'Error (%)', scale: 'log' },
      // prettier-ignore
      series: [{ name: 'α = 1', points: [[1, 0.001], [10, 0.5]] }],
    },
  ]);
});

it.each([
  ['symbolic bars', 'ybar, symbolic x coords={a,b c}', tex`\addplot coordinates {(b c,2) (a,1)};`, [': a 1, b c 2']],
  [
    'horizontal bars, from the top',
    'xbar, symbolic y coords={a,b}',
    tex`\addplot coordinates {(1,a) (2,b)};`,
    [': b 2, a 1'],
  ],
  [
    'tick labels',
    'ybar, xtick={1,...,2}, xticklabels={One,Two}',
    tex`\addplot coordinates {(1,5) (2,6)};`,
    [': One 5, Two 6'],
  ],
  [
    'tick labels that are the numbers',
    'xtick={1000}, xticklabels={1k}',
    tex`\addplot coordinates {(500,5) (1000,6)};`,
    [': 500 5, 1000 6'],
  ],
  [
    'dates',
    'date coordinates in=x',
    tex`\addplot coordinates {(2020-01-01,5) (2020-02-01,6)};`,
    [': 2020-01-01 5, 2020-02-01 6'],
  ],
  ['limits', 'xmax=2, ymin=1', tex`\addplot coordinates {(0,0) (1,1) (2,2) (3,3)};`, [': 1 1, 2 2']],
  ['intervals', 'ybar interval', tex`\addplot coordinates {(0,4) (2,5) (4,5)};`, [': 1 4, 3 5']],
  ['an expression', 'domain=0:90, samples=3', tex`\addplot {2*sin(x)^2};`, [': 0 0, 45 1, 90 2']],
  ['a parametric plot', '', tex`\addplot[samples at={1,2}] ({2*x}, {-x^2});`, [': 2 -1, 4 -4']],
  [
    'a loop',
    '',
    tex`\foreach \k/\n in {1/A, 2/B} {\addplot[samples at={1,2}] {\k*x}; \addlegendentry{\n}}`,
    ['A: 1 1, 2 2', 'B: 1 2, 2 4'],
  ],
  ['a macro', '', tex`\def\top{7}\addplot coordinates {(0,1) (1,\top)};`, [': 0 1, 1 7']],
  ['an inline table', '', '\\addplot table[x=n, y expr=\\thisrow{t}/10] {\nt n\n10 1\n20 2\n};', [': 1 1, 2 2']],
  ['rows that end in a break', '', tex`\addplot table[row sep=crcr] {1 2\\ 3 4\\};`, [': 1 2, 3 4']],
  [
    'legend entries past forgotten plots and images',
    '',
    tex`\addplot[forget plot] coordinates {(0,0) (1,9)}; \addlegendimage{empty legend}
      \addplot coordinates {(0,1) (1,2)}; \addplot coordinates {(0,5) (1,5)}; \legend{Heading, Ours}`,
    ['Ours: 0 1, 1 2'],
  ],
  [
    'prepared boxes',
    'boxplot/draw direction=y, xtick={1}, xticklabels={A}',
    tex`\addplot[boxplot prepared={median=2, lower quartile=1}] coordinates {};`,
    ['median: A 2', 'lower quartile: A 1'],
  ],
])('reads %s', (_, options, content, expected) => {
  expect(seriesOf(axis(options, content))).toEqual(expected);
});

it.each([
  ['a filter', '', tex`\addplot[y filter/.code={\pgfmathparse{#1*100}}] coordinates {(0,1) (1,2)};`],
  ['a filter in a style', 'mine/.style={x filter/.code={}}', tex`\addplot[mine] coordinates {(0,1) (1,2)};`],
  ['labels that are not the values', 'ytick={1,2}, yticklabels={10,100}', tex`\addplot coordinates {(0,1) (1,2)};`],
  ['an unknown function', '', tex`\addplot {process(x)};`],
  ['an unknown column', '', '\\addplot table[y=c] {\na b\n1 2\n};'],
  ['three dimensions', '', tex`\addplot3 coordinates {(0,1,2) (1,2,3)};`],
])('gives a name and no numbers for %s', (_, options, content) => {
  expect(seriesOf(axis(options, tex`${content} \legend{A}`))).toEqual(['A: ']);
});

it('reads the panels of a group, which share a legend', () => {
  const plots = (y: number) =>
    tex`\addplot[red] coordinates {(0,${y}) (1,0)}; \addplot[blue] coordinates {(0,0) (1,${y})};`;
  const source = axis(
    'group style={group size=2 by 1}',
    tex`\nextgroupplot[title=P] ${plots(1)} \legend{A,B} \nextgroupplot[title=Q] ${plots(2)}`,
    'groupplot',
  );
  expect(panelsOf(source).map(({ title }) => title)).toEqual(['P', 'Q']);
  expect(seriesOf(source).slice(2)).toEqual(['A: 0 2, 1 0', 'B: 0 0, 1 2']);
});

it('lays a second axis over the first, and reads stacks and pies', () => {
  const source = tex`\pgfplotsset{bars/.style={ybar stacked}}\begin{tikzpicture}
    \begin{axis}[bars] \addplot coordinates {(1,2)}; \end{axis}
    \begin{axis}[axis y line*=right, ylabel=Cost] \addplot coordinates {(1,3)}; \end{axis} \pie{30/A, 70/B} \end{tikzpicture}`;
  expect(panelsOf(source)).toMatchObject([
    { kind: 'bar', stacked: true, secondY: { label: 'Cost' }, series: [{}, { kind: 'line', onSecondAxis: true }] },
    { kind: 'pie', y: { unit: '%' } },
  ]);
  expect(seriesOf(source).at(-1)).toBe(': A 30, B 70');
});

describe('data files', () => {
  const plot = (source: string) => axis('', tex`\addplot table[col sep=comma, x=n, y=time taken] {${source}};`);
  const CSV = '\ufeffn,time taken\r\n1,0.5\r\n# note\r\n2,\r\n3,1.5\r\n';

  it('are read by name, through a macro, and from filecontents', () => {
    write('data/run_1.csv', CSV);
    const sources = [
      plot('data/run_1.csv'),
      tex`\pgfplotstableread[col sep=comma]{data/run_1.csv}\runs ${plot('\\runs')}`,
      `\\begin{filecontents*}{made.csv}\n${CSV.slice(1)}\\end{filecontents*}\n${plot('made.csv')}`,
    ];
    for (const source of sources) expect(seriesOf(source)).toEqual([': 1 0.5, 3 1.5']);
  });

  it('are named when they are missing, or outside an untrusted workspace', () => {
    write('private.csv', CSV);
    const folder = path.dirname(write('paper/main.tex', ''));
    expect(readDrawing(plot('lost.csv'), folder, new Access()).summary).toContain(
      'The data file lost.csv was not found.',
    );
    const { chart, summary } = readDrawing(plot('../private.csv'), folder, new Access({ confinedTo: [folder] }));
    expect(chart.panels[0]!.series[0]!.points).toEqual([]);
    expect(summary).toContain('untrusted workspace');
  });
});

it.each([
  ['1 + 2*3', 7],
  ['-2^2', -4],
  ['2^-1', 0.5],
  ['8/2/2', 2],
  ['cos(deg(pi))', -1],
  ['1 < 2 ? max(3, 4) : 5', 4],
])('works out %s', (expression, value) => {
  expect(constantValue(expression)).toBe(value);
});
