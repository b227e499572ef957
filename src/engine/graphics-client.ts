import path from 'node:path';
import { LRUCache } from 'lru-cache';
import type { ChartReading, FigureReader, ReadOptions, SheetOptions } from '../chart/types';
import { stampOf } from '../graphics/stamp';
import type { Pixels } from '../graphics/types';
import type { Drawing, GraphicFile } from '../paper/types';
import type { Done } from './graphics-child';
import { Lane, TooSlow, type DoneOf, type JobOf, type Method } from './graphics-lane';

const TIME_LIMIT_MS = 20_000;
const IDLE_MS = { quick: 600_000, ocr: 60_000 };
const CACHE_BYTES = 64e6;
/** A file that ran out of time is not tried again at every hover, but the machine may only have been busy. */
const RETRY_AFTER_MS = 120_000;

export interface GraphicsOptions {
  /** Asked before each read. While it gives folders, nothing outside them is read and no program is run. */
  readonly confinedTo?: () => readonly string[] | undefined;
  readonly timeLimitMs?: number;
}

/** Reads figures in child processes, and remembers each result until one of its files changes. */
export class GraphicsEngine implements FigureReader {
  readonly #quick: Lane;
  /** OCR takes seconds, so it has a process of its own. */
  readonly #ocr: Lane;
  readonly #confinedTo: GraphicsOptions['confinedTo'];
  readonly #cache = new LRUCache<string, Done<unknown>>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ value }, key) => key.length + sizeOf(value),
  });

  constructor({ confinedTo, timeLimitMs = TIME_LIMIT_MS }: GraphicsOptions = {}) {
    this.#quick = new Lane(IDLE_MS.quick, timeLimitMs);
    this.#ocr = new Lane(IDLE_MS.ocr, timeLimitMs);
    this.#confinedTo = confinedTo;
  }

  /** The processes that are running. */
  get pids(): number[] {
    return [this.#quick, this.#ocr].flatMap((lane) => lane.pid ?? []);
  }

  async read(picture: GraphicFile | Drawing, { signal, ocr = true }: ReadOptions = {}): Promise<ChartReading> {
    if ('latex' in picture) return (await this.#run('read', picture, [], signal)).reading;
    const { reading, needsOcr } = await this.#run('read', picture, [picture], signal);
    return needsOcr && ocr ? this.#run('recognise', picture, [picture], signal) : reading;
  }

  sheet(files: readonly GraphicFile[], edge: number, { signal, header }: SheetOptions = {}): Promise<Pixels> {
    return this.#run('sheet', { files, edge, header }, files, signal);
  }

  thumbnail(file: GraphicFile, { signal }: ReadOptions = {}): Promise<string> {
    return this.#run('thumbnail', file, [file], signal);
  }

  dispose(): void {
    this.#quick.dispose();
    this.#ocr.dispose();
    this.#cache.clear();
  }

  /** A cancelled job is dropped if it still waits. One that has begun is finished, for the next hover. */
  async #run<Name extends Method>(
    method: Name,
    input: JobOf<Name>['input'],
    files: readonly GraphicFile[],
    signal: AbortSignal | undefined,
  ): Promise<DoneOf<Name>['value']> {
    signal?.throwIfAborted();
    const job = { input, confinedTo: this.#confinedTo?.() } as JobOf<Name>;
    // A drawing that has only moved in its file is the same drawing.
    const key = JSON.stringify([method, job], (field, value: unknown) => (field === 'span' ? undefined : value));
    const lane = method === 'recognise' ? this.#ocr : this.#quick;
    const work = async (): Promise<Done<unknown>> => {
      signal?.throwIfAborted();
      return this.#remembered(key) ?? this.#compute(key, files, (name) => lane.call(method, job, name));
    };
    const { value } = this.#remembered(key) ?? (await untilAborted(lane.inTurn(work), signal));
    if (value instanceof TooSlow) throw value;
    return value as DoneOf<Name>['value'];
  }

  #remembered(key: string): Done<unknown> | undefined {
    const done = this.#cache.get(key);
    return done && [...done.stamps].every(([file, stamp]) => stampOf(file) === stamp) ? done : undefined;
  }

  async #compute(
    key: string,
    files: readonly GraphicFile[],
    call: (name: string) => Promise<Done<unknown>>,
  ): Promise<Done<unknown>> {
    const stamps = new Map(files.map((file) => [file.path, stampOf(file.path)]));
    try {
      const done = await call(files.map((file) => path.basename(file.path)).join(' or ') || 'The drawing');
      this.#cache.set(key, done);
      return done;
    } catch (error) {
      if (error instanceof TooSlow) this.#cache.set(key, { value: error, stamps }, { ttl: RETRY_AFTER_MS });
      throw error;
    }
  }
}

/** Roughly, in bytes. */
function sizeOf(value: unknown): number {
  return (value as Partial<Pixels>).rgb?.length ?? 3 * JSON.stringify(value).length;
}

function untilAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener('abort', abort, { once: true });
    void promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}
