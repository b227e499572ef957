// Times what a hover asks of the graphics engine, and watches its memory. Build first: node esbuild.mjs
// Usage: npx tsx test/bench/hover.ts FOLDER [COUNT]
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { GraphicsEngine } from '../../src/engine/graphics-client';
import { messageOf } from '../../src/system/errors';
import { quantiles } from './quantiles';
import { megabytes } from './resident';

const MEMORY_READS = 500;

async function main(folder: string, count: number): Promise<void> {
  const all = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(pdf|svg)$/i.test(name))
    .sort();
  const files = all
    .filter((_, index) => index % Math.ceil(all.length / count) === 0)
    .map((name) => path.resolve(folder, name));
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
  const quick = files.filter((_, index) => first[index]! <= first.toSorted((a, b) => a - b)[first.length >> 1]!);
  const sizes: number[] = [];
  for (let read = 1; read <= MEMORY_READS; read++) {
    await hover(quick[read % quick.length]!, read / 1e4);
    if (read % 100 === 0) sizes.push(megabytes(engine.pids[0]!));
  }
  console.log(`Memory of the graphics process after each 100 further hovers: ${sizes.join(', ')} MB`);
  engine.dispose();
}

void main(process.argv[2] ?? '.', Number(process.argv[3] ?? 200));
