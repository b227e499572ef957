import { afterAll, beforeAll, expect, it } from 'vitest';
import { ModelEngine } from '../../src/engine/model-client';
import { DEFAULT_CHECKPOINT, resolveCheckpoint } from '../../src/model/checkpoint';
import { chatEncoder } from '../../src/model/idefics3/chat';
import { WHOLE_ONLY } from '../../src/model/idefics3/tiles';
import type { LanguageModel } from '../../src/model/types';
import { Vocabulary } from '../../src/model/vocabulary';
import reference from '../fixtures/model/smolvlm.json';
import { meanError, picture } from './fixtures';

// The model is downloaded once, into the usual CUTLINE_HOME.
const engine = new ModelEngine();
let model: LanguageModel;
beforeAll(async () => {
  model = await engine.open(DEFAULT_CHECKPOINT);
});
afterAll(() => engine.dispose());

it('tokenizes as transformers does', async () => {
  const folder = await resolveCheckpoint(DEFAULT_CHECKPOINT);
  const vocabulary = new Vocabulary(folder);
  const encode = chatEncoder(folder, vocabulary, 64);
  expect(encode(reference.question)).toEqual(reference.bare.text.prompt);
  expect(encode(reference.question, WHOLE_ONLY)).toEqual(reference.bare.image.prompt);
  expect(vocabulary.encode('a\u0004b')).toEqual([...vocabulary.encode('a'), ...vocabulary.encode('b')]);
});

it('scores an answer close to transformers in 32 bits', async () => {
  const prompt = { text: reference.question, image: picture() };
  const [scored] = await model.generate(prompt, [{ start: reference.answer, maxTokens: 0 }]);
  expect(meanError(scored!, reference.bare.image)).toBeLessThan(0.15);
});

it('goes on from a start that ends in a space or within a word', async () => {
  const text = 'Repeat exactly: The temperature of the covered cup falls slowly.';
  const starts = ['The temperature of the ', 'The temperature of the cover'];
  const answers = await model.generate(
    { text },
    starts.map((start) => ({ start, maxTokens: 12 })),
  );
  for (const answer of answers) expect(answer.text).toMatch(/^The temperature of the covered cup falls slowly/);
});

it('copies nothing from a stretch that a try cannot see', async () => {
  const unseen = 'The cup is made of Zorblatt glass.\n';
  const text = `Tea cools in a cup.\n${unseen}Answer in a sentence: what is the cup made of?`;
  const [seeing, blind] = await model.generate({ text }, [{ maxTokens: 16 }, { maxTokens: 16, unseen }]);
  expect(seeing!.text).toContain('Zorblatt');
  expect(blind!.text).not.toContain('Zor');
});
