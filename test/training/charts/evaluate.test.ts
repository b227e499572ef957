import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import type { Asker } from '../../../src/chart/questions/ask';
import { InputError } from '../../../src/system/errors';
import { evaluateCharts } from '../../../src/training/charts/evaluate';
import { setScores } from '../../../src/training/charts/scores';
import { chartOf } from '../../chart/questions/charts';

const folder = mkdtempSync(path.join(tmpdir(), 'cutline-charts-'));
afterAll(() => rmSync(folder, { recursive: true }));

const table = 'Tree,Height\nOak,"1,200"\nElm,25%\nAsh,-\n';
const statista = 'chart-to-text/statista_dataset/dataset';
const files = {
  'vector-plots/manifest.json': [{ figure: 'figures/a.pdf', table: 'a.csv' }],
  'vector-plots/a.csv': 'panel,series,x,y\n,,Oak,1200\n,,Elm,25.5\n',
  [`${statista}/dataset_splits/test_index_mapping.csv`]: 'File_No\nmulti_col-7.txt\n',
  [`${statista}/multiColumn/data/7.csv`]: table,
  [`${statista}/multiColumn/captions/7.txt`]: 'Oaks are tall.',
  'chart-info-pmc/annotations/line/a.json': {
    task6: {
      output: {
        'data series': [
          {
            name: '[unnamed data series #0]',
            data: [
              { x: 'Oak', y: 1200 },
              { x: 'Elm', median: 25 },
            ],
          },
        ],
      },
    },
  },
  'chartqa/test/png/a.png': '',
  'chartqa/test/png/broken.png': '',
  'chartqa/test/tables/a.csv': table,
  'chartqa/test/test_human.json': [{ imgname: 'a.png', query: 'Which tree is tallest?', label: 'oak' }],
  'chartqa/test/test_augmented.json': [{ imgname: 'broken.png', query: 'What is the height of Elm?', label: '25' }],
  'chartqa/val/val_human.json': '{',
  'plotqa/test/png/3.png': '',
  'plotqa/test/qa_pairs.json': {
    qa_pairs: [{ image_index: 3, question_string: 'How many bars are there ?', answer: 2 }],
  },
  'plotqa/test/annotations.json': [
    {
      image_index: 3,
      type: 'hbar_categorical',
      models: [{ name: 'Height', x: [1200, 25], y: ['Oak', 'Elm'] }],
      general_figure_info: { x_axis: { major_labels: { values: [] } } },
    },
  ],
};
for (const [name, content] of Object.entries(files)) {
  mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  writeFileSync(path.join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
}

const asker: Asker = {
  reader: {
    read: async (picture) => {
      if ('path' in picture && picture.path.endsWith('broken.png')) throw new InputError('broken.png is cut short.');
      return { chart: chartOf('Tree | Height\n Oak | 1200\n Elm | 25'), facts: [], summary: 'Oak leads.' };
    },
    sheet: () => Promise.reject(new Error('No model needs a sheet.')),
    thumbnail: async () => '',
  },
  openModel: null,
};

test('each published layout is read and scored, and an unreadable picture scores nothing', async () => {
  const sets = (await evaluateCharts(folder, asker)).map((result) =>
    setScores(result, (texts, references) => texts.length + references.length),
  );
  const byName = sets.map(({ set, scores }) => [
    set,
    Object.fromEntries(scores.map(({ name, value }) => [name, value])),
  ]);
  expect(Object.fromEntries(byName)).toMatchObject({
    'vector-plots': { 'value F1': 0.5 },
    statista: { 'value F1': 1, 'RMS-F1': 1, BLEU: 2 },
    pmc: { 'value F1': 1, 'RMS-F1': 1 },
    chartqa: { 'relaxed accuracy': 50, 'relaxed accuracy, human': 100, 'relaxed accuracy, augmented': 0 },
    plotqa: { 'RMS-F1': 1, 'relaxed accuracy': 100 },
  });
  expect(sets.flatMap(({ problems }) => problems)).toEqual(['broken.png is cut short.']);
});

test('a limit bounds the charts of a set', async () => {
  expect(await evaluateCharts(folder, asker, { sets: ['chartqa'], limit: 1 })).toMatchObject([
    { charts: { length: 1 } },
  ]);
});

test('an absent or damaged set is named', async () => {
  await expect(evaluateCharts(folder, asker, { sets: ['pew'] })).rejects.toThrow(/no test split of pew/);
  await expect(evaluateCharts(folder, asker, { split: 'val' })).rejects.toThrow(/Cannot read .*val_human\.json/);
});
