/**
 * Reads every paper of a corpus and prints the warnings that need no chart, and then their counts.
 * Usage: npx tsx test/bench/checks.ts CORPUS
 */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { reviewText } from '../../src/caption/review/review';
import { readPaper } from '../../src/paper/read';
import { shownPath } from '../../src/system/places';

interface Entry {
  readonly slug: string;
  readonly root: string;
  readonly figure_files_left_out: number;
}

const corpus = process.argv[2];
if (!corpus) throw new Error('Name the folder that holds papers.jsonl.');

const counts = new Map<string, number>();
const count = (name: string, more = 1): unknown => counts.set(name, (counts.get(name) ?? 0) + more);
for (const line of readFileSync(path.join(corpus, 'papers.jsonl'), 'utf8').trim().split('\n')) {
  const { slug, root, figure_files_left_out: leftOut } = JSON.parse(line) as Entry;
  const paper = readPaper(path.join(corpus, 'papers', slug, root));
  count('papers');
  count('figures', paper.figures.length);
  for (const { rule, severity, span, message } of reviewText(paper, { off: leftOut > 0 ? ['missing-graphic'] : [] })) {
    if (severity !== 'warning') continue;
    count(rule);
    console.log(`${shownPath(span.file, corpus)}:${span.line}: ${message} [${rule}]`);
  }
}
console.table(Object.fromEntries(counts));
