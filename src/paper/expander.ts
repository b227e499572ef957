import { isChoice, isConditional, readChoice, readConditional } from './conditionals';
import { Cursor, tidy } from './cursor';
import { DEFINERS, type Definition, type DefinitionContext } from './definitions';
import { type Excerpt, ExcerptBuilder, type Place, Source } from './excerpt';
import { EXPANSION_ALLOWANCE, EXPANSION_FACTOR, MAX_GROUP_DEPTH, MAX_MACRO_DEPTH, TOO_DEEP } from './limits';
import { readLoop } from './loops';
import { MacroHistory, type Macros } from './macros';
import type { Range } from './range';
import { argumentsOf, joined, meaningOf, type Piece, sizeOf, substitute } from './substitution';
import type { Macro } from './types';

/** A command being read: its name starts at `start`, and the cursor stands after what has been read of it. */
export interface Call {
  readonly name: string;
  readonly excerpt: Excerpt;
  readonly start: number;
  readonly cursor: Cursor;
}

/** Reads a command's arguments and acts on them. False leaves the command in the text. */
export type Handler = (call: Call) => boolean;

/** The stretch of the output that a macro call became. */
export interface Expansion extends Range {
  readonly call: string;
}

/** Even a call that makes nothing takes time. */
const CALL_COST = 40;
/** A body may nest calls of one macro, as in `\norm{\norm{x}}`. Deeper than this, it is calling itself. */
const MAX_SELF_NESTING = 3;

/** Carries out definitions, conditionals and macros, as TeX's mouth does, and passes all else through. */
export class Expander implements DefinitionContext {
  readonly macros: MacroHistory;
  readonly expansions: Expansion[] = [];
  protected output = new ExcerptBuilder();
  readonly #active: string[] = [];
  readonly #environments: { name: string; values: Piece[] }[] = [];
  readonly #budget: { left: number };
  #depth: number;

  constructor(inherited?: Macros, parent?: Expander) {
    this.macros = new MacroHistory(inherited);
    this.#budget = parent ? parent.#budget : { left: EXPANSION_ALLOWANCE };
    this.#depth = parent ? parent.#depth + 1 : 0;
  }

  /** The text with every macro expanded, less comments. */
  expandAll(latex: string): string {
    if (!latex.includes('\\')) return tidy(latex);
    const inner = new Expander(this.macros, this);
    inner.#active.push(...this.#active);
    inner.read(new Source('', latex).excerpt);
    return tidy(inner.result().text);
  }

  result(): Excerpt {
    return this.output.build();
  }

  /** Lets macros grow in step with the text that is read. */
  allowFor(text: string): void {
    this.#budget.left += text.length * EXPANSION_FACTOR;
  }

  read(excerpt: Excerpt, range: Range = { start: 0, end: excerpt.text.length }): void {
    if (this.#depth >= MAX_GROUP_DEPTH) {
      this.report?.(excerpt.place(range), TOO_DEEP);
      return;
    }
    if (this.stopped) return;
    this.#depth++;
    const cursor = new Cursor(excerpt, range.start, range.end);
    let copied = range.start;
    for (let start = excerpt.indexOf('\\', copied); start >= 0 && start < range.end;) {
      cursor.at = start;
      const name = cursor.command() ?? '';
      const handler = this.handlerFor(name, cursor);
      if (handler) {
        if (start > copied) this.output.copy(excerpt, { start: copied, end: start });
        const nameEnd = cursor.at;
        const handled = handler({ name, excerpt, start, cursor });
        copied = handled ? cursor.at : start;
        if (handled) this.output.endWord(excerpt.place({ start, end: nameEnd }));
        else cursor.at = nameEnd;
        if (this.stopped) copied = cursor.at = range.end;
      }
      start = excerpt.indexOf('\\', cursor.at);
    }
    if (range.end > copied || range.end === range.start) this.output.copy(excerpt, { start: copied, end: range.end });
    this.#depth--;
  }

  /** True once the rest of the text is not to be read. */
  protected get stopped(): boolean {
    return false;
  }

  /** The offset of the result from which a definition made now holds. */
  protected get offset(): number {
    return this.output.length;
  }

  protected handlerFor(name: string, cursor: Cursor): Handler | undefined {
    if (DEFINERS.has(name)) return this.#define;
    if (isChoice(name)) return this.#choose;
    if (name === 'unless' || isConditional(name, cursor.latex.text.charAt(cursor.at), this.macros)) return this.#branch;
    if (name === 'begin') return this.#begin;
    if (name === 'end') return this.#end;
    if (name === 'foreach') return this.#repeat;
    if (name === 'csname' || name === 'csuse') return this.#callByName;
    return this.macros.get(name) && this.expands(name) ? this.callMacro : undefined;
  }

  /** Whether to replace this macro by its body. */
  protected expands(name: string): boolean {
    return this.macros.get(name) !== undefined;
  }

  protected define({ name, macro }: Definition, { name: command, excerpt, start }: Call): void {
    const global = /^[gx]def$/.test(command) || excerpt.text.endsWith('\\global', start);
    this.macros.set(name, { start: this.offset, macro, global });
  }

  protected report?(place: Place, message: string): void;

  protected spend(size: number, call: Call): boolean {
    this.#budget.left -= size + CALL_COST;
    if (this.#budget.left >= 0) return true;
    this.report?.(placeOf(call), `\\${call.name} expands to too much text, so it is left as it is.`);
    return false;
  }

  readonly #define: Handler = (call) => {
    for (const definition of DEFINERS.get(call.name)?.(call.cursor, this) ?? []) this.define(definition, call);
    return true;
  };

  readonly #choose: Handler = (call) => this.#readBranches(call, readChoice(call.name, call.cursor, this));

  readonly #branch: Handler = (call) => this.#readBranches(call, readConditional(call, this));

  #readBranches({ excerpt }: Call, branches: readonly Range[] | null): boolean {
    for (const range of branches ?? []) {
      this.output.endWord(excerpt.place(range));
      this.read(excerpt, range);
    }
    return branches !== null;
  }

  protected readonly callMacro: Handler = (call) => {
    const macro = meaningOf(call.name, this.macros);
    return macro !== undefined && this.#expand(call, call.name, macro, argumentsOf(macro, call));
  };

  readonly #callByName: Handler = (call) => {
    const written = call.name === 'csuse' ? call.cursor.group() : call.cursor.until('\\endcsname');
    return this.callMacro({ ...call, name: this.expandAll(call.excerpt.slice(written)) });
  };

  readonly #begin: Handler = (call) => {
    const name = call.cursor.word();
    const macro = this.macros.get(`begin:${name}`);
    if (!macro || !(this.expands(`begin:${name}`) || this.expands(`end:${name}`))) return false;
    const values = argumentsOf(macro, call);
    const tookBody = macro.signature?.at(-1)?.kind === 'body';
    const body = macro.body + (tookBody ? (this.macros.get(`end:${name}`)?.body ?? '') : '');
    if (!this.#expand(call, `begin:${name}`, { ...macro, body }, values)) return false;
    if (!tookBody) this.#environments.push({ name, values });
    return true;
  };

  readonly #end: Handler = (call) => {
    const name = call.cursor.word();
    const macro = this.macros.get(`end:${name}`);
    if (!macro || this.#environments.at(-1)?.name !== name) return false;
    return this.#expand(call, `end:${name}`, macro, this.#environments.pop()?.values ?? []);
  };

  readonly #repeat: Handler = (call) => {
    const loop = readLoop(call.cursor, this);
    if (!loop) return false;
    for (const definitions of loop.rounds) {
      if (!this.spend(loop.body.end - loop.body.start, call)) break;
      for (const definition of definitions) this.define(definition, call);
      this.read(call.excerpt, loop.body);
    }
    return true;
  };

  #expand(call: Call, name: string, macro: Macro, values: readonly Piece[]): boolean {
    const { excerpt, cursor, start } = call;
    const written = excerpt.isWritten(start);
    // After `\let\old\x \def\x{\old}` the inner `\x` is LaTeX's own.
    if (
      !written &&
      this.#active.filter((active) => active === name).length >= (values.length > 0 ? MAX_SELF_NESTING : 1)
    )
      return false;
    const place = placeOf(call);
    if (this.#active.length >= MAX_MACRO_DEPTH) {
      this.report?.(place, `Macros nest more than ${MAX_MACRO_DEPTH} deep at \\${call.name}, so it is left as it is.`);
      return false;
    }
    const pieces = substitute(macro.body, values);
    if (!this.spend(sizeOf(pieces), call)) return false;
    const body = joined(pieces, place);
    if (/^[a-zA-Z@]+$/.test(excerpt.text.slice(start + 1, cursor.at))) cursor.skipSpace();
    this.output.endWord(place);
    const outputStart = this.output.length;
    this.#active.push(name);
    if (body.length > 0) this.read(body.build());
    this.#active.pop();
    if (written)
      this.expansions.push({ start: outputStart, end: this.output.length, call: excerpt.text.slice(start, cursor.at) });
    return true;
  }
}

export function placeOf({ excerpt, start, cursor }: Call): Place {
  return excerpt.place({ start, end: cursor.at });
}

/** The text with every macro expanded. It is still masked. */
export function expandMacros(latex: string, macros: Macros): string {
  const { excerpt } = new Source('', latex);
  if (!latex.includes('\\')) return excerpt.text;
  const expander = new Expander(macros);
  expander.allowFor(latex);
  expander.read(excerpt);
  return expander.result().text;
}
