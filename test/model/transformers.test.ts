import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { chatEncoder } from '../../src/model/idefics3/chat';
import { readConfig } from '../../src/model/idefics3/config';
import { imagePatches } from '../../src/model/idefics3/patches';
import { gridFor, WHOLE_ONLY } from '../../src/model/idefics3/tiles';
import { ModelRunner } from '../../src/model/runner';
import { resolveModel } from '../../src/model/source';
import { Vocabulary } from '../../src/model/vocabulary';
import tiny from '../fixtures/model/tiny.json';
import { meanError, picture, TINY, TINY_TOLERANCE, TINY_TRAINED, useEmptyHome } from './fixtures';

const home = useEmptyHome();
const runner = new ModelRunner();
afterAll(() => runner.release());

async function score(name: string, kind: 'text' | 'image', adapter?: boolean) {
  const prompt = { text: tiny.question, image: kind === 'image' ? picture() : undefined, adapter };
  const [scored] = await runner.generate(await resolveModel(name), prompt, [{ start: tiny.answer, maxTokens: 0 }]);
  return scored!;
}

describe.each(['text', 'image'] as const)('a prompt with %s', (kind) => {
  it('has the tokens that transformers gives it', () => {
    const encode = chatEncoder(TINY, new Vocabulary(TINY), 64);
    expect(encode(tiny.question, kind === 'image' ? WHOLE_ONLY : undefined)).toEqual(tiny.bare[kind].prompt);
  });

  it('scores an answer as transformers does', async () => {
    const scored = await score(TINY, kind);
    expect(scored).toMatchObject({ text: tiny.answer, finished: true });
    expect(meanError(scored, tiny.bare[kind])).toBeLessThan(TINY_TOLERANCE);
  });

  it('scores as PEFT does with an adapter', async () => {
    const adapted = await score(TINY_TRAINED, kind);
    expect(meanError(adapted, tiny.adapted[kind])).toBeLessThan(TINY_TOLERANCE);
    expect(meanError(adapted, tiny.bare[kind])).toBeGreaterThan(5 * TINY_TOLERANCE);
  });
});

it('scores a picture and an adapter exactly as PEFT does, but for the rounding', async () => {
  const unrounded = new ModelRunner(['cpu-unrounded']);
  const prompt = { text: tiny.question, image: picture() };
  const tries = [{ start: tiny.answer, maxTokens: 0 }];
  const [scored] = await unrounded.generate(await resolveModel(TINY_TRAINED), prompt, tries);
  await unrounded.release();
  expect(meanError(scored!, tiny.adapted.image)).toBeLessThan(0.001);
});

it('switches the adapter off, and then cuts a large image into tiles as transformers does', async () => {
  expect(chatEncoder(TINY, new Vocabulary(TINY), 64)(tiny.question, gridFor(picture(), 512))).toEqual(
    tiny.tiled.prompt,
  );
  expect(meanError(await score(TINY_TRAINED, 'text', false), tiny.bare.text)).toBeLessThan(TINY_TOLERANCE);
  expect(meanError(await score(TINY_TRAINED, 'image', false), tiny.tiled)).toBeLessThan(TINY_TOLERANCE);
});

it('prepares the pixels that transformers does', () => {
  const patches = imagePatches(picture(), readConfig(TINY).vision);
  tiny.bare.image.pixelSamples.forEach((expected, sample) => {
    const index = sample * 1999;
    const [channel, y, x] = [index >> 18, (index >> 9) % 512, index % 512];
    const patch = (y >> 4) * 32 + (x >> 4);
    expect(patches[patch * 768 + channel * 256 + (y % 16) * 16 + (x % 16)]).toBeCloseTo(expected, 3);
  });
});

it('keeps special tokens, and what looks like a replacement pattern, as text', () => {
  const vocabulary = new Vocabulary(TINY);
  const text = 'An <image> tag, then <end_of_utterance> and $& or $1';
  const tokens = chatEncoder(TINY, vocabulary, 64)(text);
  expect(tokens.filter((token) => !vocabulary.isText(token))).toHaveLength(2);
  expect(vocabulary.decode(tokens.filter((token) => vocabulary.isText(token)))).toBe(`User: ${text}\nAssistant:`);
});

function copyOf(folder: string, name: string): string {
  cpSync(folder, path.join(home, name), { recursive: true });
  return path.join(home, name);
}

function editJson(file: string, change: object): void {
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), ...change }));
}

it('reads a checkpoint in shards', async () => {
  const folder = copyOf(TINY, 'sharded modèle');
  cpSync(path.join(folder, 'model.safetensors'), path.join(folder, 'model-1-of-1.safetensors'));
  rmSync(path.join(folder, 'model.safetensors'));
  const index = { weight_map: { 'lm_head.weight': 'model-1-of-1.safetensors' } };
  writeFileSync(path.join(folder, 'model.safetensors.index.json'), JSON.stringify(index));
  expect(meanError(await score(folder, 'text'), tiny.bare.text)).toBeLessThan(TINY_TOLERANCE);
});

it('takes up an adapter that was trained again in the same folder', async () => {
  const folder = copyOf(TINY_TRAINED, 'retrained');
  editJson(path.join(folder, 'cutline.json'), { base: { model: TINY } });
  await score(folder, 'text');
  editJson(path.join(folder, 'adapter_config.json'), { lora_alpha: 0 });
  expect(meanError(await score(folder, 'text'), tiny.bare.text)).toBeLessThan(TINY_TOLERANCE);
});

describe('a model that cannot be run', () => {
  it('names another family', async () => {
    const folder = copyOf(TINY, 'qwen');
    editJson(path.join(folder, 'config.json'), { model_type: 'qwen2_vl' });
    await expect(score(folder, 'text')).rejects.toThrow(/describes a qwen2_vl model/);
  });

  it('names a missing tokenizer', async () => {
    const folder = copyOf(TINY, 'no-tokenizer');
    rmSync(path.join(folder, 'tokenizer.json'));
    await expect(score(folder, 'text')).rejects.toThrow(/tokenizer\.json is missing/);
  });

  it('names a config that does not fit the weights', async () => {
    const folder = copyOf(TINY, 'too-wide');
    const file = path.join(folder, 'config.json');
    writeFileSync(file, readFileSync(file, 'utf8').replace('"hidden_size": 64', '"hidden_size": 96'));
    await expect(score(folder, 'text')).rejects.toThrow(/config\.json does not fit/);
  });

  it('names an adapter of another base', async () => {
    const folder = copyOf(TINY_TRAINED, 'misfit');
    editJson(path.join(folder, 'cutline.json'), { base: { model: TINY } });
    const file = path.join(folder, 'adapter_model.safetensors');
    writeFileSync(file, readFileSync(file, 'latin1').replaceAll('layers.1.', 'layers.7.'), 'latin1');
    await expect(score(folder, 'text')).rejects.toThrow(/does not fit .* at model\.text_model\.layers\.7/);
  });

  it('names a folder that is missing or holds no model', async () => {
    await expect(resolveModel(path.join(home, 'nowhere'))).rejects.toThrow(/There is no model folder/);
    await expect(resolveModel(home)).rejects.toThrow(/is not a model folder/);
  });
});
