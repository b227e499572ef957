import { describe, expect, test } from 'vitest';
import { reviewPaper, reviewText } from '../../../src/caption/review/review';
import type { Finding } from '../../../src/caption/review/types';
import { describeChart } from '../../../src/chart/describe';
import type { Chart, ChartPanel, FigureReader, Series } from '../../../src/chart/types';
import { article, figure, readProject, readText, tex } from '../../paper/project';
import { applied } from '../edit/applied';

const float = (inside: string): string => `\\begin{figure}${inside}\\end{figure}`;
const said = (findings: Finding[], rule: string): string[] =>
  findings.filter((finding) => finding.rule === rule).map(({ message }) => message);
const panels = tex`\subfloat{\includegraphics{a}}\subfloat{\includegraphics{b}}`;

describe('rules on the source', () => {
  test.each<[string, number, string]>([
    ['missing-caption', 1, float('x')],
    ['missing-caption', 1, float(tex`\caption{ \label{a}}`)],
    ['missing-caption', 0, float('x') + float(tex`\ContinuedFloat\caption{Rain.}`)],
    ['missing-caption', 0, float(tex`\lstinputlisting[caption={Code.}]{a.py}`)],
    ...[
      'TODO',
      'Caption',
      'Enter Caption',
      'Caption goes here.',
      '...',
      'Rain. TODO: units',
      tex`\todo{write}`,
      'Lorem ipsum dolor',
      'tbd',
    ].map((caption): [string, number, string] => ['placeholder-caption', 1, figure('a', caption)]),
    ...['Caption length by venue.', 'A to-do list.', '降雨量', tex`\unknown`, '$x$'].map(
      (caption): [string, number, string] => ['placeholder-caption', 0, figure('a', caption)],
    ),
    ['duplicate-caption', 1, figure('a', 'Rain.') + figure('b', 'rain')],
    ['duplicate-caption', 0, figure('a', tex`As \ref{x}.`) + figure('b', tex`As \ref{y}.`)],
    ['duplicate-caption', 0, figure('a', 'Rain.') + float(tex`\ContinuedFloat\caption{Rain.}`)],
    ['missing-graphic', 1, figure('a')],
    ['missing-graphic', 0, figure('example-image-a') + figure(tex`\unknown/a`)],
    ['unmentioned-figure', 1, `% \\ref{fig:a}\n${figure('a', tex`See \ref{fig:a}.`)}`],
    ['unmentioned-figure', 1, `\\ref{fig:a}${figure('a')}${figure('a')}`],
    ['unmentioned-figure', 0, `Figs.~1--2 agree.${figure('a')}${figure('b')}`],
    ['unmentioned-figure', 0, tex`\showme{fig:a}${figure('a')}`],
    ['unmentioned-figure', 0, tex`\input{absent}${figure('a')}`],
    ['label-before-caption', 1, float(tex`\label{a}\caption{Rain.}`)],
    ['label-before-caption', 1, float(tex`\begin{subfigure}{1cm}\label{p}\caption{P}\end{subfigure}\caption{Rain.}`)],
    ['label-before-caption', 0, float(tex`\subfloat[P]{\label{p}}\caption{\label{a}Rain.}`)],
    ['missing-panel', 1, float(tex`${panels}\caption{(a) Rain, (b) snow and \textbf{(c)} hail.}`)],
    ['missing-panel', 1, float(tex`${panels}\caption{Rain (a--c).}`)],
    ['missing-panel', 1, float(tex`${panels}\caption{Rain \subref{absent}.}`)],
    ['missing-panel', 1, tex`See Figure~\ref{f}c.` + float(tex`${panels}\caption{Rain.}\label{f}`)],
    ['missing-panel', 0, float(tex`${panels}\caption{(a) Mass (g) of f(c), (b) $(c)$ as in Figure~\ref{x}(d).}`)],
    ['missing-panel', 0, float(tex`\includegraphics{a}\caption{(a) Rain, (b) snow and (c) hail.}`)],
    ['unexplained-panels', 1, float(tex`${panels}\caption{Weather.}`)],
    ['unexplained-panels', 0, float(tex`${panels}\caption{Rain (left) and snow (right).}`)],
  ])('%s finds %i in %s', (rule, count, body) => {
    expect(said(reviewText(readText(article(body))), rule)).toHaveLength(count);
  });

  test('slides need no captions or mentions, and a rule can be turned off', () => {
    expect(reviewText(readText(article(float('x') + float('\\caption{Rain.}')).replace('article', 'beamer')))).toEqual(
      [],
    );
    expect(reviewText(readText(article(float('x'))), { off: ['missing-caption'] })).toEqual([]);
  });

  test.each([
    [float('\n  \\label{a}\n  x\n  \\caption{Rain.}\n'), float('\n  x\n  \\caption{Rain.}\n  \\label{a}\n')],
    [float('\\label{a}\\caption{Rain.}'), float('\\caption{Rain.}\\label{a}')],
    [float('\\includegraphics{art/rainfal}'), float('\\includegraphics{art/rainfall}')],
    [float('\\includegraphics{rainfall.pdf}'), float('\\includegraphics{art/rainfall.png}')],
  ])('quick fix of %j', (before, after) => {
    const findings = reviewText(readProject({ 'main.tex': before, 'art/rainfall.png': '' }));
    expect(
      applied(
        before,
        findings.flatMap(({ fixes }) => fixes[0]?.edits ?? []),
      ),
    ).toBe(after);
  });
});

describe('rules on the chart', () => {
  const line = (name: string | null, values: number[]): Series => ({
    name,
    points: values.map((y, index) => [10 * (index + 1), y]),
  });
  const curves: ChartPanel = {
    title: null,
    kind: 'line',
    x: { label: 'Epoch', scale: 'linear' },
    y: { label: 'Test accuracy (%)', scale: 'linear' },
    series: [line('Ours', [60, 72, 80, 84]), line('Baseline', [50, 58, 62, 63]), line('Early', [75, 70, 66, 61])],
  };
  const bars: ChartPanel = {
    ...curves,
    kind: 'bar',
    x: { label: null, scale: 'category' },
    y: { label: 'Error', scale: 'linear' },
    series: [
      {
        name: null,
        points: [
          ['Oak', 0.12],
          ['Ash', 0.3],
          ['Elm', 0.45],
        ],
      },
    ],
  };

  async function review(rule: string, caption: string, chart: Partial<Chart>, mention = ''): Promise<string[]> {
    const unused = (): Promise<never> => Promise.reject(new Error('The checks need no pixels.'));
    const reading = describeChart({ source: 'vector', panels: [], words: [], ...chart });
    const reader: FigureReader = { read: () => Promise.resolve(reading), sheet: unused, thumbnail: unused };
    return said(
      await reviewPaper(
        readProject({ 'main.tex': article(`${mention}\n${figure('a', caption)}`), 'a.pdf': '' }),
        reader,
      ),
      rule,
    );
  }

  test.each([
    [curves, 'Baseline outperforms Ours.', 'Baseline is below Ours'],
    [curves, 'The accuracy of Ours is lower than that of the baseline.', 'Ours is above Baseline'],
    [curves, 'The baseline achieves higher accuracy than ours.', 'Baseline is below Ours'],
    [curves, 'Baseline has the highest test accuracy.', 'Baseline is below Ours'],
    [curves, 'The accuracy of Early increases with epochs.', 'Early falls'],
    [curves, tex`Ours reaches 97\% accuracy.`, 'Ours is between 60 and 84'],
    [curves, tex`Ours reaches 84\% after 10 epochs.`, 'Ours is 60 at 10'],
    [curves, tex`Ours peaks at 70\%.`, 'the highest value of Ours is 84'],
    [curves, tex`Accuracy reaches 99\%.`, 'between 50 and 84'],
    [bars, 'Elm performs best.', 'Elm is above Oak'],
    [bars, 'Error is highest for Ash.', 'Ash is below Elm'],
    [bars, 'Oak has an error of 0.21.', 'Oak is 0.12'],
  ])('contradicted: %# %s', async (panel, caption, reason) => {
    expect(await review('chart-contradiction', caption, { panels: [panel] })).toEqual([
      expect.stringContaining(reason),
    ]);
  });

  test.each([
    [curves, 'Ours outperforms the baseline, and Early is higher than Ours.'],
    [curves, 'Baseline never outperforms Ours.'],
    [curves, 'We expected that Baseline outperforms Ours.'],
    [curves, 'Baseline has a higher variance than Ours.'],
    [curves, 'The variance of Baseline is higher than Ours.'],
    [curves, tex`Ours reaches 0.84 accuracy, or Ours reaches 85\%.`],
    [curves, tex`Ours achieves 20\% higher accuracy, and Ours has 3 layers.`],
    [curves, 'Ours peaks at 40 epochs.'],
    [curves, 'The gap in accuracy increases with epochs.'],
    [bars, tex`Oak performs best, and Oak has an error of 12\%.`],
  ])('not contradicted: %# %s', async (panel, caption) => {
    expect(await review('chart-contradiction', caption, { panels: [panel] })).toEqual([]);
  });

  test('mentions are checked too, but not against a bitmap, nor where another panel agrees', async () => {
    const mention = tex`In Figure~\ref{fig:a}, Baseline beats Ours.`;
    const reversed = { ...curves, series: [line('Ours', [1, 2, 3]), line('Baseline', [4, 5, 6])] };
    expect(await review('chart-contradiction', 'Runs.', { panels: [curves] }, mention)).toHaveLength(1);
    expect(await review('chart-contradiction', 'Runs.', { panels: [curves], source: 'bitmap' }, mention)).toEqual([]);
    expect(await review('chart-contradiction', 'Runs.', { panels: [curves, reversed] }, mention)).toEqual([]);
  });

  test('a panel that the picture lacks', async () => {
    const chart = { panels: [curves, curves], words: ['(a) Rain', '(b)'] };
    expect(await review('missing-panel', '(a) Rain. (b) Snow. (c) Hail.', chart)).toHaveLength(1);
    expect(await review('missing-panel', '(a) Rain. (b) Snow.', chart)).toEqual([]);
  });

  test('hints', async () => {
    const unnamed = { panels: [{ ...curves, series: [line(null, [1, 2, 3]), line(null, [3, 4, 6])] }] };
    expect(await review('no-takeaway', 'Accuracy by epoch.', { panels: [curves] })).toHaveLength(1);
    expect(await review('no-takeaway', 'Ours improves most.', { panels: [curves] })).toEqual([]);
    expect(await review('unexplained-series', 'Accuracy by epoch.', unnamed)).toHaveLength(1);
    expect(await review('unexplained-series', 'Ours (blue) and theirs.', unnamed)).toEqual([]);
  });
});
