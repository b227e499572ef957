import { availableParallelism } from 'node:os';
import { InputError } from '../system/errors';

const MAX_THREADS = 8;
const SMALL_MACHINE_THREADS = 4;

export function threadCount(): number {
  const given = process.env.CUTLINE_THREADS;
  if (given && !/^[1-9]\d{0,2}$/.test(given)) {
    throw new InputError(`CUTLINE_THREADS is "${given}". Set it to a number of threads, such as 2.`);
  }
  if (given) return Number(given);
  // On larger machines, half of the count is hyperthreads or efficiency cores, which slow the others down.
  const count = availableParallelism();
  return Math.min(count, MAX_THREADS, Math.max(SMALL_MACHINE_THREADS, Math.floor(count / 2)));
}
