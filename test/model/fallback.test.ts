import { afterEach, expect, it, vi } from 'vitest';
import { Idefics3 } from '../../src/model/idefics3/model';
import { ModelRunner } from '../../src/model/runner';
import { resolveModel } from '../../src/model/source';
import { TINY, useEmptyHome } from './fixtures';

useEmptyHome();
afterEach(() => vi.restoreAllMocks());

const ANSWER = [{ text: 'A caption.', finished: true, tokens: [] }];
const LOST = new Error('The device was lost.');

/** A runner whose models do nothing, so that each stage can be made to fail. */
async function setUp() {
  const load = vi.spyOn(Idefics3.prototype, 'load').mockResolvedValue({} as never);
  const generate = vi.spyOn(Idefics3.prototype, 'generate').mockResolvedValue(ANSWER);
  const runner = new ModelRunner(['webgpu-fp16', 'webgpu-fp32', 'cpu']);
  return { load, generate, runner, source: await resolveModel(TINY) };
}

it('moves on when a target fails at creation, and again at its first run', async () => {
  const { load, generate, runner, source } = await setUp();
  load.mockRejectedValueOnce(LOST);
  generate.mockRejectedValueOnce(LOST);
  await runner.prepare(source);
  expect(runner.target).toBe('cpu');
});

it('answers from the next target when one fails later', async () => {
  const { generate, runner, source } = await setUp();
  await runner.prepare(source);
  expect(runner.target).toBe('webgpu-fp16');
  generate.mockRejectedValueOnce(LOST);
  expect(await runner.generate(source, { text: '' }, [])).toEqual(ANSWER);
  expect(runner.target).toBe('webgpu-fp32');
});

it('reports a failure of the CPU', async () => {
  const { load, runner, source } = await setUp();
  load.mockRejectedValue(LOST);
  await expect(runner.prepare(source)).rejects.toBe(LOST);
});
