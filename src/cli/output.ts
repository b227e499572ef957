import { stripVTControlCharacters } from 'node:util';

/** Every command takes `--json`. */
export interface JsonOption {
  readonly json?: boolean;
}

/** Prints a command's result on standard output, as JSON or for a reader. */
export function printResult<Result>(options: JsonOption, result: Result, asText: (result: Result) => string): void {
  const text = options.json ? JSON.stringify(result, null, 2) : stripVTControlCharacters(asText(result));
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

/** Prints a line on standard error. */
export function printNote(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${stripVTControlCharacters(text)}\n`);
}

const LOGGED_PROGRESS_EVERY_MS = 5000;
let lastProgressAt = 0;

/** Rewrites one line on a terminal; elsewhere it prints a line every few seconds. */
export function printProgress(text: string): void {
  if (process.stderr.isTTY) {
    process.stderr.write(`\r\x1b[K${stripVTControlCharacters(text).slice(0, process.stderr.columns - 1)}`);
  } else if (Date.now() - lastProgressAt >= LOGGED_PROGRESS_EVERY_MS) {
    lastProgressAt = Date.now();
    printNote(text);
  }
}
