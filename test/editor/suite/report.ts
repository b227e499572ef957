import { appendFileSync } from 'node:fs';

/** A file, since the extension host's console does not reach the runner whole. */
export function report(line: string): void {
  appendFileSync(process.env.CUTLINE_TEST_REPORT!, `${line}\n`);
}
