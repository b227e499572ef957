// Reads every vector figure file under a folder, without OCR, and counts what each gives.
// Usage: npx tsx test/bench/vector-figures.ts CORPUS [SUMMARIES.jsonl]
import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy, median } from '../../src/chart/lists';
import { readChart, type QuickReading } from '../../src/chart/read';
import { InputError } from '../../src/system/errors';

function outcomeOf({ reading: { chart }, needsOcr }: QuickReading): string {
  if (chart.panels.some(({ series }) => series.some(({ points }) => points.length > 0))) return 'data';
  if (chart.panels.length > 0) return 'labels only: axes, but no values';
  if (needsOcr) return 'left to OCR: bitmap or outlined text';
  return chart.words.length > 0 ? 'words only: not a chart' : 'nothing';
}

async function read(path: string): Promise<{ outcome: string; summary: string }> {
  try {
    const result = await readChart({ path });
    return { outcome: outcomeOf(result), summary: result.reading.summary };
  } catch (error) {
    if (!(error instanceof InputError)) throw new Error(`Reading ${path} failed.`, { cause: error });
    return { outcome: 'refused, with a reason', summary: error.message };
  }
}

async function main(folder: string, summaries: string | undefined): Promise<void> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /\.(pdf|svg|eps|pgf)$/i.test(file),
  );
  const results = [];
  if (summaries) writeFileSync(summaries, '');
  for (const file of files.sort()) {
    const start = performance.now();
    const result = { file, ...(await read(join(folder, file))), ms: Math.round(performance.now() - start) };
    results.push(result);
    if (summaries) appendFileSync(summaries, `${JSON.stringify(result)}\n`);
  }
  console.table(
    Object.fromEntries(groupBy(results, ({ outcome }) => outcome).map((same) => [same[0]!.outcome, same.length])),
  );
  console.log(`${results.length} files, median ${median(results.map(({ ms }) => ms))} ms`);
}

void main(process.argv[2] ?? '.', process.argv[3]);
