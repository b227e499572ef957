import { InvalidArgumentError } from 'commander';
import { GraphicsEngine } from '../engine/graphics-client';
import { ModelEngine } from '../engine/model-client';
import type { Engines } from '../training/compare';
import { withoutOcr } from '../training/dataset/build';
import type { ProgressOptions } from '../training/progress';
import { openNamedModel } from './open-model';
import { printNote, printProgress } from './output';

export interface OcrOption {
  readonly ocr: boolean;
}

/** The shell's status for a command that a signal stopped. */
const STOPPED = { SIGINT: 130, SIGTERM: 143 } as const;

/** Gives a parser for an option's value. */
export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  };
}

/** Lends the engines to a command that runs for minutes. Ctrl+C stops it cleanly, and a second one at once. */
export async function withEngines(
  { ocr }: OcrOption,
  work: (engines: Engines, progress: ProgressOptions, notes: readonly string[]) => Promise<void>,
): Promise<void> {
  const [graphics, models] = [new GraphicsEngine(), new ModelEngine()];
  const stopping = new AbortController();
  const { signal } = stopping;
  const stop = (name: keyof typeof STOPPED): void => {
    process.exitCode = STOPPED[name];
    if (signal.aborted) process.exit();
    printNote('Stopping after the work in hand.');
    stopping.abort();
  };
  const notes: string[] = [];
  const onNote = (text: string): void => {
    if (notes.includes(text)) return;
    notes.push(text);
    printNote(text);
  };
  const engines: Engines = {
    reader: ocr ? graphics : withoutOcr(graphics),
    openModel: (name) => openNamedModel(models, name, signal),
  };
  // Not `once`: the lock library ends the process at a signal unless it sees another listener.
  process.on('SIGINT', stop).on('SIGTERM', stop);
  try {
    await work(engines, { signal, onNote, onProgress: printProgress }, notes);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    process.off('SIGINT', stop).off('SIGTERM', stop);
    graphics.dispose();
    models.dispose();
  }
}
