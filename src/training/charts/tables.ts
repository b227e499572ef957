import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import type { z } from 'zod';
import { InputError, messageOf } from '../../system/errors';
import { shownPath } from '../../system/places';
import type { Entry } from './types';

function readAs<Value>(file: string, decode: (text: string) => Value): Value {
  try {
    return decode(readFileSync(file, 'utf8').replace(/^\uFEFF/, ''));
  } catch (error) {
    throw new InputError(`Cannot read ${shownPath(file)} as its benchmark publishes it: ${messageOf(error)}`);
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

/** The number in a cell such as `91.5%` or `1,204£`; null for `-`, `nan` and words. */
export function parseCell(cell: string): number | null {
  const bare = cell.trim().replace(/^\p{Sc}|[\p{Sc}%*]+$|,(?=\d{3}(\D|$))/gu, '');
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(bare) ? Number(bare) : null;
}

/** A table with a row for each category and a column for each series; empty where the file is absent. */
export function readWideTable(file: string): Entry[] {
  if (!existsSync(file)) return [];
  const [[, ...names] = [], ...rows] = readRows(file);
  return rows.flatMap(([x = '', ...cells]) =>
    cells.flatMap((cell, column) => {
      const y = parseCell(cell);
      // A lone column is headed by the axis title, which names no series.
      return y === null ? [] : [{ panel: '', series: names.length > 1 ? (names[column] ?? '') : '', x, y }];
    }),
  );
}
