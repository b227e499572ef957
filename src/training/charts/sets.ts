import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { type WideTable, wideTableOf } from '../../chart/by-model/table-text';
import { entriesOf, readJson, readJsonItems, readRows, readText, readWideTable } from './tables';
import type { BenchmarkChart, Entry, Question, Split } from './types';

/** Reads one split of a benchmark from the folder that holds them all. None where it is absent. */
type Loader = (benchmarks: string, split: Split) => BenchmarkChart[];

const UNKNOWN = { table: [], questions: [], summary: null } as const;

function filesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}

function readList<Item>(file: string, schema: z.ZodType<Item[]>): Item[] {
  return existsSync(file) ? readJson(file, schema) : [];
}

function tabled(wide: WideTable | undefined): Pick<BenchmarkChart, 'table' | 'wide'> {
  return { table: wide ? entriesOf(wide) : [], wide };
}

function byImage(questions: readonly (readonly [image: string, Question])[]): Map<string, Question[]> {
  const grouped = new Map<string, Question[]>();
  for (const [image, question] of questions) grouped.set(image, [...(grouped.get(image) ?? []), question]);
  return grouped;
}

const vectorManifest = z.array(z.object({ figure: z.string(), table: z.string() }));

const vectorPlots: Loader = (benchmarks, split) => {
  const folder = path.join(benchmarks, 'vector-plots');
  const figures = split === 'test' ? readList(path.join(folder, 'manifest.json'), vectorManifest) : [];
  return figures.map(({ figure, table }) => ({
    ...UNKNOWN,
    file: path.join(folder, figure),
    table: readRows(path.join(folder, table))
      .slice(1)
      .map(([panel = '', series = '', x = '', y]) => ({ panel, series, x, y: Number(y) })),
  }));
};

const chartQaQuestions = z.array(z.object({ imgname: z.string(), query: z.string(), label: z.coerce.string() }));

const chartQa: Loader = (benchmarks, split) => {
  const folder = path.join(benchmarks, 'chartqa', split);
  const questions = byImage(
    ['human', 'augmented'].flatMap((group) =>
      readList(path.join(folder, `${split}_${group}.json`), chartQaQuestions).map(
        ({ imgname, query, label }) => [imgname, { text: query, answer: label, group }] as const,
      ),
    ),
  );
  return filesIn(path.join(folder, 'png')).map((image) => ({
    ...UNKNOWN,
    file: path.join(folder, 'png', image),
    ...tabled(readWideTable(path.join(folder, 'tables', `${path.parse(image).name}.csv`))),
    questions: questions.get(image) ?? [],
  }));
};

function chartToText(source: 'statista' | 'pew'): Loader {
  return (benchmarks, split) => {
    const folder = path.join(benchmarks, 'chart-to-text', `${source}_dataset`, 'dataset');
    const index = path.join(folder, 'dataset_splits', `${split}_index_mapping.csv`);
    return (existsSync(index) ? readRows(index).slice(1) : []).map(([name = '']) => {
      const [layout, id] = path.parse(name).name.split('-');
      const base = layout === 'multi_col' ? path.join(folder, 'multiColumn') : folder;
      return {
        ...UNKNOWN,
        file: path.join(base, 'imgs', `${id}.png`),
        // Pew's data files, where a copy has them, hold OCR text.
        ...tabled(source === 'statista' ? readWideTable(path.join(base, 'data', `${id}.csv`)) : undefined),
        summary: readText(path.join(base, 'captions', `${id}.txt`)),
      };
    });
  };
}

const label = z.union([z.string(), z.number()]);
const titled = z.object({ text: z.string() }).optional();
const plotQaPair = z.object({ image_index: z.number(), question_string: z.string(), answer: label });
const plotQaAnnotation = z.object({
  image_index: z.number(),
  type: z.string(),
  models: z.array(z.object({ name: label, x: z.array(label), y: z.array(label) })),
  general_figure_info: z.object({
    title: titled,
    x_axis: z.object({ label: titled, major_labels: z.object({ values: z.array(label) }) }),
    y_axis: z.object({ label: titled }).optional(),
  }),
});

function plotQaTable({ type, models, general_figure_info }: z.infer<typeof plotQaAnnotation>): WideTable {
  const { title, x_axis, y_axis } = general_figure_info;
  const isHorizontal = type.startsWith('hbar');
  const [along, across] = (isHorizontal ? [y_axis, x_axis] : [x_axis, y_axis]).map((axis) => axis?.label?.text ?? null);
  const series = models.map(({ name, x, y }) => {
    // Lines and dots give x as an index into the tick labels, and horizontal bars swap x and y.
    const [categories, values] = isHorizontal ? [y, x] : [type.startsWith('vbar') ? x : x_axis.major_labels.values, y];
    return {
      name: String(name),
      points: values.map((value, index) => [String(categories[index]), Number(value)] as const),
    };
  });
  const [x, y] = [
    { label: along ?? null, scale: null },
    { label: across ?? null, scale: null },
  ];
  return wideTableOf({ title: title?.text ?? null, kind: 'other', x, y, series });
}

const plotQa: Loader = (benchmarks, split) => {
  const folder = path.join(benchmarks, 'plotqa', split);
  const tables = new Map<string, WideTable>(
    readJsonItems(
      path.join(folder, 'annotations.json'),
      plotQaAnnotation.transform((chart) => [`${chart.image_index}.png`, plotQaTable(chart)] as const),
    ),
  );
  const pairs = filesIn(folder).find((name) => /^qa_pairs.*\.json$/.test(name)) ?? 'qa_pairs.json';
  const questions = byImage(
    readJsonItems(path.join(folder, pairs), plotQaPair).map(({ image_index, question_string, answer }) => [
      `${image_index}.png`,
      { text: question_string, answer: String(answer), group: 'all' },
    ]),
  );
  return filesIn(path.join(folder, 'png')).map((image) => ({
    ...UNKNOWN,
    file: path.join(folder, 'png', image),
    ...tabled(tables.get(image)),
    questions: questions.get(image) ?? [],
  }));
};

const chartInfoSeries = z.array(z.object({ name: z.string(), data: z.array(z.record(z.string(), z.unknown())) }));
const chartInfoAnnotation = z.object({
  task6: z.object({ output: z.object({ 'data series': chartInfoSeries }) }).nullish(),
});

/** A point has `y`; a box has the other five. */
const CHART_INFO_VALUES = ['y', 'min', 'first_quartile', 'median', 'third_quartile', 'max'];

function chartInfoTable(file: string): Entry[] {
  const all = readJson(file, chartInfoAnnotation).task6?.output['data series'] ?? [];
  return all.flatMap(({ name, data }) => {
    const series = name.startsWith('[unnamed') ? '' : name;
    return data.flatMap((point) =>
      CHART_INFO_VALUES.map((key) => point[key])
        .filter((y) => typeof y === 'number')
        .map((y) => ({ panel: '', series, x: String(point.x), y })),
    );
  });
}

const chartInfo: Loader = (benchmarks, split) => {
  const folder = path.join(benchmarks, 'chart-info-pmc');
  return (split === 'test' ? filesIn(path.join(folder, 'annotations')) : []).flatMap((kind) =>
    filesIn(path.join(folder, 'annotations', kind)).map((name) => ({
      ...UNKNOWN,
      file: path.join(folder, 'images', kind, `${path.parse(name).name}.jpg`),
      table: chartInfoTable(path.join(folder, 'annotations', kind, name)),
    })),
  );
};

/** A set with no splits of its own is all `test`. */
export const CHART_SETS = {
  'vector-plots': vectorPlots,
  statista: chartToText('statista'),
  pew: chartToText('pew'),
  pmc: chartInfo,
  chartqa: chartQa,
  plotqa: plotQa,
} as const;

export type ChartSet = keyof typeof CHART_SETS;
