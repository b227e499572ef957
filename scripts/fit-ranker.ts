/**
 * Fits models/ranker.json on papers that the adapter has not seen, and prints its scores with each paper left out in turn.
 * Usage: npx tsx scripts/fit-ranker.ts FOLDER SPLIT MEMORY_FILE [MODEL]
 */
import { writeFileSync } from 'node:fs';
import { GraphicsEngine } from '../src/engine/graphics-client';
import { ModelEngine } from '../src/engine/model-client';
import { installPath } from '../src/system/places';
import { findPapers } from '../src/training/papers/find';
import { type Contest, contestsOf, type Entry } from './ranker/contests';
import { fitted, winner } from './ranker/fit';
import { remembering } from './ranker/remembered';

type Kind = 'withModel' | 'rulesAlone';

function meanOf(values: readonly (number | boolean)[]): string {
  return (values.reduce<number>((sum, value) => sum + Number(value), 0) / values.length).toFixed(3);
}

function summary(picks: readonly (Entry | undefined)[]): string {
  const fits = picks.flatMap((pick) => (pick ? (pick.fits ?? []) : false));
  const rouge = meanOf(picks.map((pick) => pick?.rouge ?? 0));
  const copies = meanOf(picks.map((pick) => !!pick?.falseCopy));
  const leads = meanOf(picks.map((pick) => !!pick?.falseLead));
  const strays = meanOf(picks.map((pick) => pick?.strays ?? 0));
  return `ROUGE-L ${rouge}, fit ${meanOf(fits)}, false copies ${copies}, false leads ${leads}, stray words ${strays}`;
}

function crossValidated(contests: readonly Contest[], kind: Kind): (Entry | undefined)[] {
  return [...new Set(contests.map(({ paper }) => paper))].flatMap((left) => {
    const weights = fitted(contests.filter(({ paper }) => paper !== left).map((contest) => contest[kind]));
    return contests.filter(({ paper }) => paper === left).map((contest) => winner(contest[kind], weights));
  });
}

async function main([folder, split, memory, name]: readonly string[]): Promise<void> {
  if (!folder || !split || !memory) throw new Error('Give a folder of papers, a split and a file to keep results in.');
  const [reader, engine] = [new GraphicsEngine(), new ModelEngine()];
  const drafter = remembering(memory, { reader, model: name === 'none' ? null : await engine.open(name) });
  const contests: Contest[] = [];
  for (const paper of await findPapers(folder, { split })) {
    for await (const contest of contestsOf(paper, drafter)) contests.push(contest);
    console.error(`${contests.length} figures, up to ${paper.name}`);
  }
  reader.dispose();
  engine.dispose();
  const greedy = contests.map(({ withModel }) => withModel.find(({ features }) => features.greedy && features.whole));
  console.log(`Greedy and checked: ${summary(greedy)}`);
  console.log(`Ranked:             ${summary(crossValidated(contests, 'withModel'))}`);
  console.log(`Rules alone:        ${summary(crossValidated(contests, 'rulesAlone'))}`);
  const weightsFor = (kind: Kind): unknown => fitted(contests.map((contest) => contest[kind]));
  const weights = { withModel: weightsFor('withModel'), rulesAlone: weightsFor('rulesAlone') };
  writeFileSync(installPath('models', 'ranker.json'), `${JSON.stringify(weights, null, 2)}\n`);
}

void main(process.argv.slice(2));
