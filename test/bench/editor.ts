/**
 * Activation, hover and light bulb, timed in a real VS Code on a thesis of 100 figures.
 *
 *     npx tsx test/bench/editor.ts [VSIX] [--runs 5]
 *
 * Each run has a fresh VS Code, and gives one activation and the median of 30 hovers and of 30 light bulbs.
 */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { targetNamed } from '../../scripts/packaging/targets';
import { makeVsix } from '../../scripts/packaging/vsix';
import { runInEditor } from '../editor/launch/in-editor';
import { quantile } from './quantiles';

async function main(folder: string): Promise<void> {
  const options = { runs: { type: 'string', default: '5' } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const vsix = positionals[0] ?? path.join(folder, 'cutline.vsix');
  if (!positionals[0]) await makeVsix(targetNamed(), vsix);

  const times = new Map<string, number[]>();
  for (let run = 0; run < Number(values.runs); run++) {
    const report = await runInEditor('test/editor/suite/timings.ts', vsix);
    for (const [, name = '', time] of report.matchAll(/^(.+): ([\d.]+) ms$/gm)) {
      times.set(name, [...(times.get(name) ?? []), Number(time)]);
    }
  }
  console.log(`\nMedians of ${values.runs} runs, with the least and the most:`);
  for (const [name, all] of times) {
    console.log(`${name}: ${quantile(all, 0.5).toFixed(1)} ms (${Math.min(...all)} to ${Math.max(...all)})`);
  }
}

const folder = mkdtempSync(path.join(tmpdir(), 'cutline-bench-'));
void main(folder).finally(() => rmSync(folder, { recursive: true, force: true }));
