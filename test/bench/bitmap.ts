// Times the first hover over bitmaps, with an empty cache. Build first: node esbuild.mjs
// Usage: npx tsx test/bench/bitmap.ts FOLDER [COUNT]
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { GraphicsEngine } from '../../src/engine/graphics-client';
import { quantiles } from './quantiles';

async function main(folder: string, count: number): Promise<void> {
  const all = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(png|jpe?g)$/i.test(name))
    .sort();
  const files = all
    .filter((_, index) => index % Math.ceil(all.length / count) === 0)
    .map((name) => path.resolve(folder, name));
  const home = (process.env.CUTLINE_HOME = mkdtempSync(path.join(tmpdir(), 'cutline-bench-')));
  const engine = new GraphicsEngine();
  const [thumbnails, readings]: [number[], number[]] = [[], []];
  const outcomes = { data: 0, 'labels only': 0, nothing: 0 };
  try {
    for (const file of files) {
      const start = performance.now();
      const thumbnail = engine.thumbnail({ path: file }).then(() => thumbnails.push(performance.now() - start));
      const [{ chart }] = await Promise.all([engine.read({ path: file }), thumbnail]);
      readings.push(performance.now() - start);
      const hasData = chart.panels.some(({ series }) => series.some(({ points }) => points.length > 0));
      outcomes[hasData ? 'data' : chart.words.length > 0 ? 'labels only' : 'nothing']++;
    }
  } finally {
    engine.dispose();
    rmSync(home, { recursive: true, force: true });
  }
  console.log(`The first, with the start of the processes: ${readings[0]?.toFixed(0)} ms`);
  console.log(`Thumbnail, ${files.length} files: ${quantiles(thumbnails)}\nReading: ${quantiles(readings)}`);
  console.log(outcomes);
}

void main(process.argv[2] ?? '.', Number(process.argv[3] ?? 40));
