import path from 'node:path';
import { messageOf } from '../system/errors';
import { type Cursor, listItems, tidy } from './cursor';
import type { Definition } from './definitions';
import { ExcerptBuilder, type Place, Source } from './excerpt';
import { type Call, Expander, type Handler, placeOf } from './expander';
import { fileName } from './file-name';
import type { Files } from './files';
import type { Flow, Inclusion, SearchPath } from './flow';
import { IncludedFiles, ownDocument } from './included-files';
import { knownDefinitions, knownMacros } from './known-macros';
import { Problems } from './problems';
import { scopeEnds } from './scopes';
import { SearchPaths } from './search-paths';
import { StructureTest } from './hidden-structure';
import { isAuthorsToDefine } from './vocabulary';

export interface FlowOptions {
  /** True reads the files that `\includeonly` leaves out. */
  readonly whole?: boolean;
  /** A file to read after the root, which does not include it. */
  readonly appended?: string;
  /** More folders to look in, as `TEXINPUTS` gives them. */
  readonly searchFolders?: readonly string[];
}

/** Pictures exported as thousands of drawing commands hold nothing that the reader wants. */
const PICTURE_DATA = /\.(?:pgf|pdf_tex|eps_tex|pdf_t|pstex_t|pdftex_t)$/i;
const COMES_WITH_TEX = /^(?:glyphtounicode|epsf|psfig|pdfcolor|xy|xypic|insbox|binhex|random)(?:\.\w+)?$/;

export function readFlow(root: Source, files: Files, options: FlowOptions = {}): Flow {
  return new FlowReader(root, files, options).flow();
}

class FlowReader extends Expander {
  readonly #root: Source;
  readonly #options: FlowOptions;
  readonly #structure = new StructureTest(this.macros);
  readonly #included: IncludedFiles;
  readonly #inclusions: Inclusion[] = [];
  readonly #paths: SearchPaths;
  readonly #packages = new Set<string>();
  readonly #problems = new Problems();
  #documentClass: string | null = null;
  #includeOnly: string[] | null = null;
  #partial = false;
  #finished = false;
  /** While a local package or class is read: its options, and the offset of the flow at which it was loaded. */
  #package: { options: string[]; at: number } | null = null;

  constructor(root: Source, files: Files, options: FlowOptions) {
    super(knownMacros());
    this.#root = root;
    this.#options = options;
    this.#included = new IncludedFiles(files);
    this.#paths = new SearchPaths(root.file, files, options.searchFolders);
  }

  flow(): Flow {
    this.#readSource(this.#root);
    this.#finished = false;
    if (this.#options.appended) this.#readSource(this.#included.admit(this.#options.appended));
    const excerpt = this.result();
    this.macros.endScopes(scopeEnds(excerpt.text));
    return {
      root: this.#root.file,
      excerpt,
      macros: this.macros,
      expansions: this.expansions.sort((a, b) => a.start - b.start || b.end - a.end),
      inclusions: this.#inclusions.sort((a, b) => a.start - b.start || b.end - a.end),
      searchPaths: this.#paths.all,
      documentClass: this.#documentClass,
      packages: this.#packages,
      sources: this.#included.texts,
      partial: this.#partial,
      problems: this.#problems.all,
    };
  }

  protected override get stopped(): boolean {
    return this.#finished || this.#included.current?.ended === true;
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
    if (definition.name === 'input@path') this.#paths.add(this.offset, this.#folders(definition.macro.body));
    if (!isAuthorsToDefine(definition, this.#package !== null)) return;
    this.#structure.forget(definition.name);
    super.define(definition, call);
  }

  protected override report(place: Place, message: string): void {
    if (!this.#package) this.#problems.add(place, message);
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
    const base = call.name.startsWith('sub') ? (this.#paths.bases[0] ?? '') : path.dirname(this.#root.file);
    const name = path.join(folder, this.#fileName(call.cursor.word()));
    this.#include(call, name, folder, base);
    return true;
  };

  readonly #ifFileExists: Handler = (call) => {
    const { cursor, excerpt } = call;
    const name = this.#fileName(cursor.word());
    const exists = this.#paths.findSource(name) !== null;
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
      const file = this.#paths.findFile(name + (isClass ? '.cls' : '.sty'));
      if (file && !this.#included.texts.has(file)) this.#readPackage(call, file, options);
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
    const folders = this.#folders(cursor.word());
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
        const { current } = this.#included;
        if (current) current.ended = true;
        return true;
      },
    }).flatMap(([names, handler]) => names.split(' ').map((name) => [name, handler] as const)),
  );

  #search(change: Partial<SearchPath>): true {
    this.#paths.change(this.offset, change);
    return true;
  }

  #folders(written: string): string[] {
    const list = this.expandAll(written);
    return (list.match(/\{[^{}]*\}/g) ?? [list]).map((folder) => this.#fileName(folder));
  }

  #fileName(written: string): string {
    return fileName(this.expandAll(written), this.#root.file, this.#included.current?.file);
  }

  /** Reads a file in place of `call`. With a `folder`, the names in it are looked for there first. */
  #include(call: Call, name: string, folder: string | null, base?: string): void {
    const place = placeOf(call);
    const start = this.output.length;
    const file =
      (base === undefined ? null : this.#paths.findSource(name, [base])) ??
      this.#paths.findSource(name) ??
      this.#paths.findFromAbove(name, this.offset);
    const source = file === null || PICTURE_DATA.test(file) ? null : this.#admit(call, file);
    if (file === null && !COMES_WITH_TEX.test(name))
      this.report(place, `${name} was not found. Check its path, which counts from the root file's folder.`);
    const { bases } = this.#paths;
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
    try {
      const source = this.#included.admit(file);
      return !this.#included.texts.has(file) || this.spend(source.text.length, call) ? source : null;
    } catch (error) {
      this.report(placeOf(call), messageOf(error));
      return null;
    }
  }

  #readSource(source: Source): void {
    const { excerpt, file, text } = source;
    if (!this.#included.texts.has(file)) this.allowFor(text);
    for (const { place, message } of source.faults()) this.report(place, message);
    const body = this.#documentClass === null ? undefined : ownDocument(excerpt.text);
    this.#included.whileOpen(source, () => this.read(excerpt, body));
  }
}
