/** The real command line and the real trainer, on a tiny random checkpoint. */
import { spawn } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { installPath } from '../../src/system/places';
import { readTrainedModel } from '../../src/model/trained-model';
import type { Training } from '../../src/training/train';
import { trainingPython } from '../../src/training/trainer/environment';
import { TINY, TINY_TRAINED } from '../model/fixtures';
import { folderWith, projects } from './projects';

const WEIGHTS = 'adapter_model.safetensors';
const TRAIN = ['train', '.', '--out', 'model', '--json'];
const FRESH = [...TRAIN, '--from', TINY, '--no-eval'];
const PAPERS = projects({ tea: 9, jam: 2 });

let python: string;
beforeAll(async () => {
  python = await trainingPython();
});

interface Run {
  readonly pid: number;
  readonly ended: Promise<{ status: number | null; stdout: string; stderr: string }>;
}

function start(folder: string, parameters: readonly string[], env: NodeJS.ProcessEnv = {}): Run {
  const child = spawn(process.execPath, [installPath('dist', 'cli.js'), ...parameters], {
    cwd: folder,
    detached: process.platform !== 'win32',
    env: {
      ...process.env,
      CUTLINE_HOME: path.join(folder, '.home'),
      CUTLINE_PYTHON: python,
      CUTLINE_DEVICE: 'cpu',
      CUTLINE_THREADS: '1',
      ACCELERATE_USE_CPU: 'true',
      OMP_NUM_THREADS: '1',
      ...env,
    },
  });
  // Being detached, it would outlive a test that failed.
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) child[name].on('data', (data) => (output[name] += data));
  return {
    pid: child.pid!,
    ended: new Promise((resolve) => child.on('close', (status) => resolve({ status, ...output }))),
  };
}

async function succeed<Result = Training>(folder: string, parameters: readonly string[]): Promise<Result> {
  const { status, stdout, stderr } = await start(folder, parameters).ended;
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** Waits until the unfinished run in `folder` has logged that many steps. */
async function stepsLogged(folder: string, steps: number, run: Run): Promise<void> {
  const runs = path.join(folder, 'model', '.training');
  const logs = (): string[] =>
    (existsSync(runs) ? readdirSync(runs) : []).map((one) => path.join(runs, one, 'losses.txt'));
  while (!logs().some((log) => existsSync(log) && readFileSync(log, 'utf8').split('\n').length > steps)) {
    expect(await Promise.race([run.ended, setTimeout(10)])).toBeUndefined();
  }
}

describe('cutline train', { timeout: 600_000 }, () => {
  it('goes on from a trained model, compares the two, and its result drafts', async () => {
    const folder = folderWith(PAPERS);
    const training = await succeed(folder, [
      ...TRAIN,
      '--from',
      TINY_TRAINED,
      '--steps',
      '12',
      '--learning-rate',
      '1e-2',
    ]);
    expect(training).toMatchObject({ model: 'model', examples: 9, steps: 12, comparison: { figures: 2 } });
    expect(training.losses.at(-1)).toBeLessThan(training.losses[0]!);
    expect(readdirSync(path.join(folder, 'model')).sort()).toEqual(['adapter_config.json', WEIGHTS, 'cutline.json']);
    expect(await readTrainedModel(path.join(folder, 'model'))).toMatchObject({
      recipe: 'caption',
      base: { model: TINY },
    });
    const drafted = await succeed(folder, ['eval', '.', '--split', 'val', '--model', 'model', '--json']);
    expect(drafted).toMatchObject({ model: 'model', figures: 2, drafts: training.comparison!.after });
  });

  it.skipIf(process.platform === 'win32')(
    'resumes after a cancel and a kill, and ends as if never stopped',
    async () => {
      const [stopped, straight] = [folderWith(PAPERS), folderWith(PAPERS)];
      const command = [...FRESH, '--steps', '40'];
      const cancelled = start(stopped, command);
      await stepsLogged(stopped, 2, cancelled);
      process.kill(cancelled.pid, 'SIGINT');
      expect(await cancelled.ended).toMatchObject({ status: 130, stdout: '' });
      const killed = start(stopped, command);
      await stepsLogged(stopped, 15, killed);
      process.kill(-killed.pid, 'SIGKILL');
      await killed.ended;
      expect(await readTrainedModel(path.join(stopped, 'model'))).toBeNull();

      const resumed = await succeed(stopped, command);
      expect(resumed.resumedAt).toBeGreaterThanOrEqual(2);
      expect(resumed.losses).toEqual((await succeed(straight, command)).losses);
      const [a, b] = [stopped, straight].map((folder) => readFileSync(path.join(folder, 'model', WEIGHTS)));
      expect(a!.equals(b!)).toBe(true);
    },
  );

  it('learns the same from a dataset in two processes as from the papers in one', async () => {
    const folder = folderWith(PAPERS);
    const one = await succeed(folder, [...FRESH, '--steps', '3']);
    await succeed(folder, ['dataset', '.', '--out', 'data.jsonl', '--json']);
    const two = await succeed(folder, [...FRESH.with(1, 'data.jsonl'), '--steps', '3', '--processes', '2']);
    expect(two).toMatchObject({ notes: [expect.stringContaining('in 2 processes')] });
    expect(two.losses).toEqual(one.losses.map((loss) => expect.closeTo(loss, 2)));
  });

  it.each([
    ['too few captions', projects({ tea: 2 }), [], {}, /Too few captions: \. has 2 captions/],
    ['no Python', PAPERS, [], { CUTLINE_PYTHON: '', PATH: '' }, /Training needs uv, or Python/],
    ['its own starting point', PAPERS, ['--from', 'model'], {}, /holds the model that training starts from/],
    ['no steps', PAPERS, ['--steps', '0'], {}, /whole number, 1 or more/],
  ])('names the cause for %s, and leaves the model as it was', async (_name, files, flags, env, cause) => {
    const folder = folderWith(files);
    cpSync(TINY_TRAINED, path.join(folder, 'model'), { recursive: true });
    const { status, stderr } = await start(folder, [...FRESH, ...flags], env).ended;
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(cause) });
    const contents = (model: string): Buffer[] =>
      readdirSync(model).map((name) => readFileSync(path.join(model, name)));
    expect(contents(path.join(folder, 'model'))).toEqual(contents(TINY_TRAINED));
  });
});
