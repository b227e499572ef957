import { Cursor, type Latex, tidy } from './cursor';
import type { Range } from './range';
import {
  ABSTRACTS,
  CAPTIONS,
  GRAPHICS,
  HEADINGS,
  isFigureEnvironment,
  isReference,
  looksLikeCaption,
  PANEL_COMMANDS,
  RANGE_REFERENCES,
  REFERENCES,
  TITLES,
  words,
} from './vocabulary';

/** A control word of the flow. The range is its name, with the backslash. */
export interface Command extends Range {
  readonly name: string;
  /** The innermost environment around it. */
  readonly parent: Environment | null;
}

export interface Environment extends Range {
  readonly name: string;
  /** From after `\begin{name}` to before `\end{name}`. */
  readonly content: Range;
  readonly closed: boolean;
  readonly parent: Environment | null;
}

const KINDS = {
  labels: words('label zlabel'),
  references: new Set([...REFERENCES, ...RANGE_REFERENCES]),
  headings: HEADINGS,
  titles: new Set([...TITLES, 'maketitle']),
  abstracts: ABSTRACTS,
  captions: new Set([...CAPTIONS, 'captionsetup', 'setcaptiontype', 'phantomsubcaption']),
  likelyCaptions: new Set<string>(),
  panels: PANEL_COMMANDS,
  graphics: GRAPHICS,
  boxes: words('parbox ffigbox fcapside floatbox ttabbox teaser vbox'),
  notes: words('footnote footnotetext sidenote marginpar marginnote todo thanks'),
};

type Kind = keyof typeof KINDS;

const KIND_OF = new Map(
  Object.entries(KINDS).flatMap(([kind, names]) => [...names].map((name) => [name, kind as Kind] as const)),
);
const WANTED = new RegExp(
  `\\\\(?:\\\\|(begin|end|${[...KIND_OF.keys()].join('|')}|[a-zA-Z]{2,12}[rR]efs?|[a-zA-Z]{0,12}[cC]aption)(?![a-zA-Z@]))`,
  'g',
);

/** The environments of the flow and the commands that matter, each list in order. */
export type Outline = Record<Kind, Command[]> & { readonly environments: Environment[] };

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

export function outlineOf(latex: Latex): Outline {
  const lists = Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, [] as Command[]])) as Record<
    Kind,
    Command[]
  >;
  const nesting = new Nesting(latex);
  for (const { 0: whole, 1: name, index: start } of latex.text.matchAll(WANTED)) {
    if (!name) continue;
    const end = start + whole.length;
    const kind =
      KIND_OF.get(name) ?? (isReference(name) ? 'references' : looksLikeCaption(name) ? 'likelyCaptions' : undefined);
    if (kind === 'headings' && /section|chapter/.test(name)) nesting.abandonFigure(start);
    if (kind) lists[kind].push({ name, start, end, parent: nesting.current });
    else if (name === 'begin' || name === 'end') {
      const cursor = new Cursor(latex, end);
      const environment = tidy(latex.slice(cursor.group()));
      if (name === 'begin') nesting.begin(environment, { start, end: cursor.at });
      else nesting.end(environment, { start, end: cursor.at });
    }
  }
  nesting.finish();
  return { ...lists, environments: nesting.environments };
}

/** Where the preamble ends. A chapter that is read by itself has none. */
export function bodyStart({ environments }: Outline): number {
  return environments.find(({ name }) => name === 'document')?.content.start ?? 0;
}

/** Pairs `\begin` with `\end`, so that one left open while typing spoils nothing after it. */
class Nesting {
  readonly environments: Environment[] = [];
  readonly #latex: Latex;
  readonly #open: Mutable<Environment>[] = [];
  readonly #counts = new Map<string, number>();
  #figure: Environment | null = null;

  constructor(latex: Latex) {
    this.#latex = latex;
  }

  get current(): Environment | null {
    return this.#open.at(-1) ?? null;
  }

  begin(name: string, range: Range): void {
    if (name === '') return;
    // With `[H]` a float stays put, and so may stand inside another.
    const floats = /^(?:figure|table)\*?$/.test(name) && !this.#latex.text.startsWith('[H]', range.end);
    if (floats || (isFigureEnvironment(name) && this.current === this.#figure)) this.abandonFigure(range.start);
    const environment = {
      ...range,
      name,
      content: { start: range.end, end: range.end },
      closed: false,
      parent: this.current,
    };
    this.environments.push(environment);
    this.#open.push(environment);
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
    if (isFigureEnvironment(name)) this.#figure ??= environment;
  }

  end(name: string, range: Range): void {
    // `\begin{figure*}` with `\end{figure}` is a slip of a moment.
    const opened = this.#figure && isFigureEnvironment(name) && !this.#counts.get(name) ? this.#figure.name : name;
    if (!this.#counts.get(opened)) return;
    while (this.current && this.current.name !== opened) this.#close(range.start, null);
    this.#close(range.start, range.end);
  }

  /** Floats do not nest, so a figure that is still open here lacks its `\end`. */
  abandonFigure(at: number): void {
    while (this.#figure) this.#close(at, null);
  }

  finish(): void {
    while (this.current) this.#close(this.#latex.text.length, null);
  }

  #close(contentEnd: number, end: number | null): void {
    const environment = this.#open.pop();
    if (!environment) return;
    const { start } = environment.content;
    if (environment === this.#figure) {
      this.#figure = null;
      const paragraph = end === null ? this.#latex.text.slice(start, contentEnd).search(/\n\s*\n\s*[^\s\\{}\0]/) : -1;
      if (paragraph >= 0) contentEnd = start + paragraph;
    }
    environment.content = { start, end: contentEnd };
    environment.end = end ?? contentEnd;
    environment.closed = end !== null;
    this.#counts.set(environment.name, (this.#counts.get(environment.name) ?? 1) - 1);
  }
}

/** A command's whole range and the ranges of its arguments, for the usual form `\name*[a][b]{c}`. */
export interface Invocation extends Range {
  readonly name: string;
  readonly starred: boolean;
  readonly optionals: readonly Range[];
  readonly groups: readonly Range[];
}

export function invocationOf(latex: Latex, { name, start, end }: Command, groupCount = 1): Invocation {
  const cursor = new Cursor(latex, end);
  const starred = cursor.take('*');
  cursor.optional('<', '>');
  const optionals: Range[] = [];
  const groups: Range[] = [];
  do {
    optionals.push(...cursor.optionals());
    const group = groupCount > 0 ? cursor.group() : null;
    if (!group) break;
    groups.push(group);
  } while (groups.length < groupCount);
  return { name, start, end: cursor.at, starred, optionals, groups };
}
