import { stableChance } from '../chance';
import type { DatasetExample } from './format';

/** Authors have nearly all their files, whatever a collection has left out. */
const PICTURE_WEIGHT = 2.5;
/** Papers set in one journal's class are much alike. A class weighs no more than this many papers. */
const PAPERS_OF_ONE_CLASS = 32;
const GENERAL_CLASSES = new Set(['article', 'report', 'book', 'memoir', 'scrartcl', 'scrreprt', 'scrbook']);

function tally<Key>(keys: Iterable<Key>): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

function journalOf({ documentClass }: DatasetExample): string | null {
  const name = documentClass?.split('/').at(-1)?.toLowerCase();
  return name === undefined || GENERAL_CLASSES.has(name) ? null : name;
}

/**
 * A weighted sample without replacement (Efraimidis and Spirakis), so that a run of any length sees a good mix:
 * a thesis does not drown the papers, nor one journal the others.
 */
export function trainingOrder(examples: readonly DatasetExample[], seed: number): DatasetExample[] {
  const figures = tally(examples.map(({ paper }) => paper));
  const journals = tally(new Map(examples.map((example) => [example.paper, journalOf(example)])).values());
  const weightOf = (example: DatasetExample): number => {
    const journal = journalOf(example);
    const alike = journal === null ? 1 : (journals.get(journal) ?? 1);
    const weight = (example.hasPicture ? PICTURE_WEIGHT : 1) * Math.min(1, PAPERS_OF_ONE_CLASS / alike);
    return weight / Math.sqrt(figures.get(example.paper) ?? 1);
  };
  return examples
    .map((example) => {
      const chance = stableChance(seed, example.paper, example.label, example.target, example.prompt);
      return { example, turn: -Math.log(chance) / weightOf(example) };
    })
    .sort((a, b) => a.turn - b.turn)
    .map(({ example }) => example);
}
