import path from 'node:path';
import { Option, type Command } from 'commander';
import { ChartModel } from '../chart/by-model/chart-model';
import { chartCsv } from '../chart/csv';
import type { ChartPanel, ChartReading } from '../chart/types';
import { GraphicsEngine } from '../engine/graphics-client';
import type { GraphicFile } from '../paper/types';
import { InputError } from '../system/errors';
import { withEngines } from './long-run';
import { printNote, printResult, type JsonOption } from './output';

interface ChartOptions extends JsonOption {
  readonly csv?: boolean;
  readonly page?: string;
  readonly model?: string;
}

export function addChartCommand(program: Command): void {
  program
    .command('chart')
    .description('read the data of a chart and summarise it')
    .argument('<file>', 'a PDF, SVG, EPS, PNG, JPEG, TikZ or PGF file')
    .addOption(new Option('--csv', 'print the data as panel,series,x,y').conflicts('json'))
    .option('--page <number>', 'the page of a PDF file')
    .option('--model <name>', 'have a model such as google/deplot read it instead; what it says is unverified')
    .action(printChart);
}

async function printChart(file: string, options: ChartOptions): Promise<void> {
  const page = Number(options.page ?? 1);
  if (!Number.isInteger(page) || page < 1)
    throw new InputError(`--page takes a whole number from 1, not "${options.page}".`);
  const picture = { path: path.resolve(file), page };
  const { model } = options;
  if (model !== undefined && model !== 'none') return printModelReading(picture, model, options);
  const engine = new GraphicsEngine();
  try {
    printReading(await engine.read(picture), options);
  } finally {
    engine.dispose();
  }
}

function printModelReading(picture: GraphicFile, name: string, options: ChartOptions): Promise<void> {
  return withEngines({ ocr: false }, async ({ reader, openModel }, { signal }) => {
    // A file that cannot be read is refused before a model is fetched for it.
    await reader.thumbnail(picture, { signal });
    const model = await ChartModel.of(await openModel(name), reader);
    const reading = await model.read(picture, signal);
    const summary = model.marked(reading.summary);
    if (options.csv && reading.chart.panels.length > 0) printNote(summary);
    printReading({ ...reading, summary }, options);
  });
}

function printReading(reading: ChartReading, options: ChartOptions): void {
  const { chart, summary, facts } = reading;
  const result = { source: chart.source, summary, panels: chart.panels.map(panelJson), facts, words: chart.words };
  if (options.csv && chart.panels.length === 0) printNote(summary);
  printResult(options, result, () => (options.csv ? chartCsv(chart) : readingText(reading)));
}

/** Only what the command promises: the decoder's other fields may change. */
function panelJson({ title, kind, x, y, secondY, series }: ChartPanel): object {
  const [xJson, yJson, secondJson] = [x, y, secondY].map((axis) => axis && { label: axis.label, scale: axis.scale });
  return {
    title,
    kind,
    x: xJson,
    y: yJson,
    secondY: secondJson,
    series: series.map(({ name, points, onSecondAxis }) => ({ name, points, onSecondAxis: onSecondAxis || undefined })),
  };
}

function readingText({ summary, facts }: ChartReading): string {
  const further = facts.filter(({ text }) => !summary.includes(text)).map(({ text }) => `- ${text}`);
  return [summary, ...(further.length > 0 ? ['', ...further] : [])].join('\n');
}
