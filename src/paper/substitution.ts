/** A macro's body with its arguments in place. */
import type { Cursor } from './cursor';
import { type Excerpt, ExcerptBuilder, type Place } from './excerpt';
import { MAX_MACRO_DEPTH } from './limits';
import { type Macros, readArguments } from './macros';
import type { Range } from './range';
import type { Macro } from './types';

/** Text that was written at the call, and so keeps its place, or text that the macro makes. */
export type Piece = { readonly excerpt: Excerpt; readonly range: Range } | string;

/** Follows `\newcommand{\a}{\b}`, since the arguments of `\b` stand after `\a`. */
export function meaningOf(name: string, macros: Macros): Macro | undefined {
  let macro = macros.get(name);
  for (let hops = 0; macro?.parameters === 0 && hops < MAX_MACRO_DEPTH; hops++) {
    const target = macro.body.startsWith('\\') ? macros.get(macro.body.slice(1)) : undefined;
    if (!target?.parameters) break;
    macro = target;
  }
  return macro;
}

export function argumentsOf(macro: Macro, { excerpt, cursor }: { excerpt: Excerpt; cursor: Cursor }): Piece[] {
  return readArguments(macro, cursor).map((range) => (typeof range === 'string' ? range : { excerpt, range }));
}

export function substitute(body: string, values: readonly Piece[]): Piece[] {
  return body.split(/(\\[\\#]|#[#1-9])/).map((part, index) => (index % 2 ? valueOf(part, values) : part));
}

export function sizeOf(pieces: readonly Piece[]): number {
  return pieces.reduce(
    (sum, piece) => sum + (typeof piece === 'string' ? piece.length : piece.range.end - piece.range.start),
    0,
  );
}

/** What the macro makes counts as standing at `call`. */
export function joined(pieces: readonly Piece[], call: Place): ExcerptBuilder {
  const body = new ExcerptBuilder();
  for (const piece of pieces) {
    body.endWord(call);
    if (typeof piece === 'string') body.make(piece, call);
    else body.copy(piece.excerpt, piece.range);
  }
  return body;
}

function valueOf(token: string, values: readonly Piece[]): Piece {
  if (token.startsWith('\\')) return token;
  return token === '##' ? '#' : (values[Number(token[1]) - 1] ?? '');
}
