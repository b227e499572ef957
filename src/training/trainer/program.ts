import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

interface ProgramOptions {
  readonly signal?: AbortSignal;
  readonly env?: NodeJS.ProcessEnv;
  readonly cwd?: string;
  readonly onLine?: (line: string) => void;
  /** A program that stops by itself once its input closes gets this long to do so on a cancel. */
  readonly graceMs?: number;
}

export interface Ending {
  readonly succeeded: boolean;
  /** The signal that ended it, if any. */
  readonly killedBy: string | null;
  /** Its last lines, from both outputs, or why it did not start. */
  readonly output: string;
}

const KEPT_LINES = 30;

/** Runs a program without a shell. Rejects only on a cancel, and then once the program has ended. */
export async function runProgram(
  command: string,
  parameters: readonly string[],
  { signal, env, cwd, onLine, graceMs = 0 }: ProgramOptions = {},
): Promise<Ending> {
  signal?.throwIfAborted();
  const child = spawn(command, parameters, { env: { ...process.env, ...env }, cwd, windowsHide: true });
  const lines: string[] = [];
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on('line', (line) => {
      if (lines.push(line) > KEPT_LINES) lines.shift();
      onLine?.(line);
    });
  }
  let deadline: NodeJS.Timeout | undefined;
  const stop = (): void => {
    child.stdin.destroy();
    deadline = setTimeout(() => child.kill('SIGKILL'), graceMs);
  };
  signal?.addEventListener('abort', stop);
  const ending = await new Promise<Ending>((resolve) => {
    child.on('error', (error) => resolve({ succeeded: false, killedBy: null, output: error.message }));
    child.on('close', (code, killedBy) => resolve({ succeeded: code === 0, killedBy, output: lines.join('\n') }));
  });
  signal?.removeEventListener('abort', stop);
  clearTimeout(deadline);
  signal?.throwIfAborted();
  return ending;
}
