import { closeSync, existsSync, openSync, readFileSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { parse } from 'csv-parse/sync';
import type { z } from 'zod';
import { parseCell, type WideTable } from '../../chart/by-model/table-text';
import { InputError, messageOf } from '../../system/errors';
import { shownPath } from '../../system/places';
import type { Entry } from './types';

const CHUNK_BYTES = 2 ** 20;
const MOST_ITEMS = 1_000_000;

function reading<Value>(file: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw new InputError(`Cannot read ${shownPath(file)} as its benchmark publishes it: ${messageOf(error)}`);
  }
}

function readAs<Value>(file: string, decode: (text: string) => Value): Value {
  return reading(file, () => decode(readFileSync(file, 'utf8').replace(/^\uFEFF/, '')));
}

/** Each is good until the next. */
function* chunksOf(file: string, bytes: number): Iterable<Buffer> {
  const [descriptor, buffer] = [openSync(file, 'r'), Buffer.alloc(bytes)];
  try {
    for (let length; (length = readSync(descriptor, buffer)) > 0;) yield buffer.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

export function readJson<Value>(file: string, schema: z.ZodType<Value>): Value {
  return readAs(file, (text) => schema.parse(JSON.parse(text)));
}

export function readRows(file: string): string[][] {
  return readAs(file, (text) => parse(text, { relax_column_count: true, relax_quotes: true, skip_empty_lines: true }));
}

export function readText(file: string): string {
  return readAs(file, (text) => text.trim());
}

/** The whole lines among a file's first bytes. */
export function readFirstLines(file: string, bytes: number): string[] {
  return reading(file, () => {
    const [first = Buffer.alloc(0)] = chunksOf(file, bytes);
    const lines = first
      .toString()
      .replace(/^\uFEFF/, '')
      .split(/\r?\n/);
    return first.length < bytes ? lines : lines.slice(0, -1);
  });
}

/** The objects of a file's first JSON list, read one at a time: PlotQA's files are longer than a string can be. */
export function readJsonItems<Item>(file: string, schema: z.ZodType<Item>): Item[] {
  if (!existsSync(file)) return [];
  return reading(file, () => {
    const items: Item[] = [];
    let [isInList, pending] = [false, ''];
    const decoder = new StringDecoder();
    for (const chunk of chunksOf(file, CHUNK_BYTES)) {
      const text = pending + decoder.write(chunk);
      let [start, read, depth] = [0, 0, 0];
      for (const { 0: token, index } of text.matchAll(/"(?:[^"\\]|\\.)*"|["[\]{}]/g)) {
        // A lone quotation mark opens a string that ends in the next chunk.
        if (token === '"') break;
        if (!isInList) [isInList, read] = [token === '[', index + token.length];
        else if (token === ']' && depth === 0) return items;
        else if (token === '{' && depth++ === 0) start = index;
        else if (token === '}' && --depth === 0) {
          read = index + 1;
          if (items.push(schema.parse(JSON.parse(text.slice(start, read)))) === MOST_ITEMS) return items;
        }
      }
      pending = text.slice(read);
    }
    throw new Error('it holds no whole list.');
  });
}

/** Empty where the file is absent. */
export function readWideTable(file: string): WideTable {
  return { title: null, rows: existsSync(file) ? readRows(file) : [] };
}

export function entriesOf({ rows: [[, ...names] = [], ...rows] }: WideTable): Entry[] {
  return rows.flatMap(([x = '', ...cells]) =>
    cells.flatMap((cell, column) => {
      const y = parseCell(cell);
      // A lone column is headed by the axis title, which names no series.
      return y === null ? [] : [{ panel: '', series: names.length > 1 ? (names[column] ?? '') : '', x, y }];
    }),
  );
}
