import { withoutNothing } from './mask';
import type { Range } from './range';

const BACKSLASH = 92;
const OPEN_BRACE = 123;
const CLOSE_BRACE = 125;
const NEWLINE = 10;
const SPACE = 32;

/** A `[` that is not closed this soon is text. The bound keeps a file full of them linear. */
const MAX_OPTIONAL_LENGTH = 4000;
/** Nor is it an argument when this many more open before it is closed. */
const MAX_REOPENINGS = 8;

const UNCLOSED = -1;

/** Masked LaTeX. Each stretch is searched for braces once, so that nested and unclosed groups cost linear time. */
export class Latex {
  #closers: Map<number, number> | undefined;
  #absentFrom: Map<string, number> | undefined;

  constructor(readonly text: string) {}

  /** The offset of the brace that closes the one at `open`. */
  closerOf(open: number): number | undefined {
    const closers = (this.#closers ??= new Map<number, number>());
    if (!closers.has(open)) this.#pairFrom(open, closers);
    const closer = closers.get(open);
    return closer === UNCLOSED ? undefined : closer;
  }

  /** Like the string's, but a search that failed is not made again. */
  indexOf(needle: string, from: number): number {
    if (from >= (this.#absentFrom?.get(needle) ?? Infinity)) return -1;
    const index = this.text.indexOf(needle, from);
    if (index < 0) (this.#absentFrom ??= new Map()).set(needle, from);
    return index;
  }

  slice(range: Range | null | undefined): string {
    return range ? this.text.slice(range.start, range.end) : '';
  }

  #pairFrom(first: number, closers: Map<number, number>): void {
    const { text } = this;
    const open = [first];
    for (let at = first + 1; at < text.length && open.length > 0; at++) {
      const code = text.charCodeAt(at);
      if (code === BACKSLASH) at++;
      else if (code === CLOSE_BRACE) closers.set(open.pop() ?? first, at);
      else if (code === OPEN_BRACE) {
        const known = closers.get(at);
        if (known === UNCLOSED) break;
        if (known === undefined) open.push(at);
        else at = known;
      }
    }
    for (const start of open) closers.set(start, UNCLOSED);
  }
}

/** Reads arguments as TeX does. A method that finds nothing leaves the cursor where it was. */
export class Cursor {
  constructor(
    readonly latex: Latex,
    public at = 0,
    readonly end = latex.text.length,
  ) {}

  /** The offset of the next character that is not blank, short of a paragraph break. */
  get next(): number {
    const { text } = this.latex;
    let lineEnds = 0;
    let at = this.at;
    for (; at < this.end && text.charCodeAt(at) <= SPACE; at++) {
      const code = text.charCodeAt(at);
      if (code === 0) lineEnds = 0;
      else if (code === NEWLINE && ++lineEnds > 1) return this.at;
    }
    return at;
  }

  peek(): string {
    const { next } = this;
    return next < this.end ? this.latex.text.charAt(next) : '';
  }

  skipSpace(): void {
    this.at = this.next;
  }

  take(literal: string): boolean {
    const { next } = this;
    if (next >= this.end || !this.latex.text.startsWith(literal, next)) return false;
    this.at = next + literal.length;
    return true;
  }

  match(sticky: RegExp): RegExpExecArray | null {
    sticky.lastIndex = this.next;
    const match = sticky.exec(this.latex.text);
    if (!match || sticky.lastIndex > this.end) return null;
    this.at = sticky.lastIndex;
    return match;
  }

  /** The name of the control sequence that comes next. */
  command(): string | null {
    if (this.peek() !== '\\') return null;
    const { text } = this.latex;
    const start = this.next + 1;
    let end = start;
    while (end < this.end && isLetter(text.charCodeAt(end))) end++;
    this.at = Math.min(this.end, Math.max(end, start + 1));
    return text.slice(start, this.at);
  }

  /** What stands between the braces that come next. */
  group(): Range | null {
    if (this.peek() !== '{') return null;
    const open = this.next;
    const close = this.latex.closerOf(open);
    if (close === undefined || close >= this.end) return null;
    this.at = close + 1;
    return { start: open + 1, end: close };
  }

  /** A group, or else a single token. */
  argument(): Range | null {
    const first = this.peek();
    if (first === '{') return this.group();
    if (first === '}' || first <= ' ') return null;
    const start = this.next;
    if (this.command() === null) this.at = start + ((this.latex.text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1);
    return { start, end: this.at };
  }

  optional(open = '[', close = ']'): Range | null {
    const before = this.at;
    const range = this.take(open) ? this.until(close, open) : null;
    if (!range) this.at = before;
    return range;
  }

  optionals(): Range[] {
    const ranges: Range[] = [];
    for (let range = this.optional(); range; range = this.optional()) ranges.push(range);
    return ranges;
  }

  /** What stands before the next `delimiter` outside braces. */
  until(delimiter: string, opening?: string): Range | null {
    const { text } = this.latex;
    const start = this.at;
    for (let at = start, steps = 0, reopenings = 0; at < this.end && steps < MAX_OPTIONAL_LENGTH; at++, steps++) {
      if (text.startsWith(delimiter, at)) {
        this.at = at + delimiter.length;
        return { start, end: at };
      }
      const code = text.charCodeAt(at);
      if (code === BACKSLASH) at++;
      else if (code === OPEN_BRACE) at = this.latex.closerOf(at) ?? this.end;
      else if (code === CLOSE_BRACE || (text[at] === opening && ++reopenings > MAX_REOPENINGS)) break;
    }
    return null;
  }

  /** What stands before the next `closing`, however far and whatever the braces. */
  through(closing: string): Range | null {
    const start = this.at;
    const end = this.latex.indexOf(closing, start);
    if (end < 0 || end >= this.end) return null;
    this.at = end + closing.length;
    return { start, end };
  }

  /** The text of the next argument, less comments and outer white space. */
  word(): string {
    return tidy(this.latex.slice(this.argument()));
  }
}

function isLetter(code: number): boolean {
  // `@`, A to Z, a to z.
  return (code >= 64 && code <= 90) || (code >= 97 && code <= 122);
}

/** Masked text as a name: less comments, with white space collapsed and trimmed. */
export function tidy(text: string): string {
  return withoutNothing(text).replace(/\s+/g, ' ').trim();
}

/** The items of a comma-separated list. A comma inside braces separates nothing. */
export function listItems(text: string): string[] {
  const latex = new Latex(text);
  const items: string[] = [];
  let start = 0;
  for (let at = 0; at <= text.length; at++) {
    if (text[at] === '{') at = latex.closerOf(at) ?? at;
    else if (text[at] === ',' || at === text.length) {
      items.push(
        text
          .slice(start, at)
          .replace(/^[\s\0]+/, '')
          .trimEnd(),
      );
      start = at + 1;
    }
  }
  return items.filter((item) => item !== '');
}

/** A `key=value` list, with the braces around a value removed. */
export function keyValues(text: string): Map<string, string> {
  return new Map(
    listItems(text).map((item) => {
      const [key = '', ...value] = item.split('=');
      return [tidy(key), tidy(value.join('=')).replace(/^\{(.*)\}$/, '$1')];
    }),
  );
}
