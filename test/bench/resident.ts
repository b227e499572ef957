import { execFileSync } from 'node:child_process';

/** The resident memory of a process. */
export function megabytes(pid: number): number {
  return Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024);
}
