import { expect, test } from 'vitest';
import { askChart, type Asker } from '../../../src/chart/questions/ask';
import type { Chart } from '../../../src/chart/types';
import type { LanguageModel, Prompt } from '../../../src/model/types';
import { chartOf } from './charts';

const file = { path: 'chart.png' };
const bars = chartOf('Tree | Height\n Oak | 30\n Elm | 25');
const photo: Chart = { source: 'bitmap', panels: [], words: [] };

function askerOf(chart: Chart, prompts: Prompt[] | null): Asker {
  const model: LanguageModel = {
    name: 'tiny',
    device: 'cpu',
    promptVersion: null,
    generate: async (prompt) => (prompts?.push(prompt), [{ text: ' Answer: 42.', finished: true, tokens: [] }]),
  };
  return {
    reader: {
      read: async () => ({ chart, facts: [], summary: '' }),
      sheet: async () => ({ width: 1, height: 1, rgb: new Uint8Array(3) }),
      thumbnail: async () => '',
    },
    openModel: prompts && (async () => model),
  };
}

test('the model is left alone when the table answers', async () => {
  const prompts: Prompt[] = [];
  expect(await askChart(file, 'Which tree is tallest?', askerOf(bars, prompts))).toMatchObject({
    answer: 'Oak',
    source: 'table',
  });
  expect(prompts).toEqual([]);
});

test.each([bars, photo])('else the base model sees the picture, and its answer is marked', async (chart) => {
  const prompts: Prompt[] = [];
  const answer = await askChart(file, 'Why?', askerOf(chart, prompts));
  expect(answer).toEqual({ answer: '42', source: 'model', working: expect.stringContaining('Unverified: tiny') });
  expect(prompts).toMatchObject([{ adapter: false, needsImage: true, image: { width: 1 } }]);
});

test('without a model it says that it cannot answer', async () => {
  expect(await askChart(file, 'How tall is the oak?', askerOf(photo, null))).toEqual({
    answer: null,
    source: null,
    working: 'Cannot answer. No table of values could be read from this figure.',
  });
});
