import { afterAll, beforeAll, expect, it } from 'vitest';
import { ModelRunner } from '../../../src/model/runner';
import { type ModelSource, resolveModel } from '../../../src/model/source';
import type { Completion, GenerateOptions, Prompt, Try } from '../../../src/model/types';
import tiny from '../../fixtures/model/tiny.json';
import { meanError, picture, TINY, useEmptyHome } from '../fixtures';

useEmptyHome();
const runner = new ModelRunner();
let source: ModelSource;
beforeAll(async () => {
  source = await resolveModel(TINY);
});
afterAll(() => runner.release());

const PROMPT = { text: tiny.question };
const SCORED = { start: tiny.answer, maxTokens: 0 };

function generate(tries: Try[], prompt: Prompt = PROMPT, options?: GenerateOptions): Promise<Completion[]> {
  return runner.generate(source, prompt, tries, options);
}

/** Sums are taken in another order, which now and then moves a value to the next of its 8-bit levels. */
function expectSame(actual: Completion, expected: Completion): void {
  const logProbabilities = expected.tokens.map((token) => token.logProbability);
  expect(actual.text).toBe(expected.text);
  expect(meanError(actual, { logProbabilities })).toBeLessThan(0.005);
}

it('gives each try what it would get alone', async () => {
  const tries: Try[] = [
    { maxTokens: 30 },
    { maxTokens: 20, sampling: { temperature: 0.3, topP: 0.5, seed: 1 } },
    { maxTokens: 40, start: 'Mass of water' },
    { start: 'Temperature of the cup', maxTokens: 0 },
    SCORED,
    { ...SCORED, unseen: tiny.question.slice(6, 30) },
    { maxTokens: 30 },
  ];
  const together = await generate(tries);
  for (const [index, attempt] of tries.entries()) expectSame(together[index]!, (await generate([attempt]))[0]!);
});

it('hides from a try only a stretch that the prompt holds', async () => {
  const tries = [undefined, 'not in the prompt', tiny.question].map((unseen) => ({ ...SCORED, unseen }));
  const [whole, absent, blind] = await generate(tries);
  expectSame(absent!, whole!);
  const logProbabilities = whole!.tokens.map((token) => token.logProbability);
  expect(meanError(blind!, { logProbabilities })).toBeGreaterThan(0.05);
});

it('scores the same in one step as a token at a time from the cache', async () => {
  const [atOnce] = await generate([SCORED]);
  const [stepwise] = await generate(Array.from({ length: 128 }, () => SCORED));
  expectSame(stepwise!, atOnce!);
});

it('answers the same whatever the last prompt left in the cache', async () => {
  const prompt = { ...PROMPT, image: picture(90, 60) };
  const [fresh] = await generate([SCORED], prompt);
  const others = [
    { ...prompt, text: 'Title: How tea boils' },
    { ...PROMPT, image: picture(60, 90) },
    { text: tiny.question.repeat(7) },
  ];
  for (const other of others) {
    await generate([{ maxTokens: 40 }], other);
    expectSame((await generate([SCORED], prompt))[0]!, fresh!);
  }
});

it('samples alike for one seed and differently for another', async () => {
  const sampled = [1, 1, 2].map((seed) => ({ maxTokens: 12, sampling: { temperature: 1, topP: 0.9, seed } }));
  const [first, again, other] = await generate(sampled);
  expect(again!.text).toBe(first!.text);
  expect(other!.text).not.toBe(first!.text);
});

it.each(['Mass of ', 'Temperat', '60 °', '温度', '(a)'])('begins with "%s"', async (start) => {
  const [answer] = await generate([{ start, maxTokens: 3 }]);
  expect(answer!.text.startsWith(start)).toBe(true);
});

it('gives whole characters as pieces, and the end as an empty one', async () => {
  const [scored] = await generate([{ start: '温度 5', maxTokens: 0 }]);
  expect(scored!.tokens.map(({ text }) => text)).toEqual(['温', '度', ' ', '5', '']);
});

it('reports the first try as it grows, and says when it was cut off', async () => {
  const seen: string[] = [];
  const [answer] = await generate([{ maxTokens: 8 }, SCORED], PROMPT, { onText: (text) => seen.push(text) });
  expect(answer!.finished).toBe(false);
  expect(seen.length).toBeGreaterThan(1);
  expect(seen.at(-1)).toBe(answer!.text);
});

it('stops when cancelled, and serves the next request', async () => {
  const [expected] = await generate([SCORED]);
  const controller = new AbortController();
  const options = { signal: controller.signal, onText: () => controller.abort() };
  await expect(generate([{ maxTokens: 500 }], PROMPT, options)).rejects.toMatchObject({ name: 'AbortError' });
  expectSame((await generate([SCORED]))[0]!, expected!);
});

it('refuses a prompt longer than the context', async () => {
  await expect(generate([SCORED], { text: '1'.repeat(5_000_000) })).rejects.toThrow(/longer than the model's 4096/);
});
