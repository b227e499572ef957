import { cpSync, rmSync } from 'node:fs';
import path from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { isPart, readMetaSciCapConfig } from '../../src/model/metascicap/config';
import { promptTokens } from '../../src/model/metascicap/text-encoder';
import { ModelRunner } from '../../src/model/runner';
import { resolveModel } from '../../src/model/source';
import type { Prompt, Try } from '../../src/model/types';
import { Vocabulary } from '../../src/model/vocabulary';
import expected from '../fixtures/metascicap/expected.json';
import { meanError, picture, useEmptyHome } from './fixtures';

const FIXTURES = path.join(__dirname, '..', 'fixtures', 'metascicap');
const TOLERANCE = 0.001;
const { prompts, answer, variants } = expected;

const home = useEmptyHome();
// Rounding to 8 bits would hide a small fault in a graph. test/training/metascicap runs them rounded.
const runner = new ModelRunner(['cpu-unrounded']);
afterAll(() => runner.release());

async function run(variant: string, prompt: Prompt, tries: readonly Try[] = [{ start: answer, maxTokens: 0 }]) {
  return runner.generate(await resolveModel(path.resolve(FIXTURES, variant)), prompt, tries);
}

describe.each(['short', 'long'] as const)('a %s prompt', (length) => {
  it('has the tokens that the trainer gives it', () => {
    const folder = path.join(FIXTURES, 'text');
    const vocabulary = new Vocabulary(folder, 'text_tokenizer.json');
    expect(promptTokens(prompts[length], vocabulary, readMetaSciCapConfig(folder).text!)).toEqual(
      variants.text[length].tokens,
    );
  });

  it.each(['image-text', 'text', 'image'] as const)('is scored by the %s variant as PyTorch does', async (variant) => {
    const [scored] = await run(variant, { text: prompts[length], image: picture() });
    expect(scored).toMatchObject({ text: answer, finished: true });
    expect(meanError(scored!, variants[variant][length])).toBeLessThan(TOLERANCE);
  });
});

it.each([
  ['image-text', { text: prompts.short }],
  ['image-text', { text: prompts.long, image: picture() }],
  ['text', { text: prompts.long }],
  ['image', { text: prompts.short }],
] as const)('scores otherwise when the %s variant sees another figure (%#)', async (variant, prompt) => {
  const [scored] = await run(variant, prompt);
  expect(meanError(scored!, variants[variant].short)).toBeGreaterThan(50 * TOLERANCE);
});

it('scores a token alike from the cache and in one pass', async () => {
  const prompt = { text: prompts.short, image: picture() };
  // So many tries leave room for one token of each in a step.
  const [stepwise] = await run('image-text', prompt, Array<Try>(128).fill({ start: answer, maxTokens: 0 }));
  const [atOnce] = await run('image-text', prompt);
  const logProbabilities = atOnce!.tokens.map(({ logProbability }) => logProbability);
  expect(meanError(stepwise!, { logProbabilities })).toBeLessThan(TOLERANCE);
});

it('samples the same from the same seed', async () => {
  const tries = [1, 1, 2].map((seed) => ({ maxTokens: 12, sampling: { temperature: 1, topP: 0.9, seed } }));
  const [first, again, other] = await run('text', { text: prompts.short }, tries);
  expect(again!.text).toBe(first!.text);
  expect(other!.text).not.toBe(first!.text);
});

it('tells the parts, which the model picker leaves out, from a model', () => {
  const folders = ['parts/clip', 'parts/vit', 'parts/bert', 'parts/gpt2', 'text', '../model/tiny', 'nowhere'];
  expect(folders.filter((folder) => isPart(path.join(FIXTURES, folder)))).toEqual(folders.slice(0, 4));
});

it('refuses to answer a question about a chart', async () => {
  await expect(run('image', { text: 'Which is highest?', adapter: false })).rejects.toThrow(/only captions/);
});

it.each(['cutline.json', 'config.json', 'text_tokenizer.json', 'model.safetensors'])(
  'names a missing %s',
  async (name) => {
    const folder = path.join(home, `without-${path.parse(name).name}`);
    cpSync(path.join(FIXTURES, 'text'), folder, { recursive: true });
    rmSync(path.join(folder, name));
    await expect(run(folder, { text: '' })).rejects.toThrow(name);
  },
);
