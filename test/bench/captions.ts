/** Times one greedy caption a figure in Cutline, llama.cpp and PyTorch. See docs/speed.md. */
import { existsSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { draftCaptions } from '../../src/caption/draft';
import { gatherEvidence } from '../../src/caption/evidence';
import { rougeL } from '../../src/caption/overlap';
import { captionPrompt, SHEET_EDGE } from '../../src/caption/prompt';
import { supportOf } from '../../src/caption/support';
import type { DraftRequest } from '../../src/caption/types';
import type { FigureReader } from '../../src/chart/types';
import { GraphicsEngine } from '../../src/engine/graphics-client';
import { ModelEngine } from '../../src/engine/model-client';
import { threadCount } from '../../src/model/threads';
import { resolveModel } from '../../src/model/source';
import type { LanguageModel, Prompt } from '../../src/model/types';
import { readPaper } from '../../src/paper/read';
import { findPapers } from '../../src/training/papers/find';
import { type Caption, type Contestant, MAX_TOKENS, startCutline, startPeer, stopwatch } from './peers/contestants';
import { setUpPeers } from './peers/set-up';

/** Lets the last engine's threads stop spinning. */
const PAUSE_MS = 250;

interface Options {
  readonly corpus: string;
  readonly figures: string;
  readonly model?: string;
  readonly peers: boolean;
  readonly json?: boolean;
}

interface Sample {
  readonly request: DraftRequest;
  readonly prompt: Prompt;
  readonly authors: string;
}

/** The middle figure of each paper whose picture renders, so that no two prompts begin alike. Held-out papers come first. */
async function samplesOf(corpus: string, count: number, reader: FigureReader): Promise<Sample[]> {
  const papers = (await findPapers(corpus)).toSorted(
    (a, b) => Number(a.split === 'train') - Number(b.split === 'train'),
  );
  const samples: Sample[] = [];
  for (const { root } of papers) {
    if (samples.length === count) break;
    const paper = readPaper(root);
    const figures = paper.figures.filter((figure) => figure.caption?.text && figure.mentions.length > 0);
    const figure = figures[Math.floor(figures.length / 2)];
    if (!figure) continue;
    const evidence = await gatherEvidence({ paper, figure }, reader, {});
    const image = evidence.files.length > 0 && (await reader.sheet(evidence.files, SHEET_EDGE).catch(() => null));
    if (!image) continue;
    const { text } = captionPrompt(evidence, supportOf(evidence, paper));
    samples.push({ request: { paper, figure }, prompt: { text, image }, authors: figure.caption!.text });
  }
  if (samples.length < count) throw new Error(`${corpus} has only ${samples.length} papers with a figure to time.`);
  return samples;
}

function mean(values: readonly number[]): number {
  return Number((values.reduce((sum, value) => sum + value) / values.length).toFixed(3));
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const elapsed = stopwatch();
  await work();
  return elapsed();
}

/** Each engine goes first in turn. */
async function race(
  contestants: readonly Contestant[],
  samples: readonly Sample[],
): Promise<Map<Contestant, Caption[]>> {
  const captions = new Map(contestants.map((contestant) => [contestant, [] as Caption[]]));
  for (const [index, { prompt }] of samples.entries()) {
    console.error(`Figure ${index + 1} of ${samples.length}`);
    for (const turn of contestants.keys()) {
      const contestant = contestants[(index + turn) % contestants.length]!;
      await sleep(PAUSE_MS);
      captions.get(contestant)!.push(await contestant.caption(prompt));
    }
  }
  return captions;
}

/** Each request leaves its prompt in the cache, so the next, longer one does only the next stage. */
async function stagesOf(model: LanguageModel, samples: readonly Sample[]): Promise<Record<string, number>> {
  const rounds: Record<'image' | 'prompt' | 'answer', number>[] = [];
  for (const { prompt } of samples) {
    await model.generate({ text: '' }, []);
    rounds.push({
      image: await timed(() => model.generate({ ...prompt, text: '' }, [])),
      prompt: await timed(() => model.generate(prompt, [])),
      answer: await timed(() => model.generate(prompt, [{ maxTokens: MAX_TOKENS }])),
    });
  }
  const stages = ['image', 'prompt', 'answer'] as const;
  return Object.fromEntries(stages.map((stage) => [stage, mean(rounds.map((round) => round[stage]))]));
}

/** The whole of "Suggest caption" but for decoding the figure's chart, which the reader has cached. */
async function draftSeconds(
  model: LanguageModel,
  reader: FigureReader,
  samples: readonly Sample[],
): Promise<Record<string, number>> {
  const seconds: number[] = [];
  await model.generate({ text: '' }, []);
  for (const { request } of samples) seconds.push(await timed(() => draftCaptions(request, { reader, model })));
  return { mean: mean(seconds), slowest: mean([Math.max(...seconds)]) };
}

function peakMegabytes(pid: number | undefined): number | null {
  const status = `/proc/${pid}/status`;
  const kilobytes = existsSync(status) && /VmHWM:\s*(\d+)/.exec(readFileSync(status, 'utf8'))?.[1];
  return kilobytes ? Math.round((Number(kilobytes) * 1024) / 1e6) : null;
}

async function measure(
  options: Options,
  reader: FigureReader,
  engine: ModelEngine,
  contestants: Contestant[],
): Promise<object> {
  const [warmUp, ...samples] = await samplesOf(options.corpus, Number(options.figures) + 1, reader);
  const threads = threadCount();
  const folder = options.peers ? setUpPeers(await resolveModel(options.model)) : null;
  // The graphs are built once in a model's life, so that is no part of a cold start.
  await engine.open(options.model);
  engine.dispose();
  const cutline = await startCutline(engine, options.model);
  contestants.push(cutline);
  if (folder) {
    for (const name of ['llama.cpp', 'pytorch'] as const) contestants.push(await startPeer(name, folder, threads));
  }
  for (const contestant of contestants) await contestant.caption(warmUp!.prompt);

  const captions = await race(contestants, samples);
  const each = <Value>(valueOf: (own: Caption[], contestant: Contestant) => Value) =>
    Object.fromEntries(contestants.map((one) => [one.name, valueOf(captions.get(one)!, one)]));
  return {
    secondsPerCaption: each((own) => mean(own.map(({ seconds }) => seconds))),
    secondsToFirstWord: each((own) => mean(own.map(({ firstWord }) => firstWord))),
    stageSeconds: await stagesOf(cutline.model, samples),
    rankedDraftsSeconds: await draftSeconds(cutline.model, reader, samples),
    coldStartSeconds: each((_, { coldStart }) => mean([coldStart])),
    peakMegabytes: each((_, { pid }) => peakMegabytes(pid)),
    charactersPerCaption: each((own) => mean(own.map(({ text }) => text.length))),
    rougeL: each((own) => mean(own.map(({ text }, index) => rougeL(text, samples[index]!.authors)))),
    weights: each((_, { weights }) => weights),
    run: { figures: samples.length, threads, processor: cpus()[0]?.model, promptVersion: cutline.model.promptVersion },
  };
}

async function main(options: Options): Promise<void> {
  const [reader, engine] = [new GraphicsEngine(), new ModelEngine()];
  const contestants: Contestant[] = [];
  try {
    const result = await measure(options, reader, engine, contestants);
    const lines = Object.entries(result).map(
      ([name, values]) =>
        `${name}: ${Object.entries(values)
          .map((entry) => entry.join(' '))
          .join(', ')}`,
    );
    console.log(options.json ? JSON.stringify(result, null, 2) : lines.join('\n'));
  } finally {
    for (const contestant of contestants) contestant.stop();
    reader.dispose();
    engine.dispose();
  }
}

void new Command('npm run bench --')
  .requiredOption('--corpus <folder>', 'a folder of papers')
  .option('--figures <count>', 'how many figures to time', '20')
  .option('--model <name>', 'a checkpoint or a trained folder, in place of the default')
  .option('--no-peers', 'time Cutline alone')
  .option('--json', 'print the result as JSON')
  .action(main)
  .parseAsync();
