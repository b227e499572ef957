/** The real trainer and the real runtime, on tiny random parts. */
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { downloadSize } from '../../../src/model/download/store';
import { ModelRunner } from '../../../src/model/runner';
import { resolveModel } from '../../../src/model/source';
import { readTrainedModel } from '../../../src/model/trained-model';
import { InputError } from '../../../src/system/errors';
import { chooseParts } from '../../../src/training/metascicap/parts';
import type { TrainRequest } from '../../../src/training/recipes/types';
import { train } from '../../../src/training/train';
import { trainingPython } from '../../../src/training/trainer/environment';
import expected from '../../fixtures/metascicap/expected.json';
import { meanError, picture, TINY_TOLERANCE } from '../../model/fixtures';
import { blankReader, folderWith, projects } from '../projects';

vi.mock('../../../src/model/download/store', { spy: true });

const FIXTURES = path.join(__dirname, '../../fixtures/metascicap');
const part = (name: string): string => path.join(FIXTURES, 'parts', name);
const PARTS = { imageEncoder: part('clip'), textEncoder: part('bert'), decoder: part('gpt2') };
const ENGINES = { reader: blankReader, openModel: () => Promise.reject(new Error('No model is compared.')) };

/** Keeps what the test builds out of the user's cache. */
async function setUp(files: Record<string, string>) {
  const [folder, python] = [folderWith({ ...projects({ tea: 9, jam: 2 }), ...files }), await trainingPython()];
  vi.stubEnv('CUTLINE_PYTHON', python).stubEnv('CUTLINE_HOME', folderWith()).stubEnv('ACCELERATE_USE_CPU', 'true');
  const runner = new ModelRunner(['cpu']);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await runner.release();
  });
  const out = path.join(folder, 'model');
  const run = (flags: Partial<TrainRequest>) =>
    train({ source: folder, out, recipe: 'metascicap', ...PARTS, ...flags }, ENGINES);
  return { out, run, runner };
}

it('trains a model that has learnt its captions when ONNX Runtime runs it', { timeout: 600_000 }, async () => {
  const pictures = ['mass', 'colour', 'price', 'volume'].map((name) => [`tea/${name}.png`, '']);
  const { out, run, runner } = await setUp(Object.fromEntries(pictures));
  const { examples, steps, losses } = await run({ epochs: 60, learningRate: 0.02, textDropout: 0.7 });
  expect({ examples, steps }).toEqual({ examples: 4, steps: 60 });
  expect(losses.at(-1)).toBeLessThan(losses[0]! / 4);
  expect(readdirSync(out).sort()).toEqual(readdirSync(path.join(FIXTURES, 'image-text')).sort());
  expect(await readTrainedModel(out)).toMatchObject({
    recipe: 'metascicap',
    base: { image: PARTS.imageEncoder, text: PARTS.textEncoder, decoder: PARTS.decoder },
    textDropout: 0.7,
  });
  const prompt = { text: 'On tea [SEP]  [SEP] this figure shows mass.', image: await blankReader.sheet([], 1) };
  const [caption] = await runner.generate(await resolveModel(out), prompt, [{ maxTokens: 60 }]);
  expect(caption).toMatchObject({ text: expect.stringMatching(/^Measured .* over one season\.$/), finished: true });
});

it("stays close to PyTorch's scores with weights of 8 bits", async () => {
  const { runner } = await setUp({});
  const source = await resolveModel(path.join(FIXTURES, 'image-text'));
  const prompt = { text: expected.prompts.short, image: picture() };
  const [scored] = await runner.generate(source, prompt, [{ start: expected.answer, maxTokens: 0 }]);
  expect(meanError(scored!, expected.variants['image-text'].short)).toBeLessThan(TINY_TOLERANCE);
});

it.each([
  [{}, /None of these examples has an image/],
  [{ variant: 'text' }, /text variant has no image encoder/],
  [{ variant: 'image', textEncoder: undefined, textDropout: 0.7 }, /Leave out --text-dropout/],
  [{ variant: 'text', imageEncoder: undefined, decoder: part('bert') }, /a bert model, cannot be the decoder/],
  [{ from: 'none' }, /Leave out --from/],
] as const)('refuses %j', async (flags, cause) => {
  await expect((await setUp({})).run(flags)).rejects.toThrow(cause);
});

it("takes the paper's encoders, and says so where another stands in", async () => {
  vi.mocked(downloadSize).mockResolvedValueOnce(1).mockRejectedValueOnce(new InputError('The hub answered 403.'));
  const onNote = vi.fn();
  expect(await chooseParts({}, { onNote })).toEqual([
    { role: 'image', name: 'openai/clip-vit-base-patch32' },
    { role: 'text', name: 'google-bert/bert-base-uncased', insteadOf: 'allenai/scibert_scivocab_uncased' },
    { role: 'decoder', name: 'distilbert/distilgpt2' },
  ]);
  expect(onNote.mock.calls).toEqual([[expect.stringMatching(/scibert.*cannot be downloaded.*403/)]]);
});
