import path from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Consulted } from './consulted';
import { listItems, tidy } from './cursor';
import { figuresOf } from './figures';
import { createSourceCache, Files } from './files';
import type { Flow } from './flow';
import { abstractOf, titleOf } from './front-matter';
import { withLazy } from './lazy';
import { bodyStart, invocationOf, type Outline, outlineOf } from './outline';
import { holding, outermost } from './range';
import { labelSites, referenceSites } from './references';
import { flowHolding } from './root';
import type { Macro, Paper, Problem } from './types';
import { isCitation, isFigureEnvironment } from './vocabulary';

export interface ReaderOptions {
  /** The folders in which a file's root is looked for, besides those above it. By default the current folder. */
  readonly workspace?: readonly string[];
  /** When given, no file outside these folders is read or offered as a graphic, not even through a link. */
  readonly confineTo?: readonly string[];
  /** More folders that hold included files and graphics, as `TEXINPUTS` gives them. */
  readonly searchFolders?: readonly string[];
}

const MAX_REMEMBERED_ROOTS = 1000;

interface Reading {
  readonly file: string;
  readonly unsaved: ReadonlyMap<string, string>;
  readonly consulted: Consulted;
  readonly paper: Paper;
}

/** Reads papers, and keeps what has not changed from one reading to the next: single files, or the whole paper. */
export class PaperReader {
  readonly #options: ReaderOptions;
  readonly #cache = createSourceCache();
  readonly #roots = new LRUCache<string, string>({ max: MAX_REMEMBERED_ROOTS });
  #latest: Reading | undefined;

  constructor(options: ReaderOptions = {}) {
    this.#options = options;
  }

  /**
   * The paper that `file` belongs to. `unsaved` gives text by path, which wins over the disk and need not be on it.
   * Throws an `InputError` only when `file` itself cannot be read.
   */
  read(file: string, unsaved: ReadonlyMap<string, string> = new Map()): Paper {
    const latest = this.#latest;
    if (latest?.file === path.resolve(file) && isSameText(latest.unsaved, unsaved) && latest.consulted.areUnchanged) {
      return latest.paper;
    }
    const { workspace = [process.cwd()], confineTo, searchFolders } = this.#options;
    const files = new Files(this.#cache, unsaved, confineTo);
    const open = files.source(path.resolve(file));
    const last = this.#roots.get(open.file);
    const flow = flowHolding(open, files, { workspace, searchFolders, recent: last ? [last] : [] });
    for (const source of flow.sources.keys()) this.#roots.set(source, flow.root);
    const paper = paperOf(flow, files);
    this.#latest = { file: path.resolve(file), unsaved: new Map(unsaved), consulted: files.consulted, paper };
    return paper;
  }
}

function isSameText(one: ReadonlyMap<string, string>, other: ReadonlyMap<string, string>): boolean {
  return one.size === other.size && [...one].every(([file, text]) => other.get(file) === text);
}

export function readPaper(file: string): Paper {
  return new PaperReader().read(file);
}

function paperOf(flow: Flow, files: Files): Paper {
  const outline = outlineOf(flow.excerpt);
  const labels = labelSites(flow, outline);
  const references = referenceSites(flow, outline);
  const found = {
    root: flow.root,
    documentClass: flow.documentClass,
    packages: flow.packages,
    labels: new Set(labels.map(({ name }) => name)),
    references: references.flatMap((site) => site.labels.map((label) => ({ label, span: flow.excerpt.span(site) }))),
    figures: figuresOf(flow, outline, labels, references, files),
    sources: flow.sources,
    partial: flow.partial || lacksText(flow, outline),
    problems: [...flow.problems, ...unclosedFigures(flow, outline)],
  };
  return withLazy(found, {
    title: () => titleOf(flow, outline),
    abstract: () => abstractOf(flow, outline),
    macros: () => macrosOf(flow),
    commands: () => commandsOf(flow, outline),
    citations: () => citationsOf(flow),
  });
}

/** Whether a file of running text could not be read. Pictures, tables and data hold no mentions. */
function lacksText({ inclusions, sources }: Flow, outline: Outline): boolean {
  const unread = inclusions.filter(
    ({ name, file }) => !sources.has(file ?? '') && /^(?:\.tex)?$/.test(path.extname(name)),
  );
  if (unread.length === 0) return false;
  const floats = outermost(outline.environments.filter(({ name }) => /figure|tab(?:le|ular)/.test(name)));
  return unread.some(({ start }) => start > bodyStart(outline) && !holding(floats, start));
}

function macrosOf({ macros }: Flow): Map<string, Macro> {
  return new Map(
    macros.names().flatMap((name) => {
      const macro = macros.get(name);
      return macro && !/^(?:begin|end|toggle):/.test(name) ? [[name, macro] as const] : [];
    }),
  );
}

function commandsOf({ excerpt, expansions }: Flow, outline: Outline): Set<string> {
  const start = bodyStart(outline);
  const written = [
    excerpt.text.slice(start),
    ...expansions.filter((call) => call.start >= start).map(({ call }) => call),
  ];
  return new Set(Array.from(written.join(' ').matchAll(/\\(?:([a-zA-Z]+)|\\)/g)).flatMap(([, name]) => name ?? []));
}

function citationsOf({ excerpt }: Flow): Set<string> {
  const keys = Array.from(excerpt.text.matchAll(/\\([a-zA-Z]{0,7}[cC]ite[a-zA-Z]*|bibitem)/g)).flatMap(
    ({ 0: whole, 1: name = '', index: start }) => {
      if (name !== 'bibitem' && !isCitation(name)) return [];
      const { groups } = invocationOf(excerpt, { name, start, end: start + whole.length, parent: null });
      return listItems(tidy(excerpt.slice(groups[0])));
    },
  );
  return new Set(keys);
}

function unclosedFigures(flow: Flow, outline: Outline): Problem[] {
  return outline.environments
    .filter(({ name, closed }) => !closed && isFigureEnvironment(name))
    .map((environment) => {
      const { file, line } = flow.excerpt.span(environment);
      return { file, line, message: `\\begin{${environment.name}} is never closed. Add \\end{${environment.name}}.` };
    });
}
