import { InputError } from '../system/errors';
import { installPath } from '../system/places';
import { Child, ChildDied, ChildTimedOut } from './child';
import type { GraphicsMethods } from './graphics-child';

export type Method = keyof GraphicsMethods;
export type JobOf<Name extends Method> = Parameters<GraphicsMethods[Name]>[0];
export type DoneOf<Name extends Method> = Awaited<ReturnType<GraphicsMethods[Name]>>;

export class TooSlow extends InputError {}

/** Left to itself, glibc keeps the freed pixels of each of sharp's threads, and the process grows with every figure. */
const THRIFTY_ALLOCATOR = { MALLOC_ARENA_MAX: '2', MALLOC_MMAP_THRESHOLD_: '262144' };

/** One graphics process. It works on one figure at a time, so a figure that hangs or crashes it harms no other. */
export class Lane {
  readonly #child: Child<GraphicsMethods>;
  readonly #timeLimitMs: number;
  #queue: Promise<unknown> = Promise.resolve();
  #program: number | null = null;
  #disposed = false;

  constructor(idleMs: number, timeLimitMs: number) {
    this.#child = new Child(installPath('dist', 'graphics-child.js'), { idleMs, env: THRIFTY_ALLOCATOR });
    this.#timeLimitMs = timeLimitMs;
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  /** Runs `work` once all that was asked for earlier is done. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  /** `name` is the figure's, for messages. */
  async call<Name extends Method>(method: Name, job: JobOf<Name>, name: string): Promise<DoneOf<Name>> {
    if (this.#disposed) throw new ChildDied('The engine was shut down.');
    try {
      const onProgress = (pid: number | null): void => void (this.#program = pid);
      return await this.#child.call(method, job, { timeoutMs: this.#timeLimitMs, onProgress });
    } catch (error) {
      if (error instanceof InputError || this.#disposed) throw error;
      if (error instanceof ChildTimedOut) {
        throw new TooSlow(
          `${name} took over the limit of ${this.#timeLimitMs / 1000} s to read. Try again if the machine was busy, or export it with less detail.`,
        );
      }
      const cause = (error as Error).message
        .split('\n')[0]
        ?.slice(0, 160)
        .replace(/\.?\s*$/, '');
      throw new InputError(`${name} could not be read (${cause}). Export the figure again.`, { cause: error });
    } finally {
      this.#endProgram();
    }
  }

  dispose(): void {
    this.#disposed = true;
    this.#child.dispose();
    this.#endProgram();
  }

  /** A killed child cannot end the Ghostscript that it started. */
  #endProgram(): void {
    try {
      if (this.#program) process.kill(this.#program, 'SIGKILL');
    } catch {
      // It has ended by itself.
    }
    this.#program = null;
  }
}
