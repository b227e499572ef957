import { Latex } from './cursor';
import type { Flow } from './flow';
import { withLazy } from './lazy';
import { NOTHING, unmask } from './mask';
import { plainText } from './plain-text';
import { contains, outermost, type Range, within } from './range';
import type { Prose } from './types';

/** A part of the flow in which other parts, such as floats and footnotes, are blanked. */
export interface Passage {
  /** Where `text` starts in the flow. */
  readonly start: number;
  readonly text: string;
}

export function passageOf(flow: Flow, range: Range, blanks: readonly Range[] = []): Passage {
  const { text } = flow.excerpt;
  const parts: string[] = [];
  let at = range.start;
  for (const blank of outermost(blanks)) {
    const end = Math.min(blank.end, range.end);
    if (blank.start < at || blank.start >= end) continue;
    parts.push(text.slice(at, blank.start), NOTHING.repeat(end - blank.start));
    at = end;
  }
  return { start: range.start, text: parts.join('') + text.slice(at, range.end) };
}

/** The prose at a range of the flow, with `fields` added. It is worked out when it is first asked for. */
export function proseAt<Fields extends object>(
  flow: Flow,
  range: Range,
  fields: Fields,
  passage?: Passage,
): Prose & Fields {
  const { start: shift, text: whole } = passage ?? { start: 0, text: flow.excerpt.text };
  const slice = (start: number, end: number): string => whole.slice(start - shift, end - shift);
  return withLazy(fields, {
    latex: () => asWritten(flow, range, slice),
    text: () => plainText(slice(range.start, range.end), flow.macros.at(range.start)),
  });
}

/** Puts the author's macro calls back in place of what they became. */
function asWritten(flow: Flow, range: Range, slice: (start: number, end: number) => string): string {
  let latex = '';
  let at = range.start;
  for (const expansion of within(flow.expansions, range)) {
    if (expansion.start < at || !contains(range, expansion)) continue;
    const made = slice(expansion.start, expansion.end);
    const isIntact = made === flow.excerpt.slice(expansion) && !made.includes('\\label');
    if (!isIntact || !/[^\s\0]/.test(made)) continue;
    latex += slice(at, expansion.start) + expansion.call;
    at = expansion.end;
  }
  latex = (latex + slice(at, range.end)).replace(/(?:\\protect\s*)?\\label\s*\{[^{}]*\}/g, NOTHING);
  // Trimming would leave the backslash of a control space at the end.
  return unmask(paired(latex))
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/(?<!\\)((?:\\\\)*)\\$/, '$1');
}

/** A sentence cut from a longer group has braces without partners. They go, with the command that opened the group. */
function paired(text: string): string {
  const latex = new Latex(text);
  const closers = new Set<number>();
  return text.replace(/\\textcolor\{\w+\}\{|\\[a-zA-Z]+\{|\\[^]|[{}]/g, (token, offset: number) => {
    if (token === '}') return closers.has(offset) ? token : '';
    if (!token.endsWith('{') || token === '\\{') return token;
    const closer = latex.closerOf(offset + token.length - 1);
    if (closer !== undefined) closers.add(closer);
    return closer === undefined ? '' : token;
  });
}
