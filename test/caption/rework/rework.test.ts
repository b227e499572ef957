import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { addAltText } from '../../../src/caption/rework/alt-text';
import { addShortCaption } from '../../../src/caption/rework/short-caption';
import { shortenCaption } from '../../../src/caption/rework/shorten';
import { addTakeaway } from '../../../src/caption/rework/takeaway';
import type { Rework } from '../../../src/caption/rework/types';
import type { Drafter } from '../../../src/caption/types';
import { describeChart } from '../../../src/chart/describe';
import { PaperReader } from '../../../src/paper/read';
import type { Figure, Paper } from '../../../src/paper/types';
import { COOLING, modelSaying, readerOf } from '../drafting';

const tex = String.raw;
const folder = mkdtempSync(path.join(tmpdir(), 'cutline-rework-'));
writeFileSync(path.join(folder, 'a.pdf'), '');
afterAll(() => rmSync(folder, { recursive: true }));

const GRAPHIC = tex`\includegraphics{a}`;
const [MAIN_POINT] = describeChart(COOLING).facts.map(({ text }) => text);

/** What stands inside a figure after a rework, or the note where nothing changed. */
async function reworked(
  content: string,
  rework: (paper: Paper, figure: Figure) => Rework | Promise<Rework>,
  preamble = tex`\documentclass{article}`,
): Promise<string | null> {
  const root = path.join(folder, 'main.tex');
  const [head, tail] = [tex`${preamble}\begin{document}\begin{figure}`, tex`\end{figure}\end{document}`];
  const source = head + content + tail;
  const paper = new PaperReader().read(root, new Map([[root, source]]));
  const { edits, note } = await rework(paper, paper.figures[0]!);
  const edited = edits.reduceRight(
    (soFar, { start, end, text }) => soFar.slice(0, start) + text + soFar.slice(end),
    source,
  );
  return edits.length > 0 ? edited.slice(head.length, -tail.length) : note;
}

describe('the takeaway', () => {
  const takeaway = (paper: Paper, figure: Figure) => addTakeaway(paper, figure, readerOf(COOLING));

  test('goes after the last word, before labels and comments', async () => {
    expect(await reworked(GRAPHIC + '\\caption{Cooling % check\n\\label{x}}', takeaway)).toBe(
      `${GRAPHIC}\\caption{Cooling. ${MAIN_POINT} % check\n\\label{x}}`,
    );
  });

  test('brings in no script that the paper lacks', async () => {
    const panels = COOLING.panels.map((panel) => ({
      ...panel,
      series: panel.series.map((one) => ({ ...one, name: `${one.name}鋼` })),
    }));
    const reader = readerOf({ ...COOLING, panels });
    expect(
      await reworked(tex`${GRAPHIC}\caption{Cooling.}`, (paper, figure) => addTakeaway(paper, figure, reader)),
    ).toMatch(/may not be able to print/);
  });

  test('is not the mere span of the values', async () => {
    const reading = describeChart(COOLING);
    const facts = [{ kind: 'range', panel: 0, text: 'It ranges from 1 to 2.' } as const];
    const reader = { ...readerOf(), read: async () => ({ ...reading, facts }) };
    expect(
      await reworked(tex`${GRAPHIC}\caption{Cooling.}`, (paper, figure) => addTakeaway(paper, figure, reader)),
    ).toMatch(/no clear trend/);
  });

  test('names its panel', async () => {
    const panel = tex`\begin{subfigure}{3cm}${GRAPHIC}\caption{}\end{subfigure}`;
    expect(await reworked(tex`${panel}${panel}\caption{Cooling.}`, takeaway)).toContain(
      `Cooling. (a)~${MAIN_POINT} (b)~`,
    );
  });

  test.each([
    [tex`${GRAPHIC}\caption{Cooling. ${MAIN_POINT}}`, /already states/],
    [tex`${GRAPHIC}\caption{}`, /no caption/],
    [tex`${GRAPHIC}${GRAPHIC}\caption{Cooling.}`, /several pictures/],
    [tex`\includegraphics{lost}\caption{Cooling.}`, /lost was not found/],
  ])('is not added to %s', async (content, note) => {
    expect(await reworked(content, takeaway)).toMatch(note);
  });
});

test.each([
  ['This figure shows the loss of both models.', 'The loss of both models.'],
  [
    'Loss over time. Dashed lines are test runs. The large model learns much sooner than the small one does.',
    'Loss over time. Dashed lines are test runs.',
  ],
  [
    tex`Loss at $f(x; a)$. It falls for a long time and then a little more. Adapted from~\cite{k}.`,
    tex`Loss at $f(x; a)$. Adapted from~\cite{k}.`,
  ],
  [tex`{\small Loss (in nats per token) of each model, which falls quickly.}`, tex`{\small Loss of each model.}`],
  [tex`Loss of each model (RMS), where $x$ is the number of steps.\label{x}`, tex`Loss of each model (RMS).\label{x}`],
])('shortens %s', async (long, short) => {
  expect(await reworked(tex`\caption{${long}}`, shortenCaption)).toBe(tex`\caption{${short}}`);
});

test.each([
  'Loss. (a) On the first set. (b) On the second set.',
  tex`Top row: the first set. \\ Bottom row: the second set.`,
  tex`Steps. \begin{itemize}\item We mix it. \item We heat it. \end{itemize}`,
])('shortening keeps every part of %s', async (caption) => {
  expect(await reworked(tex`\caption{${caption}}`, shortenCaption)).toMatch(/^Nothing/);
});

test('a long sentence that cannot be cut is not called short', async () => {
  const caption = 'It is the last one and it is the smallest one and so it is often left out.';
  expect(await reworked(tex`\caption{${caption}}`, addShortCaption)).toMatch(/no place to cut/);
});

test("one panel's words make no short caption", async () => {
  expect(await reworked(tex`\caption{Left: the loss. Right: the time.}`, addShortCaption)).toMatch(/no lead/);
});

test.each([
  [tex`\textbf{Depth lowers the loss.} All runs use Adam.`, 'Depth lowers the loss'],
  [tex`(Color online) Loss on $[0, 1]$~\cite{k} (five runs). It falls.`, tex`{Loss on $[0, 1]$}`],
  [
    'Loss of the three small models against the number of steps for each of the five seeds that we tried.',
    'Loss of the three small models against the number of steps',
  ],
])('makes a short caption of %s', async (long, short) => {
  expect(await reworked(tex`\caption{${long}}`, addShortCaption)).toBe(tex`\caption[${short}]{${long}}`);
});

describe('alt text', () => {
  const altText = (drafter: Drafter) => (paper: Paper, figure: Figure) => addAltText(paper, figure, drafter);
  const ofChart = altText({ reader: readerOf(COOLING), model: null });
  const diagram = {
    ...readerOf({ source: 'vector', panels: [], words: ['50% {A}', 'Pump_1 50%', 'Tank'] }),
    sheet: async () => ({ width: 1, height: 1, rgb: new Uint8Array(3) }),
  };
  const ofLabels = altText({ reader: diagram, model: null });
  const LABELS = tex`A picture whose labels include Pump\_1 50\% and Tank.`;

  test("tells the chart's kind and facts, less what the caption says", async () => {
    expect(await reworked(tex`${GRAPHIC}\caption{Cooling.}`, ofChart)).toContain(MAIN_POINT);
    const alt = (await reworked(tex`${GRAPHIC}\caption{${MAIN_POINT}}`, ofChart))!.split('\\caption')[0];
    expect(alt).toContain('alt={A line chart of Temperature');
    expect(alt).not.toContain(MAIN_POINT);
  });

  test.each([
    [GRAPHIC, tex`\includegraphics[alt={${LABELS}}]{a}`],
    ['\\includegraphics*[width=3cm % narrow\n]{a}', `\\includegraphics*[width=3cm, alt={${LABELS}} % narrow\n]{a}`],
    [tex`\includegraphics[alt={Old, [1]}, clip]{a}`, tex`\includegraphics[alt={${LABELS}}, clip]{a}`],
  ])('sets the key of %s', async (before, after) => {
    expect(await reworked(before, ofLabels)).toBe(after);
  });

  test.each([
    [
      `\r\n  ${GRAPHIC}\r\n  \\caption{Rig.}\r\n`,
      `\r\n  ${GRAPHIC}\r\n  \\caption{Rig.}\r\n  \\Description{${LABELS}}\r\n`,
    ],
    [tex`${GRAPHIC}\Description[Rig]{Old {text}}`, tex`${GRAPHIC}\Description[Rig]{${LABELS}}`],
  ])('is a description under acmart: %j', async (before, after) => {
    expect(await reworked(before, ofLabels, tex`\documentclass{acmart}`)).toBe(after);
  });

  test('is handed over in a note where the source has no place for it', async () => {
    expect(await reworked(tex`\begin{tikzpicture}\end{tikzpicture}\caption{Rig.}`, ofLabels)).toMatch(/no place.*Tank/);
  });

  test('tells several pictures apart in one description', async () => {
    expect(await reworked(GRAPHIC + GRAPHIC, ofLabels, tex`\documentclass{acmart}`)).toContain(
      `{Picture 1: ${LABELS} Picture 2: ${LABELS}}`,
    );
  });

  test('has no empty opening, and no label that the picture lacks', async () => {
    const model = modelSaying('The image shows a box labeled Tank. A line is labeled as (q). One is titled "Old Rig".');
    expect(await reworked(GRAPHIC, altText({ reader: diagram, model }))).toContain('[alt={A box labeled Tank.}]');
  });

  test("keeps only the model's whole sentences that invent no number and repeat nothing", async () => {
    const model = modelSaying('The rig that we used. A pump runs at 50%. It holds 70 litres. A pipe leads to ');
    expect(await reworked(tex`${GRAPHIC}\caption{The rig we used.}`, altText({ reader: diagram, model }))).toContain(
      tex`[alt={A pump runs at 50\%.}]`,
    );
    expect(model.prompts).toMatchObject([{ adapter: false, needsImage: true }]);
  });
});
