import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { InputError } from '../../system/errors';
import { installPath } from '../../system/places';
import type { ProgressOptions } from '../progress';
import { hasNvidiaGpu } from './environment';
import { runProgram, type Ending } from './program';

/** What the Python trainer is asked to do. */
export interface Job {
  readonly recipe: string;
  /** The checkpoint's folder. */
  readonly base: string;
  readonly adapter: string | null;
  /** JSON Lines, taken in order and cycled. */
  readonly examples: string;
  /** Holds the checkpoints, from which the trainer resumes by itself. */
  readonly work: string;
  readonly out: string;
  readonly steps: number;
  readonly batch: number;
  readonly learningRate: number;
  readonly seed: number;
  /** The recipe's own. */
  readonly settings?: object;
}

const eventSchema = z.discriminatedUnion('event', [
  z.object({ event: z.literal('start'), device: z.string(), processes: z.number(), step: z.number() }),
  z.object({
    event: z.literal('step'),
    step: z.number(),
    steps: z.number(),
    loss: z.number(),
    secondsLeft: z.number(),
  }),
  z.object({ event: z.literal('checkpoint'), step: z.number(), adapter: z.string() }),
  z.object({ event: z.literal('done') }),
  z.object({ event: z.literal('error'), message: z.string() }),
]);

export type TrainerEvent = z.infer<typeof eventSchema>;

/** Either one starts the trainer through `accelerate launch`. */
export interface Launch {
  /** One a GPU, or on the CPU where there is none. */
  readonly processes?: number;
  /** A file from `accelerate config`, for several machines. */
  readonly accelerateConfig?: string;
}

interface TrainerOptions extends Launch, ProgressOptions {
  readonly python: string;
  readonly onEvent: (event: TrainerEvent) => void;
}

/** Time to finish a step on a slow processor and save a checkpoint. */
const STOPPING_MS = 120_000;

function parseEvent(line: string): TrainerEvent | undefined {
  try {
    return eventSchema.safeParse(JSON.parse(line)).data;
  } catch {
    // The libraries print warnings of their own.
    return undefined;
  }
}

function failure({ killedBy, output }: Ending, reported: string | undefined): InputError {
  const cause = killedBy
    ? `it was ended by ${killedBy}, which often means that memory ran out.`
    : (reported ?? `its last output was:\n${output}\n`);
  return new InputError(`The trainer stopped: ${cause} Run this again to resume from the last checkpoint.`);
}

function launcher({ processes = 1, accelerateConfig }: Launch): string[] {
  const launch = ['-m', 'accelerate.commands.launch'];
  if (accelerateConfig) return [...launch, `--config_file=${path.resolve(accelerateConfig)}`];
  // Accelerate starts several local processes only under this flag, on a CPU too. Port 0 is any free port.
  return processes > 1 ? [...launch, '--multi_gpu', `--num_processes=${processes}`, '--main_process_port=0'] : [];
}

/** Resolves once `job.out` holds the model. The trainer watches its input, so it never outlives this process. */
export async function runTrainer(job: Job, options: TrainerOptions): Promise<void> {
  const { python, processes = 1, signal, onEvent } = options;
  const trainer = installPath('models', 'trainer');
  const file = path.join(path.dirname(job.examples), 'job.json');
  await writeFile(file, JSON.stringify({ ...job, watchStdin: true }, null, 2));
  if (options.accelerateConfig) {
    // A batch system closes the input of what it starts.
    const shared = path.join(path.dirname(file), 'shared-job.json');
    await writeFile(shared, JSON.stringify(job, null, 2));
    options.onNote?.(`On any other machine, run in ${trainer}: accelerate launch -m cutline_trainer ${shared}`);
  }
  const sharesCpu = processes > 1 && !(await hasNvidiaGpu());
  let last: TrainerEvent | undefined;
  const ending = await runProgram(python, [...launcher(options), '-m', 'cutline_trainer', file], {
    signal,
    graceMs: STOPPING_MS,
    // Python imports from its current folder first, which must not be the user's.
    cwd: trainer,
    env: {
      PYTHONUNBUFFERED: '1',
      PYTHONUTF8: '1',
      // Otherwise glibc hands each large tensor back to the kernel, and the next one faults its pages in again.
      MALLOC_TRIM_THRESHOLD_: '4000000000',
      MALLOC_MMAP_THRESHOLD_: '1000000000',
      // oneDNN keeps a kernel for each of a thousand shapes, and nearly every example has lengths of its own.
      ONEDNN_PRIMITIVE_CACHE_CAPACITY: '64',
      LRU_CACHE_CAPACITY: '64',
      ...(sharesCpu && { ACCELERATE_USE_CPU: 'true' }),
    },
    onLine(line) {
      const event = parseEvent(line);
      if (!event) return;
      if (last?.event !== 'error') last = event;
      onEvent(event);
    },
  });
  if (ending.succeeded && last?.event === 'done') return;
  throw failure(ending, last?.event === 'error' ? last.message : undefined);
}
