import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { readChart, readChartByOcr, type QuickReading } from '../chart/read';
import type { ChartReading } from '../chart/types';
import { Access } from '../graphics/access';
import { CacheEntry } from '../graphics/disk-cache';
import { textPicture, withHeader } from '../graphics/header';
import { renderSheet } from '../graphics/sheet';
import { thumbnailOf } from '../graphics/thumbnail';
import type { Pixels } from '../graphics/types';
import type { Drawing, GraphicFile } from '../paper/types';
import type { CallContext } from './protocol';
import { serve } from './serve';

export interface Job<Input> {
  readonly input: Input;
  readonly confinedTo: readonly string[] | undefined;
}

export interface Done<Value> {
  readonly value: Value;
  /** The files that the value depends on, as they were. */
  readonly stamps: ReadonlyMap<string, string>;
}

/** A method that reads through an `Access`. Its progress is the id of the program it runs, for the parent to end. */
function method<Input, Value>(
  work: (input: Input, access: Access) => Promise<Value>,
): (job: Job<Input>, context: CallContext<number | null>) => Promise<Done<Value>> {
  return async ({ input, confinedTo }, { report }) => {
    const access = new Access({ confinedTo, onProgram: report });
    return { value: await work(input, access), stamps: access.stamps };
  };
}

/** This program's own code: what another build has read is not taken from the cache. */
let build: Buffer | undefined;

async function recognise(file: GraphicFile, access: Access): Promise<ChartReading> {
  build ??= readFileSync(__filename);
  await readChart(file, access);
  const sources = [...access.stamps.keys()].filter((source) => access.modified(source) !== null);
  const options = JSON.stringify({ ...file, path: null });
  const entry = new CacheEntry([build, options, ...sources.map((source) => access.read(source))]);
  const cached = await entry.read();
  if (cached) return JSON.parse(cached.toString()) as ChartReading;
  const reading = await readChartByOcr(file, access);
  await entry.write(Buffer.from(JSON.stringify(reading)));
  return reading;
}

async function sheet(
  { files, edge, header }: { files: readonly GraphicFile[]; edge: number; header?: string },
  access: Access,
): Promise<Pixels> {
  if (header === undefined) return renderSheet(files, edge, access);
  return files.length === 0 ? textPicture(header) : withHeader(await renderSheet(files, edge, access), header);
}

const methods = {
  read: method<GraphicFile | Drawing, QuickReading>(readChart),
  recognise: method(recognise),
  thumbnail: method(thumbnailOf),
  sheet: method(sheet),
};

export type GraphicsMethods = typeof methods;

// V8 would let the scenes of past figures pile up to four times what is in use.
setFlagsFromString('--heap-growing-percent=50');
serve(methods);
