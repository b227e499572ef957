import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { comparisonTable, type TableOptions } from '../../../src/training/metascicap/table';
import { findPapers } from '../../../src/training/papers/find';
import { modelSaying } from '../../caption/drafting';
import { blankReader, folderWith, projects } from '../projects';

async function setUp(answer: string, normalized = false) {
  const manifest = { format: 1, recipe: 'metascicap', base: { text: 'bert' }, promptVersion: 1, normalized };
  const folder = folderWith({ ...projects({ tea: 1 }), 'mine/cutline.json': JSON.stringify(manifest) });
  const model = { ...modelSaying(answer), recipe: 'metascicap' };
  const [papers, engines] = [await findPapers(folder), { reader: blankReader, openModel: async () => model }];
  const table = (options: TableOptions = {}) =>
    comparisonTable(papers, [path.join(folder, 'mine'), 'none'], engines, options);
  return { folder, model, table };
}

it("scores the first sentence of a variant's own sample, beside the baseline and the published scores", async () => {
  // The checks would cut the number out.
  const { table } = await setUp('Measured mass of the tea over 7 season. More follows.');
  expect(await table()).toMatchObject({
    figures: 1,
    rows: [
      { method: 'First reference sentence', measured: { rougeL: 0.25 }, published: { bleu: 1.38, rougeL: 0.1 } },
      { method: 'MetaSciCap, text only', measured: { rougeL: 7 / 8 }, published: { bleu: 6.71, rougeL: 0.3 } },
      { method: 'Cutline without a model', measured: { rougeL: expect.any(Number) }, published: null },
      { method: "SciCap's CNN+LSTM", measured: null, published: { bleu: 2.59 } },
    ],
  });
});

it('resumes from its folder of drafts', async () => {
  const { folder, model, table } = await setUp('Mass of the tea.');
  const drafts = path.join(folder, 'drafts');
  expect(await table({ drafts })).toEqual(await table({ drafts }));
  expect(model.prompts).toHaveLength(1);
  expect(readdirSync(drafts).sort()).toEqual(['mine.sampled.jsonl', 'none.jsonl']);
});

it('scores a normalized model only on normalized captions', async () => {
  const { table } = await setUp('Mass of [NUM] teas.', true);
  await expect(table()).rejects.toThrow(/Add --normalize/);
  expect((await table({ normalize: true })).rows[0]?.published).toEqual({ bleu: 1.59, rougeL: 0.09 });
});
