import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, vi } from 'vitest';
import type { Image } from '../../src/model/types';

export const TINY = path.join(__dirname, '..', 'fixtures', 'model', 'tiny');
export const TINY_TRAINED = `${TINY}-trained`;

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
