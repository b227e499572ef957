import path from 'node:path';
import { messageOf } from '../system/errors';
import { type Cursor, listItems, tidy } from './cursor';
import type { Definition } from './definitions';
import { paperEncoding } from './encoding';
import { ExcerptBuilder, type Place, Source } from './excerpt';
import { type Call, Expander, type Handler, placeOf } from './expander';
import { fileName } from './file-name';
import type { Files } from './files';
import type { Flow, Inclusion, SearchPath } from './flow';
import { MAX_FILES, MAX_INCLUDE_DEPTH, TOO_DEEP } from './limits';
import type { Range } from './range';
import { scopeEnds } from './scopes';
import { StructureTest } from './hidden-structure';
import type { Problem } from './types';
import { isAuthorsToDefine, knownDefinitions } from './vocabulary';

export interface FlowOptions {
  /** True reads the files that `\includeonly` leaves out. */
  readonly whole?: boolean;
  /** A file to read after the root, which does not include it. */
  readonly appended?: string;
  /** More folders to look in, as `TEXINPUTS` gives them. */
  readonly searchFolders?: readonly string[];
}

const MAX_PROBLEMS = 200;
/** Pictures exported as thousands of drawing commands hold nothing that the reader wants. */
const PICTURE_DATA = /\.(?:pgf|pdf_tex|eps_tex|pdf_t|pstex_t|pdftex_t)$/i;
const COMES_WITH_TEX = /^(?:glyphtounicode|epsf|psfig|pdfcolor|xy|xypic|insbox|binhex|random)(?:\.\w+)?$/;

export function readFlow(root: Source, files: Files, options: FlowOptions = {}): Flow {
  return new FlowReader(root, files, options).flow();
}

class FlowReader extends Expander {
  readonly #root: Source;
  readonly #files: Files;
  readonly #options: FlowOptions;
  readonly #encoding = (): string | undefined => paperEncoding(this.#sources);
  readonly #structure = new StructureTest(this.macros);
  readonly #sources = new Map<string, string>();
  readonly #open: { file: string; ended: boolean }[] = [];
  readonly #inclusions: Inclusion[] = [];
  readonly #searchPaths: [SearchPath, ...SearchPath[]];
  readonly #packages = new Set<string>();
  readonly #problems = new Map<string, Problem>();
  #searchPath: SearchPath;
  #documentClass: string | null = null;
  #includeOnly: string[] | null = null;
  #partial = false;
  #finished = false;
  /** While a local package or class is read: its options, and the offset of the flow at which it was loaded. */
  #package: { options: string[]; at: number } | null = null;

  constructor(root: Source, files: Files, options: FlowOptions) {
    super();
    this.#root = root;
    this.#files = files;
    this.#options = options;
    const folder = path.dirname(root.file);
    const bases = [folder, ...(options.searchFolders ?? []).map((extra) => path.resolve(folder, extra))];
    this.#searchPath = { start: 0, bases, graphicsPath: [], svgPath: [], extensions: null };
    this.#searchPaths = [this.#searchPath];
  }

  flow(): Flow {
    this.#readSource(this.#root);
    this.#finished = false;
    if (this.#options.appended) this.#readSource(this.#files.source(this.#options.appended, this.#encoding));
    const excerpt = this.result();
    this.macros.endScopes(scopeEnds(excerpt.text));
    return {
      root: this.#root.file,
      excerpt,
      macros: this.macros,
      expansions: this.expansions.sort((a, b) => a.start - b.start || b.end - a.end),
      inclusions: this.#inclusions.sort((a, b) => a.start - b.start || b.end - a.end),
      searchPaths: this.#searchPaths,
      documentClass: this.#documentClass,
      packages: this.#packages,
      sources: this.#sources,
      partial: this.#partial,
      problems: [...this.#problems.values()],
    };
  }

  protected override get stopped(): boolean {
    return this.#finished || this.#open.at(-1)?.ended === true;
  }

  protected override get offset(): number {
    return this.#package?.at ?? super.offset;
  }

  protected override handlerFor(name: string, cursor: Cursor): Handler | undefined {
    const inherited = super.handlerFor(name, cursor);
    if (name === 'end' && /^\s*\{document\}/.test(cursor.latex.text.slice(cursor.at, cursor.at + 20)))
      return this.#endDocument;
    return inherited ?? (this.macros.get(name) ? undefined : this.#handlers.get(name));
  }

  protected override expands(name: string): boolean {
    return this.#structure.hidesStructure(name);
  }

  protected override define(definition: Definition, call: Call): void {
    if (definition.name === '@captype')
      this.output.make(`\\captionsetup{type=${definition.macro.body}}`, placeOf(call));
    if (!isAuthorsToDefine(definition, this.#package !== null)) return;
    this.#structure.forget(definition.name);
    super.define(definition, call);
  }

  protected override report(place: Place, message: string): void {
    if (this.#problems.size >= MAX_PROBLEMS || this.#package) return;
    const { file, line } = place.source.span(place);
    this.#problems.set(`${file} ${message}`, this.#problems.get(`${file} ${message}`) ?? { file, line, message });
  }

  readonly #input: Handler = (call) => {
    const { cursor } = call;
    cursor.optional();
    const written =
      cursor.peek() === '{' ? cursor.word() : (cursor.match(/"[^"\n]*"|[^\s\0{}]+?(?=\\relax|[\s\0{}]|$)/y)?.[0] ?? '');
    const name = this.#fileName(written);
    const only = call.name.endsWith('include') && !this.#options.whole ? this.#includeOnly : null;
    if (only && !only.includes(name.replace(/\.tex$/, ''))) this.#partial = true;
    else if (name !== '') this.#include(call, name, call.name.startsWith('subfile') ? path.dirname(name) : null);
    return true;
  };

  readonly #import: Handler = (call) => {
    call.cursor.take('*');
    const folder = this.#fileName(call.cursor.word());
    const base = call.name.startsWith('sub') ? (this.#searchPath.bases[0] ?? '') : path.dirname(this.#root.file);
    const name = path.join(folder, this.#fileName(call.cursor.word()));
    this.#include(call, name, folder, base);
    return true;
  };

  readonly #ifFileExists: Handler = (call) => {
    const { cursor, excerpt } = call;
    const name = this.#fileName(cursor.word());
    const exists = this.#findSource(name) !== null;
    const branch = [cursor.argument(), cursor.argument()][exists ? 0 : 1];
    if (branch) this.read(excerpt, branch);
    if (exists && call.name === 'InputIfFileExists') this.#include(call, name, null);
    return true;
  };

  readonly #load: Handler = (call) => {
    const { cursor, excerpt } = call;
    const options = listItems(excerpt.slice(cursor.optional())).map(tidy);
    const isClass = /class/i.test(call.name);
    for (const name of listItems(this.expandAll(cursor.word()))) {
      if (isClass) this.#documentClass ??= path.basename(name);
      else this.#packages.add(path.basename(name));
      const known = knownDefinitions(path.basename(name), options);
      if (known) this.read(new Source(this.#root.file, known).excerpt);
      const file = this.#files.find(this.#inBases(name + (isClass ? '.cls' : '.sty')));
      if (file && !this.#sources.has(file)) this.#readPackage(call, file, options);
    }
    return true;
  };

  readonly #declareOption: Handler = ({ cursor, excerpt }) => {
    const name = cursor.take('*') ? '*' : cursor.word();
    const code = cursor.argument();
    if (code && this.#package?.options.includes(name)) this.read(excerpt, code);
    return true;
  };

  readonly #setFolders: Handler = ({ name, cursor }) => {
    const list = this.expandAll(cursor.word());
    const folders = (list.match(/\{[^{}]*\}/g) ?? [list]).map((folder) => this.#fileName(folder));
    this.#search(name === 'svgpath' ? { svgPath: folders } : { graphicsPath: folders });
    return true;
  };

  readonly #endDocument: Handler = ({ cursor }) => {
    cursor.word();
    this.#finished = true;
    return true;
  };

  readonly #handlers = new Map(
    Object.entries<Handler>({
      'input include subfile subfileinclude includestandalone loadglsentries @input': this.#input,
      'import subimport inputfrom subinputfrom includefrom subincludefrom': this.#import,
      'IfFileExists InputIfFileExists': this.#ifFileExists,
      'documentclass documentstyle LoadClass LoadClassWithOptions usepackage RequirePackage': this.#load,
      'graphicspath svgpath': this.#setFolders,
      DeclareOption: this.#declareOption,
      DeclareGraphicsExtensions: ({ cursor }) => this.#search({ extensions: listItems(this.expandAll(cursor.word())) }),
      includeonly: ({ cursor }) => {
        this.#includeOnly = listItems(this.expandAll(cursor.word())).map((name) => name.replace(/\.tex$/, ''));
        return true;
      },
      // Authors put a teaser under the title by adding to the kernel's macro.
      maketitle: (call) => {
        this.output.make('\\maketitle ', placeOf(call));
        if (this.expands('@maketitle')) this.callMacro({ ...call, name: '@maketitle' });
        return true;
      },
      endinput: () => {
        const current = this.#open.at(-1);
        if (current) current.ended = true;
        return true;
      },
    }).flatMap(([names, handler]) => names.split(' ').map((name) => [name, handler] as const)),
  );

  #search(change: Partial<SearchPath>): true {
    this.#searchPath = { ...this.#searchPath, ...change, start: this.offset };
    this.#searchPaths.push(this.#searchPath);
    return true;
  }

  #fileName(written: string): string {
    return fileName(this.expandAll(written), this.#root.file, this.#open.at(-1)?.file);
  }

  #inBases(name: string, bases = this.#searchPath.bases): string[] {
    return bases.map((base) => path.resolve(base, name));
  }

  #findSource(name: string, bases?: string[]): string | null {
    return this.#files.find(this.#inBases(name, bases).flatMap((file) => [`${file}.tex`, file]));
  }

  /** Reads a file in place of `call`. With a `folder`, the names in it are looked for there first. */
  #include(call: Call, name: string, folder: string | null, base?: string): void {
    const place = placeOf(call);
    const start = this.output.length;
    const file = (base === undefined ? null : this.#findSource(name, [base])) ?? this.#findSource(name);
    const source = file === null || PICTURE_DATA.test(file) ? null : this.#admit(call, file);
    if (file === null && !COMES_WITH_TEX.test(name))
      this.report(place, `${name} was not found. Check its path, which counts from the root file's folder.`);
    const { bases } = this.#searchPath;
    const gap = /include/.test(call.name) ? '\n\n' : ' ';
    this.output.make(gap, place);
    if (source) {
      const depth = path.relative(folder ?? '', name).split(path.sep).length;
      if (folder !== null) this.#search({ bases: [path.resolve(source.file, '../'.repeat(depth)), ...bases] });
      this.#readSource(source);
      if (folder !== null) this.#search({ bases });
    }
    this.output.make(gap, place);
    if (!this.#package) this.#inclusions.push({ start, end: this.output.length, name, file, place });
  }

  #readPackage(call: Call, file: string, options: string[]): void {
    const source = this.#admit(call, file);
    if (!source) return;
    const { output } = this;
    const outer = this.#package;
    const expansions = this.expansions.length;
    this.#package = { options, at: this.offset };
    this.output = new ExcerptBuilder();
    this.#readSource(source);
    this.expansions.length = expansions;
    this.output = output;
    this.#package = outer;
    this.#finished = false;
  }

  /** The file's source, unless a limit or a fault forbids reading it. */
  #admit(call: Call, file: string): Source | null {
    const refuse = (message: string): null => {
      this.report(placeOf(call), message);
      return null;
    };
    const name = path.basename(file);
    if (this.#open.some((open) => open.file === file)) return refuse(`${name} includes itself, so it is read once.`);
    if (this.#open.length > MAX_INCLUDE_DEPTH)
      return refuse(`Includes nest more than ${MAX_INCLUDE_DEPTH} deep, so ${name} is not read.`);
    const known = this.#sources.get(file);
    if (known !== undefined && !this.spend(known.length, call)) return null;
    if (known === undefined && this.#sources.size >= MAX_FILES)
      return refuse(`The paper has more than ${MAX_FILES} files, so the rest are not read.`);
    try {
      return this.#files.source(file, this.#encoding);
    } catch (error) {
      return refuse(messageOf(error));
    }
  }

  #readSource(source: Source): void {
    const { excerpt, file, text } = source;
    if (!this.#sources.has(file)) this.allowFor(text);
    const start = source.tooDeepAt();
    if (start !== null) this.report({ source, start, end: start }, TOO_DEEP);
    this.#sources.set(file, text);
    this.#open.push({ file, ended: false });
    this.read(excerpt, this.#documentClass === null ? undefined : ownDocument(excerpt.text));
    this.#open.pop();
  }
}

/** The body of an included file that is a document of its own, as with `subfiles` and `standalone`. */
function ownDocument(text: string): Range | undefined {
  const begin = text.includes('\\documentclass') ? /\\begin\s*\{document\}/.exec(text) : null;
  if (!begin) return undefined;
  const start = begin.index + begin[0].length;
  const end = text.indexOf('\\end{document}', start);
  return { start, end: end < 0 ? text.length : end };
}
