import path from 'node:path';
import { Option, type Command } from 'commander';
import { chartCsv } from '../chart/csv';
import type { ChartPanel, ChartReading } from '../chart/types';
import { GraphicsEngine } from '../engine/graphics-client';
import { InputError } from '../system/errors';
import { printResult, type JsonOption } from './output';

interface ChartOptions extends JsonOption {
  readonly csv?: boolean;
  readonly page?: string;
}

export function addChartCommand(program: Command): void {
  program
    .command('chart')
    .description('read the data of a chart and summarise it')
    .argument('<file>', 'a PDF, SVG, EPS, PNG, JPEG, TikZ or PGF file')
    .addOption(new Option('--csv', 'print the data as panel,series,x,y').conflicts('json'))
    .option('--page <number>', 'the page of a PDF file')
    .action(printChart);
}

async function printChart(file: string, options: ChartOptions): Promise<void> {
  const page = Number(options.page ?? 1);
  if (!Number.isInteger(page) || page < 1)
    throw new InputError(`--page takes a whole number from 1, not "${options.page}".`);
  const engine = new GraphicsEngine();
  try {
    const reading = await engine.read({ path: path.resolve(file), page });
    const { chart, summary, facts } = reading;
    const result = { source: chart.source, summary, panels: chart.panels.map(panelJson), facts, words: chart.words };
    printResult(options, result, () => (options.csv ? chartCsv(chart) : readingText(reading)));
  } finally {
    engine.dispose();
  }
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
