import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { ModelEngine } from '../../src/engine/model-client';
import { homePath } from '../../src/system/places';
import tiny from '../fixtures/model/tiny.json';
import { meanError, picture, TINY, TINY_TOLERANCE, TINY_TRAINED, useEmptyHome } from './fixtures';

// lavapipe is Mesa's software Vulkan. It is installed once, beside the downloaded models.
const lavapipe = homePath('test', 'lavapipe');
const driver = path.join(lavapipe, 'share', 'vulkan', 'icd.d', 'lvp_icd.x86_64.json');
const isLinuxX64 = process.platform === 'linux' && process.arch === 'x64';
const canHaveLavapipe = isLinuxX64 && (existsSync(driver) || spawnSync('micromamba', ['--version']).status === 0);

const home = useEmptyHome();
let engine: ModelEngine;
afterEach(() => engine.dispose());

function engineOn(device: string, icd: string): ModelEngine {
  const env = { CUTLINE_DEVICE: device, VK_ICD_FILENAMES: icd, LD_LIBRARY_PATH: path.join(lavapipe, 'lib') };
  return (engine = new ModelEngine({ env }));
}

describe.runIf(canHaveLavapipe)('on lavapipe', () => {
  beforeAll(() => {
    if (existsSync(driver)) return;
    execFileSync('micromamba', [
      'create',
      '-qy',
      '-p',
      lavapipe,
      '-c',
      'conda-forge',
      'mesa-lavapipe',
      'libvulkan-loader',
    ]);
  });

  it('scores as transformers does, at once and from the cache on the device', async () => {
    const model = await engineOn('webgpu', driver).open(TINY_TRAINED);
    const prompt = { text: tiny.question, image: picture() };
    const others = Array.from({ length: 40 }, (_, index) => ({ start: `${index % 2} cups of tea`, maxTokens: 0 }));
    for (const beside of [[], others]) {
      const [scored] = await model.generate(prompt, [{ start: tiny.answer, maxTokens: 0 }, ...beside]);
      expect(meanError(scored!, tiny.adapted.image)).toBeLessThan(TINY_TOLERANCE);
    }
    expect(model.device).toBe('webgpu');
  });

  it('never picks it by itself', async () => {
    expect(await engineOn('auto', driver).hardware()).toMatchObject({
      device: 'cpu',
      reason: 'the WebGPU adapter is slower than the processor',
    });
  });
});

it.runIf(isLinuxX64)('runs on the CPU when WebGPU is asked for and has no adapter', async () => {
  const model = await engineOn('webgpu', path.join(home, 'no-driver.json')).open(TINY);
  expect(await model.generate({ text: 'Caption' }, [{ maxTokens: 2 }])).toHaveLength(1);
  expect(model.device).toBe('cpu');
});
