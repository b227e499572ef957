import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decodeChart } from '../../src/chart/decode';
import { readScene } from '../../src/graphics/scene';
import { differences } from './round-trip';

// Made by the scripts in the folder above it, with seed 1.
const folder = join(import.meta.dirname, '../fixtures/charts/drawn');

test.each(readdirSync(folder).filter((name) => name.endsWith('.pdf')))('%s gives back its data', async (name) => {
  const path = join(folder, name);
  const chart = decodeChart(await readScene({ path }));
  expect(differences(chart, path.replace(/pdf$/, 'csv'))).toEqual({ missed: [], extra: [] });
});
