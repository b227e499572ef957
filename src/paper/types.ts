/** A stretch of a source file. Offsets count UTF-16 units of its decoded text, without a byte-order mark. */
export interface Span {
  /** Absolute path. */
  readonly file: string;
  readonly start: number;
  readonly end: number;
  /** The line of `start`, from 1. */
  readonly line: number;
}

export interface Prose {
  /** As the author wrote it, macros unexpanded, less comments and `\label`, with white space collapsed. */
  readonly latex: string;
  readonly text: string;
}

/** Its `latex` is empty while it holds only style, such as `\textbf{}`. */
export interface Caption extends Prose {
  /** The whole command with its arguments. */
  readonly span: Span;
  /** Between the braces of the long caption. Null where a macro makes it and no argument holds it. */
  readonly body: Span | null;
  /** Between the brackets of the short caption. */
  readonly short: Span | null;
  /** True for `\caption*`, which gives no number. */
  readonly unnumbered?: boolean;
}

/** Left, bottom, right and top, in PostScript points. */
export type Sides = readonly [number, number, number, number];

/** A file, and the part of it that the paper shows. */
export interface GraphicFile {
  readonly path: string;
  /** From 1. */
  readonly page?: number;
  readonly trim?: Sides;
  readonly viewport?: Sides;
  /** Degrees, anticlockwise. */
  readonly angle?: number;
}

export interface Graphic {
  /** The name in the source, with macros expanded. */
  readonly name: string;
  /** Null when no file has that name. */
  readonly file: GraphicFile | null;
  /** True when the file is there, but outside the folders that may be read. */
  readonly withheld?: boolean;
  /** Where the file is missing: the name of one that the author may have meant, as it would be written. */
  readonly similar?: string | null;
  /** The whole command. */
  readonly span: Span;
}

/** An inline TikZ or pgfplots picture. */
export interface Drawing {
  /** Its source with the author's macros expanded. */
  readonly latex: string;
  /** Where its data files are looked for. */
  readonly folder: string;
  readonly span: Span;
}

export interface Label {
  readonly name: string;
  readonly span: Span;
}

export interface Panel {
  readonly span: Span;
  /** What stands between its `\begin` and `\end`. Null where it is a command, such as `\subfloat`. */
  readonly content?: Span | null;
  readonly label: Label | null;
  readonly caption: Caption | null;
  readonly graphics: readonly Graphic[];
}

/** A sentence outside a figure that refers to it or to one of its panels. */
export interface Mention extends Prose {
  readonly span: Span;
  /** The labels of this figure that it names. */
  readonly labels: readonly string[];
  /** The sentences of its paragraph on either side, in reading order. */
  readonly before: readonly Prose[];
  readonly after: readonly Prose[];
  /** True when it stands in another float's caption. */
  readonly inCaption: boolean;
}

export interface Figure {
  /** The environment, its share of a float with several captions, or the call of the macro that makes it. */
  readonly span: Span;
  /** What stands between its `\begin` and `\end`. Null where a macro makes it, so that nothing can be added to it. */
  readonly content?: Span | null;
  readonly label: Label | null;
  readonly caption: Caption | null;
  /** Those of its panels too, in source order. */
  readonly graphics: readonly Graphic[];
  readonly drawings: readonly Drawing[];
  readonly panels: readonly Panel[];
  readonly mentions: readonly Mention[];
  /** The nearest heading above. */
  readonly section: Prose | null;
  /** The sentences of the running text's paragraphs just before and just after it. */
  readonly before: readonly Prose[];
  readonly after: readonly Prose[];
}

/** One use of a label, by `\ref` or its kin. */
export interface Reference {
  readonly label: string;
  readonly span: Span;
}

export interface Problem {
  readonly file: string;
  readonly line: number;
  readonly message: string;
}

export interface Macro {
  readonly parameters: number;
  /** The default of the first parameter, where that is optional. */
  readonly optional: string | null;
  readonly body: string;
  /** How the arguments are written, where `parameters` and `optional` cannot say: xparse, or `\def` with delimiters. */
  readonly signature?: readonly Parameter[];
}

export type Parameter =
  | { readonly kind: 'mandatory' }
  | { readonly kind: 'optional'; readonly open: string; readonly close: string; readonly absent: string }
  | { readonly kind: 'flag'; readonly token: string }
  | { readonly kind: 'body'; readonly until: string }
  | { readonly kind: 'delimited'; readonly before: string; readonly until: string };

export interface Paper {
  readonly root: string;
  readonly title: Prose | null;
  readonly abstract: Prose | null;
  readonly documentClass: string | null;
  readonly packages: ReadonlySet<string>;
  /** The author's macros, by name without the backslash. Glossary entries stand under `short:KEY` and `long:KEY`. */
  readonly macros: ReadonlyMap<string, Macro>;
  /** Every control word that the running text or a caption uses, without the backslash. */
  readonly commands: ReadonlySet<string>;
  readonly labels: ReadonlySet<string>;
  readonly citations: ReadonlySet<string>;
  readonly references: readonly Reference[];
  readonly figures: readonly Figure[];
  /** The text of each file that was read, which spans point into. */
  readonly sources: ReadonlyMap<string, string>;
  /** True when some of its text could not be read or is left out, so that a mention may be missed. */
  readonly partial?: boolean;
  readonly problems: readonly Problem[];
}
