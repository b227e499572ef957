// Watches memory over 100 drafts of the example paper's captions. Build first: node esbuild.mjs
// Usage: npx tsx test/bench/memory.ts [MODEL]
import { readFileSync } from 'node:fs';
import { draftCaptions } from '../../src/caption/draft';
import { GraphicsEngine } from '../../src/engine/graphics-client';
import { ModelEngine } from '../../src/engine/model-client';
import { PaperReader } from '../../src/paper/read';
import { installPath } from '../../src/system/places';
import { megabytes } from './resident';

const DRAFTS = 100;
const REPORT_EVERY = 20;
const EXAMPLE = installPath('media', 'example', 'main.tex');

async function main(name: string | undefined): Promise<void> {
  const [papers, reader, engine] = [new PaperReader(), new GraphicsEngine(), new ModelEngine()];
  const source = readFileSync(EXAMPLE, 'utf8');
  try {
    const model = await engine.open(name);
    for (let done = 1; done <= DRAFTS; done++) {
      // Another title each time, as after an edit, so that nothing is answered from a cache.
      const paper = papers.read(EXAMPLE, new Map([[EXAMPLE, source.replace('\\title{', `\\title{${done}. `)]]));
      await draftCaptions({ paper, figure: paper.figures[done % paper.figures.length]! }, { reader, model });
      if (done % REPORT_EVERY > 0) continue;
      console.log(`After ${done}: model process ${megabytes(engine.pid!)} MB, caller ${megabytes(process.pid)} MB`);
    }
  } finally {
    reader.dispose();
    engine.dispose();
  }
}

void main(process.argv[2]);
