/** Stands where TeX sees nothing. Unlike a space it adds nothing to the text, but it still ends a control word. */
export const NOTHING = '\0';

const SPECIALS = '\\{}%$&#^_~[]';
// Unicode reserves U+FDD0 to U+FDEF for a program's own use.
const FIRST_STAND_IN = 0xfdd0;

const VERBATIM_ENVIRONMENTS =
  /^(?:[BL]?[Vv]erbatim(?:tab|Out|write)?|(?:boxed|sp|semi)verbatim|SaveVerbatim|lstlisting|minted|comment|filecontents|tcblisting|luacode|py(?:code|console|block|verbatim)|sage(?:block|silent)|Sinput|Soutput|Code(?:Input|Output)|CCSXML|markdown)\*?$/;

const OPENER =
  /%|^<<[^\n]{0,500}>>=|\\(?:begin[ \t]*\{([A-Za-z*]+)\}|((?:verb|Verb|spverb)\*?|lstinline|mintinline|url|nolinkurl|href|path)(?![a-zA-Z@])|[\\%])/gm;
const COMMENT = /[^\n]*(?:\n[ \t]*(?![ \t\r\n]))?/y;
const INLINE_OPTIONS = /(?:\[[^\]\n]{0,200}\])?/y;
const MINTED_OPTIONS = /(?:\[[^\]\n]{0,200}\])?\{[^}\n]{0,40}\}/y;
const MAX_INLINE_VERBATIM = 1000;

interface Mask {
  readonly start: number;
  readonly text: string;
}

/** The text at the same length, with comments and verbatim blocks blanked and the specials of inline verbatim disarmed. */
export function mask(source: string): string {
  const text = source.replace(/\r(?!\n)/g, '\n');
  const unclosed = new Set<string>();
  const opener = new RegExp(OPENER);
  let masked = '';
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    const found = maskAt(text, match, unclosed);
    if (!found) continue;
    masked += text.slice(masked.length, found.start) + found.text;
    opener.lastIndex = masked.length;
  }
  return masked + text.slice(masked.length);
}

/** Masked text as LaTeX again: what was blanked is left out, and what was disarmed is given back. */
export function unmask(text: string): string {
  return withoutNothing(text).replace(/[\ufdd0-\ufddb]/g, (standIn) =>
    SPECIALS.charAt(standIn.charCodeAt(0) - FIRST_STAND_IN),
  );
}

/** Leaves out what was blanked, but keeps a control word apart from the letters after it. */
export function withoutNothing(text: string): string {
  return text.includes(NOTHING) ? text.replace(/(\\[a-zA-Z]+)\0+(?=[a-zA-Z])/g, '$1 ').replaceAll(NOTHING, '') : text;
}

function maskAt(text: string, match: RegExpExecArray, unclosed: Set<string>): Mask | null {
  const [opening, environment, command] = match;
  if (opening === '%') return { start: match.index, text: NOTHING.repeat(lengthAt(COMMENT, text, match.index)) };
  if (opening.startsWith('<<')) return block(text, match.index, '\n@', unclosed);
  if (environment && VERBATIM_ENVIRONMENTS.test(environment)) {
    return block(text, match.index, `\\end{${environment}}`, unclosed);
  }
  return command ? inline(text, command, match.index + opening.length) : null;
}

function block(text: string, start: number, closing: string, unclosed: Set<string>): Mask | null {
  // `\newcommand{\code}{\begin{verbatim}}` opens nothing yet.
  if (unclosed.has(closing) || /^\\begin\{\w+\}\}/.test(text.slice(start, start + 40))) return null;
  const end = text.indexOf(closing, start);
  if (end < 0) {
    unclosed.add(closing);
    return null;
  }
  const gap = closing.includes('comment') ? '' : '\n\n';
  return { start, text: gap.padEnd(end + closing.length - start, NOTHING) };
}

function inline(text: string, command: string, after: number): Mask | null {
  const options = command === 'mintinline' ? MINTED_OPTIONS : command === 'lstinline' ? INLINE_OPTIONS : null;
  const start = after + (options ? lengthAt(options, text, after) : 0) + 1;
  const delimiter = text.charAt(start - 1);
  const isAddress = /url|href|path/.test(command);
  if (isAddress ? delimiter !== '{' : /[\s}]|^$/.test(delimiter)) return null;
  const rest = text.slice(start, start + MAX_INLINE_VERBATIM);
  const length = rest.indexOf(delimiter === '{' ? '}' : delimiter);
  const content = rest.slice(0, length);
  if (length < 0 || content.includes('\n')) return null;
  // An address may hold macros and their parameters.
  const specials = isAddress ? /(?<!\\)[%$&^_~]|#(?!\d)/g : /[\\{}%$&#^_~[\]]/g;
  const disarm = (special: string): string => String.fromCharCode(FIRST_STAND_IN + SPECIALS.indexOf(special));
  return { start, text: content.replace(specials, disarm) };
}

function lengthAt(sticky: RegExp, text: string, offset: number): number {
  sticky.lastIndex = offset;
  return sticky.exec(text)?.[0].length ?? 0;
}
