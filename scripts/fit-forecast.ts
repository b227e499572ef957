/**
 * Fits models/forecast.json on the captions of a split, blind. It needs no model.
 * Usage: npx tsx scripts/fit-forecast.ts FOLDER SPLIT MEMORY_FILE
 */
import { writeFileSync } from 'node:fs';
import { gatherEvidence } from '../src/caption/evidence';
import { lengthClues, logLength } from '../src/caption/forecast/length-clues';
import { wordClues, wordCounts, wordSources } from '../src/caption/forecast/word-clues';
import { logistic } from '../src/caption/linear';
import { otherCaptions } from '../src/caption/neighbours';
import { GraphicsEngine } from '../src/engine/graphics-client';
import { readPaper } from '../src/paper/read';
import { installPath } from '../src/system/places';
import { withoutOcr } from '../src/training/dataset/build';
import { blindPasses } from '../src/training/eval/blind';
import { findPapers } from '../src/training/papers/find';
import { Regression } from './ranker/regression';
import { remembering } from './ranker/remembered';

const MOST_REPEATS = 8;
/** A word gets a weight of its own when the captions of this many papers use it. */
const PAPERS_A_WORD = 30;
const PASSES = { length: 200, words: 5 } as const;

async function main([folder, split, memory]: readonly string[]): Promise<void> {
  if (!folder || !split || !memory) throw new Error('Give a folder of papers, a split and a file to keep results in.');
  const engine = new GraphicsEngine();
  const reader = withoutOcr(remembering(memory, { reader: engine, model: null }).reader);
  const papers = (await findPapers(folder, { split })).map(({ root }) => readPaper(root));
  const uses = wordCounts(
    ...papers.flatMap(({ figures }) => [...wordCounts(...figures.map(({ caption }) => caption?.text ?? '')).keys()]),
  );
  const lengths = new Regression((score) => score);
  const words = new Regression(logistic);
  for (const whole of papers) {
    // A thesis should not drown the papers.
    const weight = 1 / Math.sqrt(whole.figures.length);
    for (const { paper, hidden } of blindPasses(whole)) {
      for (const { figure, caption } of hidden) {
        const request = { paper, figure };
        const evidence = await gatherEvidence(request, reader);
        lengths.add(lengthClues(evidence, otherCaptions(request)), logLength(caption.text), weight);
        const [cluesOf, written] = [wordClues(request, evidence), wordCounts(caption.text)];
        const sources = wordSources(evidence);
        const offered = [sources.text, sources.likest, sources.second, sources.picture, sources.names];
        for (const [word, count] of wordCounts(...offered.flatMap((texts) => texts ?? []))) {
          for (let nth = 1; nth <= Math.min(count, MOST_REPEATS); nth++) {
            const clues = { ...cluesOf(word, nth), [`"${word}"`]: Number((uses.get(word) ?? 0) >= PAPERS_A_WORD) };
            words.add(clues, Number((written.get(word) ?? 0) >= nth), weight);
          }
        }
      }
    }
  }
  engine.dispose();
  const weights = { length: lengths.fitted(PASSES.length), words: words.fitted(PASSES.words) };
  writeFileSync(installPath('models', 'forecast.json'), `${JSON.stringify(weights, null, 2)}\n`);
}

void main(process.argv.slice(2));
