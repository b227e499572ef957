import { groupAt, optionsAt, unbraced } from '../../graphics/tex/source';
import { Cursor, Latex, listItems } from '../../paper/cursor';
import { constantValue, parseFormula, Unreadable } from './expression';
import type { Options } from './options';
import type { Table, Tables } from './tables';

/** As written, or already computed. */
export type Coordinate = readonly [x: string | number, y: string | number];

export interface Plot {
  readonly options: Options;
  /** Its own options as written, which decide how it looks. */
  readonly look: string;
  /** Null when they cannot be worked out. */
  readonly coordinates: readonly Coordinate[] | null;
  readonly table?: Table;
}

const DEFAULT_SAMPLES = 25;
const MAX_SAMPLES = 10_000;
/** Keys that drop, move or replace points by means that are not followed here. */
const ALTERS_POINTS =
  /filter|^discard|^restrict expr|^skip coords|^each nth|^select coords|coord trafo|^hist|^boxplot|^contour|^quiver|^patch|^matrix plot|^create on use|^declare function/;

/** Reads what follows `\addplot`. */
export function readPlot(cursor: Cursor, inherited: Options, tables: Tables): Plot {
  const solid = cursor.take('3');
  cursor.take('+');
  const look = optionsAt(cursor);
  let options = inherited.with('every axis plot', look, 'every axis plot post');
  if (cursor.take('plot')) options = options.with(optionsAt(cursor));
  const source = cursor.match(/[a-z]+(?: between)?/y)?.[0] ?? 'expression';
  options = options.with(optionsAt(cursor));
  try {
    if (solid || options.last(ALTERS_POINTS) || (options.get('data cs') ?? 'cart') !== 'cart')
      throw new Unreadable(source);
    if (source === 'coordinates') return { options, look, coordinates: listedCoordinates(groupAt(cursor) ?? '') };
    if (source === 'expression' || source === 'gnuplot')
      return { options, look, coordinates: sampled(cursor, options, source) };
    if (source !== 'table' && source !== 'file') throw new Unreadable(source);
    cursor.take('from');
    const table = tables.find(cursor.latex.slice(cursor.argument()), options, cursor.at);
    const [xs, ys] = [columnOf(table, options, 'x'), columnOf(table, options, 'y')];
    return { options, look, table, coordinates: xs.map((x, row) => [x, ys[row] ?? NaN]) };
  } catch (error) {
    if (error instanceof Unreadable) return { options, look, coordinates: null };
    throw error;
  }
}

/** `(x,y) +- (dx,dy) [meta]`, of which the errors and the meta data are passed over. */
function listedCoordinates(text: string): Coordinate[] {
  const cursor = new Cursor(new Latex(text.replace(/\s+/g, ' ')));
  const coordinates: Coordinate[] = [];
  while (cursor.peek() !== '') {
    if (cursor.optional() || cursor.take('\\par')) continue;
    const isError = cursor.match(/\+-|[+-]=/y);
    const pair = pairAt(cursor);
    if (!isError) coordinates.push(pair);
  }
  return coordinates;
}

function pairAt(cursor: Cursor): readonly [string, string] {
  const match = cursor.match(/\(((?:[^(){}]|\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}|\([^()]*\))*)\)/y);
  const [x, y, z] = listItems(match?.[1] ?? '');
  if (x === undefined || y === undefined || z !== undefined) throw new Unreadable(cursor.peek());
  return [unbraced(x), unbraced(y)];
}

function columnOf({ names, rows }: Table, options: Options, axis: 'x' | 'y'): (string | number)[] {
  const indexOf = (name: string, isIndex: boolean): number => {
    const index = isIndex ? Number(name) : names.indexOf(name);
    if (names[index] === undefined) throw new Unreadable(name);
    return index;
  };
  const key = options.last(new RegExp(`^${axis}( index| expr)?$`));
  const value = key ? (options.get(key) ?? '') : '';
  if (key?.endsWith('expr')) {
    const formula = parseFormula(value, anglesOf(options));
    return rows.map((row, place) =>
      formula((name) => {
        const [, numbered, column] = /^\\thisrow(no)?\s*\{(.*)\}$/.exec(name) ?? [];
        if (column !== undefined) return constantValue(row[indexOf(column, Boolean(numbered))] ?? '');
        return name === '\\coordindex' ? place : undefined;
      }),
    );
  }
  // On an axis or a picture, `x=1cm` is the length of a unit.
  const isUnit = key === axis && !names.includes(value) && /^-?[\d.]+\s*(?:cm|mm|pt|in|em|ex)$/.test(value);
  const index = key && !isUnit ? indexOf(value, key !== axis) : indexOf(axis === 'x' ? '0' : '1', true);
  return rows.map((row) => row[index] ?? '');
}

function anglesOf(options: Options): 'degrees' | 'radians' {
  return options.get('trig format plots') === 'rad' || options.get('trig format') === 'rad' ? 'radians' : 'degrees';
}

function sampled(cursor: Cursor, options: Options, source: string): Coordinate[] {
  const angles = source === 'gnuplot' ? 'radians' : anglesOf(options);
  const variable = (options.get('variable') ?? 'x').replace('\\', '');
  const [xText, yText] = cursor.peek() === '(' ? pairAt(cursor) : [variable, groupAt(cursor) ?? ''];
  const [x, y] = [parseFormula(xText, angles), parseFormula(yText, angles)];
  return samplesOf(options).map((sample) => {
    const variables = (name: string): number | undefined => (name.replace('\\', '') === variable ? sample : undefined);
    return [x(variables), y(variables)];
  });
}

function samplesOf(options: Options): number[] {
  const listed = options.list('samples at');
  if (listed) return numbersOf(listed);
  const [from = NaN, to = NaN] = (options.get('domain') ?? '-5:5').split(':').map(constantValue);
  const count = Math.min(MAX_SAMPLES, constantValue(options.get('samples') ?? String(DEFAULT_SAMPLES)));
  return Array.from({ length: count }, (_, index) => {
    const share = index / (count - 1);
    return options.get('xmode') === 'log' ? from * (to / from) ** share : from + (to - from) * share;
  });
}

export function numbersOf(items: readonly string[]): number[] {
  return items.flatMap((item, index) => (item === '...' ? rangeAt(items, index) : constantValue(item)));
}

/** The values that the dots stand for in a list such as `0,2,...,10`. */
export function rangeAt(items: readonly string[], dots: number): number[] {
  const [before, from = NaN, to = NaN] = [-2, -1, 1]
    .map((offset) => items[dots + offset])
    .map((item) => (item === undefined ? undefined : constantValue(item)));
  const step = before === undefined ? Math.sign(to - from) : from - before;
  const count = Math.ceil((to - from) / step - 1e-9) - 1;
  if (!(count >= 0 && count <= MAX_SAMPLES)) throw new Unreadable(items.join());
  return Array.from({ length: count }, (_, index) => from + step * (index + 1));
}
