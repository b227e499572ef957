/** The real command line, matplotlib and trainer, on tiny random checkpoints. */
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { readTrainedModel } from '../../../src/model/trained-model';
import { installPath } from '../../../src/system/places';
import { trainingPython } from '../../../src/training/trainer/environment';
import { TINY } from '../../model/fixtures';
import { folderWith } from '../projects';

const PIX2STRUCT = `${TINY}-pix2struct`;
const LIDS = installPath('media', 'example', 'figures', 'lids.pdf');
const TRAIN = ['train', '.', '--recipe', 'matcha', '--out', 'model', '--json'];

let python: string;
beforeAll(async () => {
  python = await trainingPython();
});

function cutline(folder: string, ...parameters: string[]) {
  const env = {
    CUTLINE_HOME: path.join(folder, '.home'),
    CUTLINE_PYTHON: python,
    CUTLINE_DEVICE: 'cpu',
    CUTLINE_THREADS: '1',
  };
  const alone = { ACCELERATE_USE_CPU: 'true', OMP_NUM_THREADS: '1' };
  const options = { cwd: folder, encoding: 'utf8', env: { ...process.env, ...env, ...alone } } as const;
  return spawnSync(process.execPath, [installPath('dist', 'cli.js'), ...parameters], options);
}

function succeed(folder: string, ...parameters: string[]) {
  const { status, stdout, stderr } = cutline(folder, ...parameters);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

it(
  'trains a checkpoint that has only a .bin file on every task, and reads charts with it',
  { timeout: 600_000 },
  async () => {
    const folder = folderWith({});
    const pickled = path.join(folder, 'pickled');
    cpSync(PIX2STRUCT, pickled, { recursive: true });
    const save =
      'import torch, safetensors.torch as s; torch.save(s.load_file("model.safetensors"), "pytorch_model.bin")';
    expect(spawnSync(python, ['-c', save], { cwd: pickled }).status).toBe(0);
    rmSync(path.join(pickled, 'model.safetensors'));
    const before = readdirSync(pickled);
    expect(succeed(folder, 'chart', LIDS, '--model', 'pickled', '--json')).toMatchObject({
      source: 'model',
      summary: 'Unverified, as read by pickled. It wrote no table of numbers.',
    });
    expect(readdirSync(pickled)).toEqual(before);

    const mixture = 'maths=1,drop=1,code=1,charts=1,chartqa=1,plotqa=1,screenshots=1,answers=1,summaries=1,plans=1';
    const sizes = ['--examples', '12', '--held-out', '1', '--steps', '6', '--learning-rate', '5e-3'];
    const { losses, tables } = succeed(folder, ...TRAIN, '--from', 'pickled', '--mixture', mixture, ...sizes);
    // The last step sees the examples of the third again.
    expect(losses[5]).toBeLessThan(losses[2]);
    expect(tables).toMatchObject({ charts: 1, before: { rmsF1: 0 } });
    expect(await readTrainedModel(path.join(folder, 'model'))).toMatchObject({
      recipe: 'matcha',
      skills: ['table', 'answer', 'summary', 'plan'],
    });
  },
);

it('checks a Pix2Struct model with a picture, and trains no caption adapter on it', () => {
  const folder = folderWith({});
  expect(cutline(folder, 'doctor', '--model', PIX2STRUCT).stdout).toMatch(/tiny-pix2struct answers, on cpu/);
  expect(cutline(folder, 'train', '.', '--out', 'model', '--from', PIX2STRUCT).stderr).toMatch(/Add --recipe matcha/);
});

it('makes examples for the default family, which Pix2Struct refuses', () => {
  const folder = folderWith({});
  const flags = ['--recipe', 'matcha', '--mixture', 'maths=1,plans=1', '--examples', '8', '--held-out', '0', '--json'];
  expect(succeed(folder, 'dataset', '.', '--out', 'data.jsonl', ...flags)).toMatchObject({ examples: 8, images: 4 });
  expect(cutline(folder, ...TRAIN.with(1, 'data.jsonl'), '--from', PIX2STRUCT)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Make them with --headers'),
  });
});
