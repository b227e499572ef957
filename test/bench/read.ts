/** Times the reading of a generated thesis, and of text that is hard on a reader. Usage: npx tsx test/bench/read.ts */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { reviewText } from '../../src/caption/review/review';
import { median } from '../../src/chart/lists';
import { locate } from '../../src/paper/locate';
import { PaperReader } from '../../src/paper/read';
import { summarize } from '../../src/paper/summary';

const tex = String.raw;
const FIGURES_A_CHAPTER = 10;
const PARAGRAPH = tex`We measured $\alpha_{i} \leq 10^{-3}$ with \tool on each of the plots, as Doe et al.\ suggest~\cite{doe}. % check
The soil of the \emph{northern} field holds water for longer than that of the others, which slows the run-off after a storm.
Its effect on the yield is small in a wet year, but in a dry one it decides whether the second sowing comes up at all.
`;

function section(index: number): string {
  return tex`\section{Plot ${index}}\label{sec:${index}}
${`${PARAGRAPH}\n`.repeat(14)}The yield rises in \figref{${index}}. ${PARAGRAPH}
\begin{figure}[t]
  \centering\includegraphics[width=0.8\linewidth]{plot${index}}
  \caption{Yield of plot ${index} by \tool.}\label{fig:${index}}
\end{figure}
`;
}

/** Gives the text of the first chapter. */
function writeThesis(folder: string, figures: number): string {
  mkdirSync(path.join(folder, 'art'), { recursive: true });
  const chapters = Array.from({ length: figures / FIGURES_A_CHAPTER }, (_, chapter) =>
    Array.from({ length: FIGURES_A_CHAPTER }, (_, index) => section(chapter * FIGURES_A_CHAPTER + index)).join('\n'),
  );
  chapters.forEach((text, index) => writeFileSync(path.join(folder, `chapter${index}.tex`), text));
  for (let index = 0; index < figures; index++) writeFileSync(path.join(folder, 'art', `plot${index}.pdf`), '');
  const preamble = tex`\documentclass{book}\graphicspath{{art/}}\newcommand{\tool}{Gauge\xspace}\newcommand{\figref}[1]{Figure~\ref{fig:#1}}`;
  const includes = chapters.map((_, index) => `\\include{chapter${index}}`).join('\n');
  writeFileSync(path.join(folder, 'thesis.tex'), `${preamble}\\begin{document}${includes}\\end{document}`);
  return chapters[0] ?? '';
}

/** Processor time, which other work on the machine does not add to. */
function time(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const typical = (runs: number, work: (run: number) => unknown): number =>
  median(Array.from({ length: runs }, (_, run) => time(() => work(run))));
const report = (name: string, value: number, unit = 'ms'): void =>
  console.log(`${name.padEnd(56)}${value.toFixed(1).padStart(9)} ${unit}`);

function benchThesis(top: string): void {
  const [small, large] = [path.join(top, 'small'), path.join(top, 'large')];
  const chapter = writeThesis(small, 100);
  writeThesis(large, 1000);
  const whole = (folder: string) => () => summarize(new PaperReader().read(path.join(folder, 'thesis.tex')));
  report('100 figures with their mentions, first reading', time(whole(small)));
  const warm = typical(9, whole(small));
  report('100 figures with their mentions, warm', warm);
  report('1,000 figures', typical(5, whole(large)) / warm, 'times as long');
  const reader = new PaperReader();
  const file = path.join(small, 'chapter0.tex');
  report(
    'after an edit: re-read and find the figure',
    typical(51, (run) => locate(reader.read(file, new Map([[file, chapter + run]])), file, 0)),
  );
}

const HARD_TEXT = [
  tex`{ `,
  tex`[ \caption[ `,
  tex`$x \in [0, 1[$ \ref{a} `,
  tex`$ \( . `,
  tex`\iffalse `,
  tex`\begin{verbatim} \verb| `,
  tex`\begin{itemize} \input{absent} `,
  tex`\begin{figure} \caption{ `,
  tex`\includegraphics{a}\captionof{figure}{A. \ref{a}}\label{a} `,
  tex`\subfloat[A]{\includegraphics{a}} `,
  tex`\def\a{\label{x}}\a `,
];

function benchHardText(top: string): void {
  const file = path.join(top, 'hard.tex');
  for (const unit of HARD_TEXT) {
    const cost = (count: number): number => {
      const body = unit.repeat(count);
      const text = tex`\documentclass{article}\begin{document}\ref{a} ${body}\begin{figure}\caption{${body}}\label{a}\end{figure}\end{document}`;
      return typical(3, () => {
        const paper = new PaperReader().read(file, new Map([[file, text]]));
        return [summarize(paper), reviewText(paper)];
      });
    };
    // The first runs also compile the code.
    cost(1000);
    const base = cost(1000);
    report(`10 times ${unit}`.slice(0, 54), cost(10_000) / base, `times ${base.toFixed(1)} ms`);
  }
}

const top = mkdtempSync(path.join(os.tmpdir(), 'cutline-bench-'));
try {
  benchThesis(top);
  benchHardText(top);
} finally {
  rmSync(top, { recursive: true });
}
