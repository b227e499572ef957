import { describe, expect, test } from 'vitest';
import { ChartModel } from '../../../src/chart/by-model/chart-model';
import { parseTable, tableText, wideTableOf } from '../../../src/chart/by-model/table-text';
import { askChart } from '../../../src/chart/questions/ask';
import { tableOf } from '../../../src/chart/questions/table';
import { parsePlan } from '../../../src/chart/questions/written-plan';
import type { FigureReader } from '../../../src/chart/types';
import type { Skill } from '../../../src/model/chart-traits';
import { chartOf } from '../questions/charts';

const file = { path: 'trees.png' };
const measured = chartOf('Tree | Height\n Oak | 30\n Elm | 25');
const TABLE = 'TITLE | Trees \n Tree | Height \n Oak | 40 \n Elm | 10';

/** Says the replies in turn; one that ends in … was cut. Records the headers that were drawn. */
function scripted(skills: Skill[], ...replies: string[]) {
  const headers: (string | undefined)[] = [];
  const reader: FigureReader = {
    read: async () => ({ chart: measured, facts: [], summary: '' }),
    sheet: async (_files, _edge, options) => (
      headers.push(options?.header),
      { width: 1, height: 1, rgb: new Uint8Array(3) }
    ),
    thumbnail: async () => '',
  };
  const generate = async () => {
    const text = replies.shift()!;
    return [{ text: text.replace('…', ''), finished: !text.endsWith('…'), tokens: [] }];
  };
  const model = new ChartModel({ name: 'tiny', device: 'cpu', promptVersion: null, generate }, reader, {
    style: 'header',
    skills,
  });
  return {
    model,
    headers,
    ask: (question: string) => askChart(file, question, { reader, openModel: null, chartModel: model }),
  };
}

describe('a table as text', () => {
  test('is read back as it was written', () => {
    const [panel] = chartOf('Year | Cats | Dogs\n 2019 | 4 | 0.5\n 2020 | -7 | 1200', { title: 'Pets' }).panels;
    const text = tableText(wideTableOf(panel!));
    expect(text).toBe('TITLE | Pets\nYear | Cats | Dogs\n2019 | 4 | 0.5\n2020 | -7 | 1200');
    expect(wideTableOf(parseTable(text)!)).toEqual(wideTableOf(panel!));
  });

  test.each([
    ['Markdown', 'Here it is:\n| Tree | Height |\n|---|:-:|\n| Oak | 1,200 |\n| Elm | 25% |'],
    ['no heading over its labels', 'TITLE |  \n  | Height \n Oak | 1200 \n Elm | 25'],
    ['a ragged row and a gap', 'Tree | Height\nOak | 1200\nAsh | 3 | 4\nFir | nan\nElm | 25'],
  ])('is read from %s', (_form, text) => {
    expect(parseTable(text)?.series[0]?.points.join(' ')).toBe('Oak,1200 Elm,25');
  });

  test.each(['', 'The chart shows 3 trees.', 'Tree | Height\nOak | tall'])('is not found in "%s"', (text) => {
    expect(parseTable(text)).toBeNull();
  });
});

describe('a chart model', () => {
  test('writes one table for several questions, which the rules answer as unverified', async () => {
    const { ask, headers } = scripted(['table'], TABLE);
    expect(await ask('What is the ratio of oak to elm?')).toEqual({
      answer: '4',
      source: 'model',
      working: expect.stringMatching(/40 ÷ 10 = 4\nUnverified: tiny wrote the table/),
    });
    expect(await ask('Why?')).toMatchObject({ answer: null, source: null });
    expect(headers).toEqual(['Generate underlying data table of the figure below:']);
  });

  test('that was tuned for answers gets the question as its header', async () => {
    const { ask, headers } = scripted(['answer'], '31');
    expect(await ask('How tall is the oak?')).toMatchObject({ answer: '31', source: 'model' });
    expect(headers).toEqual(['How tall is the oak?']);
  });

  test('has a summary computed from its table, unless it writes its own', async () => {
    expect((await scripted(['table'], TABLE).model.read(file)).summary).toMatch(/Oak \(40\)/);
    expect((await scripted(['summary'], 'Oaks lead.').model.read(file)).summary).toBe('Oaks lead.');
    await expect(scripted(['answer']).model.read(file)).rejects.toThrow(/neither tables nor summaries/);
  });

  test('loses the last row of a table that was cut, and states no facts of the rest', async () => {
    const { chart, facts, summary } = await scripted(['table'], `${TABLE} \n Ash | 1…`).model.read(file);
    expect([chart.panels[0]!.series[0]!.points.length, facts, summary]).toEqual([
      2,
      [],
      expect.stringContaining('cut short'),
    ]);
  });
});

describe("a model's plan", () => {
  const question = 'Why is it not 20?';

  test('is asked for only where the rules have none, and runs over the measured values', async () => {
    const { ask, headers } = scripted(['plan'], '["minus",["value",["highest",["cells"]]],20]');
    expect(await ask('Which tree is tallest?')).toMatchObject({ answer: 'Oak', source: 'table' });
    expect(await ask(question)).toEqual({
      answer: '10',
      source: 'model',
      working: expect.stringMatching(/30 − 20 = 10\nUnverified: tiny wrote the plan/),
    });
    expect(headers).toEqual([`category: Oak | Elm\nWrite the plan for: ${question}`]);
  });

  test.each([
    ['a bare answer', '20'],
    ['broken JSON', '["value",["cells"'],
    ['an unknown step', '["constructor",["cells"]]'],
    ['a label that the table lacks', '["value",["cells","Ash"]]'],
    ['a number that the question lacks', '["plus",20,7]'],
    ['cells where a number belongs', '["plus",["cells"],20]'],
    ['a parameter too many', '["sum",["cells"],20]'],
    ['deep nesting that ends badly', `${'["plus",20,'.repeat(80)}1${']'.repeat(80)}`],
  ])('is refused for %s', (_fault, text) => {
    expect(parsePlan(text, tableOf(measured)!, question)).toBeNull();
  });

  test('that is refused gives no answer', async () => {
    expect(await scripted(['plan'], '["plus",20,7]').ask(question)).toMatchObject({
      answer: null,
      working: expect.stringContaining('plan does not fit'),
    });
  });
});
