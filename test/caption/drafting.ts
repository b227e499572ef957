import path from 'node:path';
import { gatherEvidence } from '../../src/caption/evidence';
import { supportOf } from '../../src/caption/support';
import { describeChart } from '../../src/chart/describe';
import type { Chart, FigureReader } from '../../src/chart/types';
import type { LanguageModel, Prompt } from '../../src/model/types';
import { PaperReader } from '../../src/paper/read';
import { InputError } from '../../src/system/errors';

const ROOT = path.resolve('test/fixtures/unsaved/main.tex');

export function figure(label: string, caption = '', content = '') {
  return String.raw`\begin{figure}${content}\caption{${caption}}\label{fig:${label}}\end{figure}`;
}

/** The request for the first figure of a paper with this body. */
export function requestFor(body: string, preamble = '') {
  const source = String.raw`\documentclass{article}${preamble}\begin{document}${'\n'}${body}${'\n'}\end{document}`;
  const paper = new PaperReader().read(ROOT, new Map([[ROOT, source]]));
  return { paper, figure: paper.figures[0]! };
}

export const DRAWING = String.raw`\begin{tikzpicture}\end{tikzpicture}`;

export const COOLING: Chart = {
  source: 'vector',
  words: ['Temperature', 'Time', 'Steel', 'Glass'],
  panels: [
    {
      title: null,
      kind: 'line',
      x: { label: 'Time', scale: 'linear' },
      y: { label: 'Temperature', scale: 'linear' },
      series: [2, 5].map((rate, index) => ({
        name: ['Steel', 'Glass'][index]!,
        points: [0, 1, 2, 3, 4, 5].map((time) => [time, 90 - rate * time] as const),
      })),
    },
  ],
};

/** Reads every picture as this chart, or fails without one. */
export function readerOf(chart?: Chart): FigureReader {
  const fail = async () => Promise.reject(new InputError('plot.pdf is damaged.'));
  return { read: chart ? async () => describeChart(chart) : fail, sheet: fail, thumbnail: fail };
}

/** Gives these answers, and keeps the prompts it got. An answer that ends in a space was cut off. */
export function modelSaying(...answers: string[]): LanguageModel & { prompts: Prompt[] } {
  const prompts: Prompt[] = [];
  return {
    name: 'scripted',
    device: 'cpu',
    promptVersion: 1,
    prompts,
    async generate(prompt) {
      prompts.push(prompt);
      return answers.map((text) => ({ text, finished: !text.endsWith(' '), tokens: [] }));
    },
  };
}

export async function evidenceFor(body: string, chart?: Chart, preamble = '') {
  const request = requestFor(body, preamble);
  const evidence = await gatherEvidence(request, readerOf(chart));
  return { evidence, support: supportOf(evidence, request.paper) };
}
