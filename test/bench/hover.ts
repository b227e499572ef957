// Times what a hover asks of the graphics engine, and watches its memory. Build first: node esbuild.mjs
// Usage: npx tsx test/bench/hover.ts FOLDER [COUNT]
import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { GraphicsEngine } from '../../src/engine/graphics-client';
import { messageOf } from '../../src/system/errors';
import { isRunning } from '../../src/system/processes';
import { quantiles } from './quantiles';
import { megabytes } from './resident';

const MEMORY_READS = 500;
const SMALL_BYTES = 120_000;

/** About `count` of the files, evenly spread. */
function sample(files: readonly string[], count: number): string[] {
  return files.filter((_, index) => index % Math.ceil(files.length / count) === 0);
}

async function main(folder: string, count: number): Promise<void> {
  const all = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(pdf|svg|png|jpe?g)$/i.test(name))
    .sort()
    .map((name) => path.resolve(folder, name));
  const vectors = all.filter((file) => /\.(pdf|svg)$/i.test(file));
  const files = sample(vectors, count);
  const engine = new GraphicsEngine();
  const hover = async (file: string, margin = 0): Promise<number> => {
    const graphic = { path: file, trim: [margin, 0, 0, 0] as const };
    const start = performance.now();
    await Promise.all([engine.read(graphic, { ocr: false }), engine.thumbnail(graphic)]).catch((error) =>
      console.error(messageOf(error)),
    );
    return performance.now() - start;
  };

  console.log(`With the start of the process: ${(await hover(files[0]!, 1)).toFixed(0)} ms`);
  const [first, repeat]: [number[], number[]] = [[], []];
  for (const file of files) {
    first.push(await hover(file));
    repeat.push(await hover(file));
  }
  console.log(`First hover, ${files.length} files: ${quantiles(first)}\nRepeat: ${quantiles(repeat)}`);

  // A different trim each time keeps the cache from answering.
  const small = all.filter((file) => statSync(file).size < SMALL_BYTES);
  const quick = sample(small, count);
  const sizes: number[] = [];
  for (let read = 1; read <= MEMORY_READS; read++) {
    await hover(quick[read % quick.length]!, read / 1e4);
    if (read % 100 === 0) sizes.push(megabytes(engine.pids[0]!));
  }
  console.log(`Memory of the graphics process after each 100 further hovers: ${sizes.join(', ')} MB`);
  const { pids } = engine;
  engine.dispose();
  await sleep(1000);
  console.log(`Processes left: ${pids.filter(isRunning).length}`);
}

void main(process.argv[2] ?? '.', Number(process.argv[3] ?? 200));
