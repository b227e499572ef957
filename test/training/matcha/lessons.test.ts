import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { ChartModel } from '../../../src/chart/by-model/chart-model';
import { parseTable } from '../../../src/chart/by-model/table-text';
import type { FigureReader } from '../../../src/chart/types';
import { scoreProblems } from '../../../src/training/charts/problems';
import { readJsonItems } from '../../../src/training/charts/tables';
import { Dice } from '../../../src/training/matcha/invented/dice';
import { SOURCES } from '../../../src/training/matcha/lessons';
import { parseMixture, type Task, taskOrder } from '../../../src/training/matcha/mixture';
import { folderWith } from '../projects';

const invented = (task: Task, count = 150) =>
  Array.from({ length: count }, (_, seed) => SOURCES[task].invent(new Dice(seed)));

describe('the mixture', () => {
  const counts = (text: string | undefined, count: number) =>
    taskOrder(parseMixture(text), count).reduce<Record<string, number>>(
      (all, task) => ({ ...all, [task]: (all[task] ?? 0) + 1 }),
      {},
    );

  test("is the paper's within 25 examples", () => {
    expect(counts(undefined, 25)).toEqual({
      maths: 5,
      drop: 5,
      code: 1,
      charts: 3,
      chartqa: 3,
      plotqa: 3,
      screenshots: 5,
    });
  });

  test('can be replaced or added to', () => {
    expect(counts('charts=3, maths=1', 8)).toEqual({ charts: 6, maths: 2 });
    expect(parseMixture('drop=0,paper,plans=10')).toMatchObject({ drop: 0, maths: 20, plans: 10 });
  });

  test.each(['tables=1', 'charts', 'charts=-1', 'charts=0', ''])('refuses "%s"', (text) => {
    expect(() => parseMixture(text)).toThrow(/The mixture/);
  });
});

describe('generated lessons', () => {
  test.each(Object.keys(SOURCES) as Task[])('of %s are varied, whole, and the same each time', (task) => {
    const lessons = invented(task);
    expect(new Set(lessons.map(({ request }) => JSON.stringify(request))).size).toBeGreaterThan(140);
    expect(JSON.stringify(lessons)).not.toMatch(/undefined|NaN|null|\d{12}"|"target":""/);
    expect(invented(task, 3)).toEqual(lessons.slice(0, 3));
  });

  test('have the values in their table that matplotlib is given', () => {
    const kinds = new Set<string>();
    for (const { request, target } of invented('charts')) {
      const marks = 'figure' in request ? request.figure.calls.filter(([name]) => /^(barh?|plot|pie)$/.test(name)) : [];
      const drawn = marks.map(([name, values]) => (kinds.add(name), values[name.startsWith('bar') ? 1 : 0]));
      expect(parseTable(target)!.series.map(({ points }) => points.map(([, value]) => value))).toEqual(drawn);
    }
    expect(kinds.size).toBe(4);
  });

  test('have right sums', () => {
    const sums = invented('maths').flatMap(({ request, target }) => {
      const [, a, b] = /^What is (\S+) \+ (\S+)\?/.exec(request.text) ?? [];
      return a ? [Number(a) + Number(b) - Number(target)] : [];
    });
    expect(sums.length).toBeGreaterThan(5);
    expect(sums).toEqual(sums.map(() => expect.closeTo(0)));
  });
});

describe('published sets', () => {
  const answer = (more: object) => ({ number: '', date: { day: '', month: '', year: '' }, spans: [], ...more });
  const passage = (...qa_pairs: object[]) => JSON.stringify({ one: { passage: 'Ann won.', qa_pairs } });
  const statista = 'chart-to-text/statista_dataset/dataset';
  const maths = 'mathematics/mathematics_dataset-v1.0';
  const benchmarks = () =>
    folderWith({
      [`${maths}/train-easy/arithmetic__mul.txt`]: '2*3\r\n6\r\n',
      [`${maths}/train-easy/calculus__differentiate.txt`]: 'Differentiate x.\n1\n',
      [`${maths}/interpolate/comparison__pair.txt`]: 'Is 1 > 2?\nFalse\n',
      'drop/drop_dataset_train.json': passage({
        question: 'When?',
        answer: answer({ date: { day: '3', month: 'May', year: '' } }),
      }),
      'drop/drop_dataset_dev.json': passage(
        { question: 'Who?', answer: answer({ spans: ['Anna'] }), validated_answers: [answer({ spans: ['the Ann'] })] },
        { question: 'How often?', answer: answer({ number: '-1' }) },
      ),
      'chartqa/train/png/a.png': '',
      'chartqa/train/tables/a.csv': 'Tree,Height\nOak,3.38678318\n',
      'chartqa/train/train_human.json': '[{"imgname": "a.png", "query": "Which?", "label": "Oak"}]',
      'chartqa/test/png/b.png': '',
      'chartqa/test/tables/b.csv': 'Tree,Height\nElm,1\n',
      'plotqa/train/png/3.png': '',
      'plotqa/train/qa_pairs_V1.json':
        '{"qa_pairs": [{"image_index": 3, "question_string": "How many?", "answer": 2}]}',
      'plotqa/train/annotations.json': JSON.stringify([
        {
          image_index: 3,
          type: 'hbar_categorical',
          models: [{ name: 'Height', x: [25], y: ['Elm'] }],
          general_figure_info: {
            title: { text: 'Trees' },
            x_axis: { label: { text: 'Metres' }, major_labels: { values: [] } },
            y_axis: { label: { text: 'Tree' } },
          },
        },
      ]),
      [`${statista}/dataset_splits/train_index_mapping.csv`]: 'File_No\ntwo_col-7.txt\n',
      [`${statista}/captions/7.txt`]: 'Oaks are tall.',
    });

  test.each([
    ['maths', ['6']],
    ['drop', ['3 May']],
    ['chartqa', ['TITLE | \nTree | Height\nOak | 3.387']],
    ['plotqa', ['TITLE | Trees\nTree | Metres\nElm | 25']],
    ['answers', ['Oak', '2']],
    ['summaries', ['Oaks are tall.']],
  ] as const)('give %s its training split alone', (task, targets) => {
    expect(SOURCES[task].published!(benchmarks()).map(({ target }) => target)).toEqual(targets);
  });

  test('are scored by exact match with any of their answers', async () => {
    const [folder, replies] = [benchmarks(), ['ann.', '1']];
    const generate = async () => [{ text: replies.shift()!, finished: true, tokens: [] }];
    const reader = { sheet: async () => ({}) } as unknown as FigureReader;
    const open = async () => new ChartModel({ name: 'tiny', device: 'cpu', promptVersion: null, generate }, reader);
    expect((await scoreProblems(folder, 'drop', open, { split: 'test' })).scores).toMatchObject([{ value: 50 }]);
    await expect(scoreProblems(folder, 'mathematics', open, { split: 'val' })).rejects.toThrow(/no val split/);
  });

  test('are read in pieces, whatever falls on a boundary', () => {
    const items = Array.from({ length: 40_000 }, (_, id) => ({
      id,
      text: `é "}]" \\ ${'{'.repeat(id % 70)}`,
      more: [{}],
    }));
    const files = folderWith({ 'all.json': JSON.stringify(items), 'cut.json': '[{"id": 1}, {' });
    expect(JSON.stringify(readJsonItems(`${files}/all.json`, z.unknown())) === JSON.stringify(items)).toBe(true);
    expect(() => readJsonItems(`${files}/cut.json`, z.unknown())).toThrow(/Cannot read .*cut\.json/);
  });
});
