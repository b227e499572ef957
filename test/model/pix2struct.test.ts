import { afterAll, describe, expect, it } from 'vitest';
import { chartTraits } from '../../src/model/chart-traits';
import { readPreprocessing } from '../../src/model/pix2struct/config';
import { imagePatches } from '../../src/model/pix2struct/patches';
import { ModelRunner } from '../../src/model/runner';
import { resolveModel } from '../../src/model/source';
import type { Try } from '../../src/model/types';
import reference from '../fixtures/model/tiny-pix2struct.json';
import { meanErrorAfterSpace, picture, TINY, TINY_TOLERANCE, TINY_TRAINED, useEmptyHome } from './fixtures';

const PIX2STRUCT = `${TINY}-pix2struct`;
const TRAINED = `${PIX2STRUCT}-trained`;

useEmptyHome();
const runner = new ModelRunner();
afterAll(() => runner.release());

async function score(name: string, [width, height]: number[], beside: Try[] = []) {
  const prompt = { text: '', image: picture(width, height) };
  const tries = [{ start: reference.answer, maxTokens: 0 }, ...beside];
  return (await runner.generate(await resolveModel(name), prompt, tries))[0]!;
}

describe.each(reference.bare)('a picture of $size pixels', (expected) => {
  it('is cut into the patches of transformers', () => {
    const { rows, columns, values } = imagePatches(picture(...expected.size), readPreprocessing(PIX2STRUCT));
    expect([rows, columns]).toEqual(expected.grid);
    expect([...values.filter((_, at) => at % 61 === 0)]).toEqual(
      expected.patchSamples.map((one) => expect.closeTo(one, 3)),
    );
  });

  it('gives the scores of transformers, and line breaks for their byte', async () => {
    const scored = await score(PIX2STRUCT, expected.size);
    expect(scored).toMatchObject({ text: reference.answer.replaceAll('<0x0A>', '\n'), finished: true });
    expect(meanErrorAfterSpace(scored, expected)).toBeLessThan(TINY_TOLERANCE);
  });
});

it('scores the same from a cache that other answers share', async () => {
  const others = Array.from({ length: 40 }, (_, index) => ({ start: `${index % 3} | cups of tea`, maxTokens: 0 }));
  const [expected] = reference.bare;
  expect(meanErrorAfterSpace(await score(PIX2STRUCT, expected!.size, others), expected!)).toBeLessThan(TINY_TOLERANCE);
});

it('scores as PEFT does with an adapter', async () => {
  const adapted = await score(TRAINED, reference.adapted.size);
  expect(meanErrorAfterSpace(adapted, reference.adapted)).toBeLessThan(TINY_TOLERANCE);
  expect(meanErrorAfterSpace(adapted, reference.bare[0]!)).toBeGreaterThan(4 * TINY_TOLERANCE);
});

it('says what it is for when asked for a caption', async () => {
  const asked = runner.generate(await resolveModel(PIX2STRUCT), { text: 'Write the caption.' }, [{ maxTokens: 1 }]);
  await expect(asked).rejects.toThrow(/reads charts and writes no captions/);
});

it.each([
  ['google/deplot', ['table']],
  ['google/matcha-chartqa', ['answer']],
  ['google/matcha-chart2text-pew', ['summary']],
  ['google/matcha-base', ['table', 'answer']],
  [PIX2STRUCT, ['table', 'answer']],
  [TRAINED, ['table', 'plan']],
  [TINY, undefined],
  [TINY_TRAINED, undefined],
  ['http://localhost:11434#deplot', undefined],
])('knows what %s was made for', async (name, skills) => {
  expect((await chartTraits(name))?.skills).toEqual(skills);
});
