import { Cursor, Latex } from '../../paper/cursor';
import { expandMacros } from '../../paper/expander';
import { mask, unmask } from '../../paper/mask';

/** LaTeX less its comments, with the macros that it defines expanded. */
export function expanded(source: string): string {
  return unmask(expandMacros(mask(source), new Map()));
}

/** A cursor after each match of a global pattern, with the match. */
export function* cursorsAfter(latex: Latex, pattern: RegExp): Generator<[Cursor, RegExpExecArray]> {
  for (const match of latex.text.matchAll(pattern)) yield [new Cursor(latex, match.index + match[0].length), match];
}

/** What stands in the braces that come next, or null when none do. */
export function groupAt(cursor: Cursor): string | null {
  const range = cursor.group();
  return range && cursor.latex.slice(range);
}

/** What stands in the brackets that come next, if any do. */
export function optionsAt(cursor: Cursor, open = '[', close = ']'): string {
  return cursor.latex.slice(cursor.optional(open, close));
}

/** Less the outer white space, and the braces if one pair holds all the rest. */
export function unbraced(text: string): string {
  const trimmed = text.trim();
  const isGroup = trimmed.startsWith('{') && new Latex(trimmed).closerOf(0) === trimmed.length - 1;
  return isGroup ? trimmed.slice(1, -1) : trimmed;
}
