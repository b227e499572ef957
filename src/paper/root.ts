import path from 'node:path';
import type { Source } from './excerpt';
import { type Files, isInside, isSameFile } from './files';
import type { Flow } from './flow';
import { type FlowOptions, readFlow } from './flow-reader';

const MAGIC_COMMENT = /^[ \t]*%+[ \t]*!\s*TeX\s+root\s*=[ \t]*(.+)$|^%+ *TeX-master: *"(.+)"/im;
const SUBFILE_CLASS = /\\documentclass\s*\[([^\]]{1,500})\]\s*\{subfiles\}/;
const SOURCE_NAME = /\.(?:tex|ltx|[rs]nw|rtex)$/i;
const INCLUDES = /\\(?:input|include|(?:sub)?import|subfile|(?:sub)?(?:input|include)from)/;

const MAX_FOLDERS_UP = 6;
const MAX_FOLDERS_DOWN = 3;
const MAX_FOLDERS = 500;
const MAX_CANDIDATES = 500;

export interface RootSearch extends FlowOptions {
  /** The search for a root covers these folders, besides those above the open file. */
  readonly workspace: readonly string[];
  /** Roots of papers that were read before. */
  readonly recent: readonly string[];
}

/** Reads the paper that a file belongs to. A file that belongs to none is read by itself. */
export function flowHolding(open: Source, files: Files, search: RootSearch): Flow {
  const read = (root: Source): Flow => {
    const flow = readFlow(root, files, search);
    return flow.partial && !holds(flow, open.file) ? readFlow(root, files, { ...search, whole: true }) : flow;
  };
  const declared = declaredRoot(open, files);
  if (declared !== open || isWholeDocument(open)) {
    const flow = read(declared);
    if (holds(flow, open.file)) return flow;
    if (isWholeDocument(open)) return read(open);
  }
  for (const candidate of candidateRoots(open.file, files, search)) {
    const flow = read(candidate);
    if (flow.documentClass !== null && holds(flow, open.file)) return flow;
  }
  // A chapter that its root does not include yet still takes the root's macros and folders.
  return declared === open ? read(open) : readFlow(declared, files, { ...search, appended: open.file });
}

function holds(flow: Flow, file: string): boolean {
  if (flow.sources.has(file) || flow.inclusions.some((inclusion) => inclusion.file === file)) return true;
  return [...flow.sources.keys()].some((source) => isSameFile(source, file));
}

function isWholeDocument({ excerpt: { text } }: Source): boolean {
  const documentClass = /\\document(?:class|style)[\s\0]*(?:\[[^\]]{0,2000}\])?[\s\0]*\{([^}]{0,200})\}/.exec(
    text,
  )?.[1];
  return (
    documentClass !== undefined &&
    !/^(?:subfiles|standalone)$/.test(documentClass) &&
    /\\begin\s*\{document\}/.test(text)
  );
}

/** Follows `% !TeX root` and the option of the `subfiles` class. */
function declaredRoot(open: Source, files: Files): Source {
  const seen = new Set([open.file]);
  for (let source = open; ;) {
    const magic = MAGIC_COMMENT.exec(source.text);
    const name = (magic?.[1] ?? magic?.[2] ?? SUBFILE_CLASS.exec(source.excerpt.text)?.[1])?.trim();
    if (!name) return source;
    const target = path.resolve(path.dirname(source.file), name.replaceAll('\\', '/').replaceAll('"', ''));
    const file = files.find([target, `${target}.tex`]);
    const next = file === null || seen.has(file) ? null : files.peek(file);
    if (!next) return source;
    seen.add(next.file);
    source = next;
  }
}

function* candidateRoots(open: string, files: Files, search: RootSearch): Generator<Source> {
  const tried = new Set([open]);
  const fragments: Source[] = [];
  for (const file of nearbySources(open, files, search)) {
    if (tried.size > MAX_CANDIDATES) break;
    const source = tried.has(file) ? null : files.peek(file);
    tried.add(file);
    if (!source || SUBFILE_CLASS.test(source.excerpt.text)) continue;
    if (/\\documentclass|\\begin\s*\{document\}/.test(source.excerpt.text) || search.recent.includes(file))
      yield source;
    else if (INCLUDES.test(source.excerpt.text)) fragments.push(source);
  }
  // A root may be nothing but a list of includes.
  yield* fragments;
}

function* nearbySources(open: string, files: Files, { recent, workspace }: RootSearch): Generator<string> {
  yield* recent;
  const home = workspace.filter((folder) => isInside(folder, open));
  const folders = [path.dirname(open)];
  for (let folder = path.dirname(open); folders.length <= MAX_FOLDERS_UP && folder !== path.dirname(folder);) {
    folder = path.dirname(folder);
    folders.push(folder);
  }
  for (const folder of folders) yield* sourcesIn(folder, files);
  const near = folders.filter((folder, index) => index < 2 || home.some((top) => isInside(top, folder)));
  const queue = [...near, ...workspace].map((folder) => ({ folder, depth: 0 }));
  for (const { folder, depth } of queue) {
    yield* sourcesIn(folder, files);
    // Outside a workspace only the folders next door are tried.
    if (depth >= (workspace.some((top) => isInside(top, folder)) ? MAX_FOLDERS_DOWN : 1)) continue;
    for (const entry of files.list(folder).values()) {
      if (queue.length >= MAX_FOLDERS || !entry.isDirectory() || /^\.|^node_modules$/.test(entry.name)) continue;
      queue.push({ folder: path.join(folder, entry.name), depth: depth + 1 });
    }
  }
}

function sourcesIn(folder: string, files: Files): string[] {
  const rank = (name: string): number => (/^(?:main|thesis|paper|ms)\./i.test(name) ? 0 : 1);
  return [...files.list(folder).keys()]
    .filter((name) => SOURCE_NAME.test(name))
    .sort((a, b) => rank(a) - rank(b) || (a < b ? -1 : 1))
    .map((name) => path.join(folder, name));
}
