import { existsSync, statSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { chartPrompt, type Request } from '../../chart/by-model/prompts';
import { groupBy } from '../../chart/lists';
import type { FigureReader } from '../../chart/types';
import { CHART_PROMPT_VERSION, MATCHA_RECIPE, type PromptStyle } from '../../model/chart-traits';
import { InputError, messageOf } from '../../system/errors';
import { fingerprint } from '../chance';
import { type DatasetOptions, DEFAULT_SEED, makeDataset, writePicture } from '../dataset/build';
import type { DatasetExample } from '../dataset/format';
import { requireRoom } from '../disk';
import { TRAIN, VAL } from '../papers/splits';
import { counted, type ProgressOptions } from '../progress';
import { runTool } from '../trainer/tool';
import { Dice } from './invented/dice';
import { type Lesson, SOURCES } from './lessons';
import { type Mixture, type Task, taskOrder } from './mixture';

/** Every picture is drawn before training begins. A longer run goes through them again. */
export const MOST_EXAMPLES = 100_000;
const BYTES_AN_EXAMPLE = 200_000;

export interface Syllabus {
  readonly mixture: Mixture;
  readonly style: PromptStyle;
  readonly examples: number;
  /** Generated charts for the comparison. */
  readonly heldOut: number;
}

interface Item extends Lesson {
  readonly task: Task;
  readonly split: string;
}

/** A published set is used up before any is invented: going through a small one again would teach it by heart. */
function lessonsOf(task: Task, count: number, benchmarks: string, seed: number, { onNote }: ProgressOptions): Lesson[] {
  const { published, invent } = SOURCES[task];
  const found = new Dice(seed, task).some(published?.(benchmarks) ?? [], count);
  if (published && found.length < count) {
    onNote?.(`${task}: ${counted(found.length, 'published example')} found, so ${count - found.length} are generated.`);
  }
  return Array.from({ length: count }, (_, index) => found[index] ?? invent(new Dice(seed, task, TRAIN, index)));
}

function itemsOf({ mixture, examples, heldOut }: Syllabus, benchmarks: string, options: DatasetOptions): Item[] {
  const { seed = DEFAULT_SEED, split } = options;
  const order = taskOrder(mixture, examples);
  const byTask = new Map(
    groupBy(order, (task) => task).map(([task = 'charts', ...more]) => [
      task,
      lessonsOf(task, 1 + more.length, benchmarks, seed, options).values(),
    ]),
  );
  const items = [
    ...order.flatMap((task): Item[] => {
      const lesson = byTask.get(task)?.next().value;
      return lesson ? [{ ...lesson, task, split: TRAIN }] : [];
    }),
    // The same for every seed, so that runs can be compared.
    ...Array.from({ length: heldOut }, (_, index): Item => {
      return { ...SOURCES.charts.invent(new Dice(VAL, index)), task: 'charts', split: VAL };
    }),
  ];
  return items.filter((item) => split === undefined || item.split === split);
}

/** Has matplotlib draw the invented figures into `folder`, and gives each item's request. */
async function drawFigures(items: readonly Item[], folder: string, options: ProgressOptions): Promise<Request[]> {
  const lines: string[] = [];
  const requests = items.map(({ request }): Request => {
    if (!('figure' in request)) return request;
    const file = path.join(folder, `figure-${fingerprint(request.figure)}.png`);
    lines.push(`${JSON.stringify({ ...request.figure, file })}\n`);
    return { text: request.text, file: { path: file } };
  });
  if (lines.length === 0) return requests;
  const list = path.join(folder, 'figures.jsonl');
  await writeFile(list, lines.join(''));
  const onLine = (line: string): void => {
    if (/^\d+$/.test(line)) options.onProgress?.(`Drawing figure ${line} of ${lines.length}`);
  };
  await runTool('figures', [list], 'The charts could not be drawn', { ...options, onLine }).finally(() => rm(list));
  return requests;
}

/** The examples lie in the order of training. `paper` names the task, and a held-out chart's `root` is its picture. */
export function buildMatchaDataset(
  benchmarks: string,
  file: string,
  syllabus: Syllabus,
  reader: FigureReader,
  options: DatasetOptions,
): Promise<DatasetExample[]> {
  const { signal, onProgress, onNote } = options;
  if (!existsSync(benchmarks) || !statSync(benchmarks).isDirectory()) {
    throw new InputError(`${benchmarks} is not a folder. Name the one that holds the benchmarks, or an empty one.`);
  }
  return makeDataset(file, async (images) => {
    const items = itemsOf(syllabus, path.resolve(benchmarks), options);
    await mkdir(images, { recursive: true });
    await requireRoom(images, items.length * BYTES_AN_EXAMPLE, 'The examples');
    const requests = await drawFigures(items, images, options);
    const examples: DatasetExample[] = [];
    for (const [index, { task, split, target }] of items.entries()) {
      onProgress?.(`Making example ${index + 1} of ${items.length}`);
      const request = requests[index] as Request;
      const prompt = await chartPrompt(request, syllabus.style, reader, signal).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        onNote?.(`Left out an example: ${messageOf(error)}`);
      });
      if (!prompt) continue;
      examples.push({
        recipe: MATCHA_RECIPE,
        promptVersion: CHART_PROMPT_VERSION,
        paper: task,
        root: 'file' in request ? request.file.path : images,
        split,
        documentClass: null,
        label: null,
        hasPicture: prompt.image !== undefined,
        prompt: prompt.text,
        target,
        image: prompt.image ? await writePicture(prompt.image, images) : null,
      });
    }
    return examples;
  });
}
