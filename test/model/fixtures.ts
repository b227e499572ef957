import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, vi } from 'vitest';
import type { Completion, Image } from '../../src/model/types';

export const TINY = path.join(__dirname, '..', 'fixtures', 'model', 'tiny');
export const TINY_TRAINED = `${TINY}-trained`;

/** Rounding to 8 bits gives about 0.03; the adapter alone moves the scores by over ten times that. */
export const TINY_TOLERANCE = 0.06;

/** Bars on white, as test/fixtures/model/make.py draws them. */
export function picture(width = 700, height = 400): Image {
  const rgb = Uint8Array.from({ length: width * height * 3 }, (_, index) => {
    const [x, y] = [Math.floor(index / 3) % width, Math.floor(index / 3 / width)];
    const bar = Math.floor((x * 7) / width);
    const isInside = Math.floor((x * 21) / width) % 3 > 0 && Math.floor((y * 9) / height) > bar;
    return isInside ? (bar * 53 + (index % 3) * 97) % 256 : 255;
  });
  return { width, height, rgb };
}

/** Points CUTLINE_HOME at an empty folder for the tests of a file, and keeps them on the CPU. */
export function useEmptyHome(): string {
  const home = mkdtempSync(path.join(tmpdir(), 'cutline-model-'));
  beforeAll(() => {
    vi.stubEnv('CUTLINE_HOME', home).stubEnv('CUTLINE_DEVICE', 'cpu').stubEnv('CUTLINE_THREADS', '1');
  });
  afterAll(() => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true, force: true });
  });
  return home;
}

/** The mean distance of an answer's log-probabilities from those of transformers. */
export function meanError({ tokens }: Completion, { logProbabilities }: { logProbabilities: number[] }): number {
  expect(tokens).toHaveLength(logProbabilities.length);
  const errors = tokens.map(({ logProbability }, index) => Math.abs(logProbability - logProbabilities[index]!));
  return errors.reduce((sum, error) => sum + error) / errors.length;
}

/** The same where the space that begins an answer is a token, but no piece of its own. */
export function meanErrorAfterSpace(scored: Completion, reference: { logProbabilities: number[] }): number {
  const [space, first, ...rest] = reference.logProbabilities;
  return meanError(scored, { logProbabilities: [space! + first!, ...rest] });
}
