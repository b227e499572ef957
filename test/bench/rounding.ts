/**
 * What the fast graphs cost in blind ROUGE-L, against the same weights in 32 bits.
 * Usage: npx tsx test/bench/rounding.ts FOLDER SPLIT DRAFTS-FOLDER [FIGURES]
 */
import path from 'node:path';
import { rougeL } from '../../src/caption/overlap';
import { mean } from '../../src/chart/lists';
import { GraphicsEngine } from '../../src/engine/graphics-client';
import type { Target } from '../../src/model/onnx/runtime';
import { resolveModel } from '../../src/model/source';
import type { LanguageModel } from '../../src/model/types';
import { evaluateCaptions } from '../../src/training/eval/evaluate';
import { findPapers } from '../../src/training/papers/find';
import { standardError } from './quantiles';

async function main([folder, split, drafts, limit]: string[]) {
  // ONNX Runtime reads this as it loads.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const { ModelRunner } = await import('../../src/model/runner');
  const [papers, source] = [await findPapers(folder!, { split }), await resolveModel(undefined)];
  const reader = new GraphicsEngine();
  const resultsOn = async (target: Target, name: string) => {
    const runner = new ModelRunner([target]);
    const { recipe, promptVersion } = source;
    const generate: LanguageModel['generate'] = (...request) => runner.generate(source, ...request);
    const model = { name, device: 'cpu', recipe, promptVersion, generate };
    const options = { drafts: path.join(drafts!, `${name}.jsonl`), limit: limit ? Number(limit) : undefined };
    return evaluateCaptions(papers, { reader, model }, options).finally(() => runner.release());
  };
  const [fast, exact] = [await resultsOn('cpu', 'default'), await resultsOn('cpu-unrounded', 'unrounded')];
  reader.dispose();

  const [after, before] = [fast, exact].map((all) => all.map(({ draft, reference }) => rougeL(draft.text, reference)));
  const changes = after!.map((score, index) => score - before![index]!);
  const same = fast.filter(({ latex }, index) => latex === exact[index]!.latex).length;
  console.log(`ROUGE-L in 32 bits ${mean(before!).toFixed(3)}, in 8 bits ${mean(after!).toFixed(3)}`);
  console.log(`Change ${mean(changes).toFixed(4)} ± ${standardError(changes).toFixed(4)}`);
  console.log(`${same} of ${fast.length} first drafts are the same`);
}

void main(process.argv.slice(2));
