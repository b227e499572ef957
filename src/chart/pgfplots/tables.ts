import path from 'node:path';
import type { Access } from '../../graphics/access';
import { cursorsAfter, groupAt, optionsAt, unbraced } from '../../graphics/tex/source';
import { Latex } from '../../paper/cursor';
import { decode } from '../../paper/encoding';
import { InputError } from '../../system/errors';
import { Unreadable } from './expression';
import type { Options } from './options';

const SEPARATORS = new Map(
  Object.entries({ comma: ',', semicolon: ';', colon: ':', tab: '\t', '&': '&', ampersand: '&' }),
);
const FILE_CONTENTS = /\\begin\{filecontents\*?\}(?:\[[^\]]*\])?\{([^{}]*)\}([^]*?)\\end\{filecontents/g;
const NUMBER = /^[-+]?(?:\d+\.?\d*(?:e[-+]?\d+)?|\.\d+(?:e[-+]?\d+)?|nan|inf)?$/i;
/** A picture in its own file names its data from the paper's folder, which is at most this far up. */
const FOLDERS_UP = ['', '..', '../..', '../../..'];

export interface Table {
  readonly names: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

/** Finds the table that a plot names: in its braces, in a macro, in `filecontents` or in a file. */
export class Tables {
  /** Why data files could not be read, each as a sentence. */
  readonly problems = new Set<string>();
  readonly #folder: string;
  readonly #access: Access;
  readonly #written: ReadonlyMap<string, string>;
  readonly #macros: { name: string; at: number; source: string; options: string }[] = [];

  /** `original` still has its `filecontents`. */
  constructor(original: string, latex: Latex, folder: string, access: Access) {
    this.#folder = folder;
    this.#access = access;
    this.#written = new Map(
      [...original.matchAll(FILE_CONTENTS)].map(([, name = '', text = '']) => [name.trim(), text]),
    );
    for (const [cursor, { index }] of cursorsAfter(latex, /\\pgfplotstableread\b/g)) {
      const [options, source] = [optionsAt(cursor), groupAt(cursor) ?? ''];
      this.#macros.push({ name: cursor.word(), at: index, source, options });
    }
  }

  /** `at` is the plot's offset in the picture, since a macro may be read into more than once. */
  find(source: string, options: Options, at: number): Table {
    const name = source.trim();
    const macro = this.#macros.findLast((each) => each.name === name && each.at < at);
    if (macro) return this.find(macro.source, options.with(macro.options), macro.at);
    const isInline = name.includes('\n') || options.get('row sep') === '\\\\' || options.get('row sep') === 'crcr';
    return parseTable(
      isInline && /\n|\\\\/.test(name) ? source : (this.#written.get(name) ?? this.#load(name, options)),
      options,
    );
  }

  #load(name: string, options: Options): string {
    const folders = [...(options.list('search path') ?? []), ...FOLDERS_UP];
    const file = folders
      .map((folder) => path.resolve(this.#folder, folder, name))
      .find((candidate) => this.#access.modified(candidate) !== null);
    try {
      if (file) return decode(this.#access.read(file)).text;
      const where = this.#access.options.confinedTo ? ' inside the untrusted workspace' : '';
      if (!name.includes('\\')) this.problems.add(`The data file ${name} was not found${where}.`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.problems.add(error.message);
    }
    throw new Unreadable(name);
  }
}

function parseTable(text: string, options: Options): Table {
  const separator = SEPARATORS.get(options.get('col sep') ?? '');
  const rows = text
    .split(/\\\\|\\crcr/.test(text) && options.has('row sep') ? /\\\\|\\crcr/ : /\r\n?|\n/)
    .slice(Number(options.get('skip first n') ?? 0))
    .map((line) => line.replace(/^[ \r\n]+|\s+$/g, ''))
    .filter((line) => line !== '' && !/^\s*[#%]/.test(line))
    .map((line) =>
      (separator ? cellsOf(line, separator) : (line.match(/\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|\S+/g) ?? [])).map(
        unbraced,
      ),
    );
  const [first = []] = rows;
  const header = options.get('header');
  // As pgfplots decides it: the first row holds names if any of its cells is not a number.
  const named = header === 'has colnames' || (header !== 'false' && first.some((cell) => !NUMBER.test(cell)));
  // Rows that have run together would put values in the wrong columns.
  if (rows.some((row) => row.length >= 2 * first.length)) throw new Unreadable(first.join(' '));
  return { names: named ? first : first.map((_, index) => String(index)), rows: named ? rows.slice(1) : rows };
}

/** A separator within braces separates nothing. */
function cellsOf(line: string, separator: string): string[] {
  const cells: string[] = [];
  for (const part of line.split(separator)) {
    const last = cells.at(-1) ?? '';
    if (last.split('{').length > last.split('}').length) cells[cells.length - 1] = last + separator + part;
    else cells.push(part);
  }
  return cells;
}
