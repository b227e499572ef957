import type { Excerpt, Place } from './excerpt';
import type { Expansion } from './expander';
import type { MacroHistory } from './macros';
import type { Range } from './range';
import type { Problem } from './types';

/** Where graphics are looked for, from `start` on. */
export interface SearchPath {
  readonly start: number;
  /** The folders of the open `\import`s, innermost first, and then the root's. */
  readonly bases: readonly string[];
  readonly graphicsPath: readonly string[];
  readonly svgPath: readonly string[];
  readonly extensions: readonly string[] | null;
}

/** The stretch of the flow that an included file became. */
export interface Inclusion extends Range {
  readonly name: string;
  /** Null when it is missing. */
  readonly file: string | null;
  readonly place: Place;
}

/** The paper as one text: files included, conditionals decided, and the macros that hide structure expanded. */
export interface Flow {
  readonly root: string;
  readonly excerpt: Excerpt;
  readonly macros: MacroHistory;
  readonly expansions: readonly Expansion[];
  readonly inclusions: readonly Inclusion[];
  readonly searchPaths: readonly [SearchPath, ...SearchPath[]];
  readonly documentClass: string | null;
  readonly packages: ReadonlySet<string>;
  readonly sources: ReadonlyMap<string, string>;
  /** Whether `\includeonly` left a file out. */
  readonly partial: boolean;
  readonly problems: readonly Problem[];
}
