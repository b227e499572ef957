import { type ChildProcess, fork } from 'node:child_process';
import { InputError } from '../system/errors';
import type { Reply, Request, Service } from './protocol';

const KEPT_STDERR = 2000;

export interface ChildOptions {
  /** Ends the process after this long without a call. */
  readonly idleMs?: number;
  readonly env?: NodeJS.ProcessEnv;
}

export interface CallOptions {
  readonly signal?: AbortSignal;
  /** Past it the process is killed, since native code cannot be interrupted. */
  readonly timeoutMs?: number;
  readonly onProgress?: (progress: never) => void;
}

/** The process ended during a call. The next call starts a new one. */
export class ChildDied extends Error {
  override readonly name = 'ChildDied';
}

export class ChildTimedOut extends Error {
  override readonly name = 'ChildTimedOut';
}

interface Call {
  readonly resolve: (value: unknown) => void;
  readonly reject: (error: unknown) => void;
  readonly onProgress: CallOptions['onProgress'];
  readonly timer: NodeJS.Timeout | undefined;
}

/** A child process that runs `serve`. It starts at the first call, and again after it has died. */
export class Child<Methods extends Service<Methods>> {
  readonly #script: string;
  readonly #options: ChildOptions;
  readonly #calls = new Map<number, Call>();
  #process: ChildProcess | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  #nextId = 0;

  constructor(script: string, options: ChildOptions = {}) {
    this.#script = script;
    this.#options = options;
  }

  get pid(): number | undefined {
    return this.#process?.pid;
  }

  async call<Name extends keyof Methods & string>(
    method: Name,
    input: Parameters<Methods[Name]>[0],
    { signal, timeoutMs, onProgress }: CallOptions = {},
  ): Promise<Awaited<ReturnType<Methods[Name]>>> {
    signal?.throwIfAborted();
    const child = (this.#process ??= this.#start());
    const id = this.#nextId++;
    const send = (request: Request): void => void child.send(request, () => undefined);
    const { promise, resolve, reject } = deferred();
    // A cancelled call stays listed until the child answers, so its time limit still ends a child that hangs.
    const cancel = (): void => {
      send({ kind: 'cancel', id });
      reject(signal?.reason);
    };
    const timeOut = (): void => {
      reject(new ChildTimedOut(`It took more than ${Number(timeoutMs) / 1000} s.`));
      this.#stop(new ChildDied('The engine was restarted because another request hung.'));
    };
    const timer = timeoutMs === undefined ? undefined : setTimeout(timeOut, timeoutMs);
    this.#calls.set(id, { resolve, reject, onProgress, timer });
    this.#noteActivity();
    signal?.addEventListener('abort', cancel, { once: true });
    try {
      send({ kind: 'call', id, method, input });
      return (await promise) as Awaited<ReturnType<Methods[Name]>>;
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }

  dispose(): void {
    this.#stop(new ChildDied('The engine was shut down.'));
  }

  #start(): ChildProcess {
    const child = fork(this.#script, {
      env: { ...process.env, ...this.#options.env, ELECTRON_RUN_AS_NODE: '1', ORT_DISABLE_TELEMETRY: '1' },
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let stderr = '';
    child.stderr?.setEncoding('utf8').on('data', (text: string) => (stderr = (stderr + text).slice(-KEPT_STDERR)));
    const died = (cause: string): void => {
      if (this.#process === child) this.#stop(new ChildDied(`The engine stopped (${cause}). ${stderr}`.trim()));
    };
    child.on('message', (reply: Reply) => this.#receive(reply));
    child.on('error', (error) => died(error.message));
    child.on('close', (code, signal) => died(signal ?? `exit status ${code}`));
    return child;
  }

  #receive(reply: Reply): void {
    const call = this.#calls.get(reply.id);
    if (!call) return;
    if (reply.kind === 'progress') return call.onProgress?.(reply.value as never);
    clearTimeout(call.timer);
    this.#calls.delete(reply.id);
    this.#noteActivity();
    if (reply.kind === 'failure') call.reject(new (reply.isInputError ? InputError : Error)(reply.message));
    else call.resolve(reply.value);
  }

  #noteActivity(): void {
    clearTimeout(this.#idleTimer);
    const { idleMs } = this.#options;
    if (idleMs !== undefined && this.#calls.size === 0) {
      this.#idleTimer = setTimeout(() => this.dispose(), idleMs).unref();
    }
  }

  #stop(reason: Error): void {
    clearTimeout(this.#idleTimer);
    this.#process?.kill('SIGKILL');
    this.#process = undefined;
    for (const call of this.#calls.values()) {
      clearTimeout(call.timer);
      call.reject(reason);
    }
    this.#calls.clear();
  }
}

// Node 20 lacks Promise.withResolvers.
function deferred(): { promise: Promise<unknown> } & Pick<Call, 'resolve' | 'reject'> {
  let settle: Pick<Call, 'resolve' | 'reject'> = { resolve: () => undefined, reject: () => undefined };
  const promise = new Promise((resolve, reject) => (settle = { resolve, reject }));
  return { promise, ...settle };
}
