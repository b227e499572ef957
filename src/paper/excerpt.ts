import { Cursor, Latex } from './cursor';
import { garbledAt } from './encoding';
import { lazy } from './lazy';
import { MAX_GROUP_DEPTH, TOO_DEEP } from './limits';
import { mask, NOTHING } from './mask';
import { contains, firstFrom, lastUpTo, type Range, within } from './range';
import type { Span } from './types';

const GARBLED =
  'This text is garbled, so the file is in another encoding. Save it as UTF-8, or name its encoding as in "% !TeX encoding = GBK".';

/** A source file's text. */
export class Source {
  #excerpt: Excerpt | undefined;
  #lines: { start: number }[] | undefined;

  constructor(
    readonly file: string,
    readonly text: string,
  ) {}

  /** The whole file, masked. */
  get excerpt(): Excerpt {
    const place = { source: this, start: 0, end: this.text.length };
    return (this.#excerpt ??= new Excerpt(mask(this.text), [{ start: 0, place, written: true }]));
  }

  /** What is wrong with the file as a whole, and where that first shows. */
  readonly faults = lazy(() =>
    [
      { start: this.#tooDeepAt(), message: TOO_DEEP },
      { start: garbledAt(this.excerpt.text), message: GARBLED },
    ].flatMap(({ start, message }) => (start === null ? [] : { place: { source: this, start, end: start }, message })),
  );

  #tooDeepAt(): number | null {
    let depth = 0;
    for (const { 0: token, index } of this.excerpt.text.matchAll(/\\[\\{}]|[{}]/g)) {
      if (token === '{' && ++depth > MAX_GROUP_DEPTH) return index;
      if (token === '}' && depth > 0) depth--;
    }
    return null;
  }

  span({ start, end }: Range): Span {
    this.#lines ??= Array.from(this.text.matchAll(/\r\n?|\n/g), (match) => ({ start: match.index }));
    return { file: this.file, start, end, line: firstFrom(this.#lines, start) + 1 };
  }
}

export interface Place extends Range {
  readonly source: Source;
}

/** The text from `start` to the next run is `written` at `place`, or else is made by the macro call there. */
interface Run {
  readonly start: number;
  readonly place: Place;
  readonly written: boolean;
}

/** Text put together from files and macro bodies, which knows where each character comes from. */
export class Excerpt extends Latex {
  constructor(
    text: string,
    readonly runs: readonly Run[],
  ) {
    super(text);
  }

  isWritten(offset: number): boolean {
    return this.#runAt(offset).written;
  }

  /** The source of a range, widened to the macro calls at its ends and cut to the file where it starts. */
  place(range: Range): Place {
    const first = this.#placeOf(range.start);
    if (range.end <= range.start) return { ...first, end: first.start };
    for (let index = firstFrom(this.runs, range.end) - 1, end = range.end; index >= 0; index--) {
      const last = this.#placeOf(end - 1);
      if (last.source === first.source) {
        return { source: first.source, start: Math.min(first.start, last.start), end: Math.max(first.end, last.end) };
      }
      end = this.runs[index]?.start ?? 0;
    }
    return first;
  }

  span(range: Range): Span {
    const place = this.place(range);
    return place.source.span(place);
  }

  /**
   * Where the author wrote an argument. When its braces are a macro's, that is the last of the macro's arguments
   * which it holds, looked for in the call that made the braces and in the one at `outerCall`. Null if it holds none.
   */
  argumentSpan(range: Range, outerCall: number): Span | null {
    const open = this.#placeOf(range.start - 1);
    const close = this.#placeOf(range.end);
    if (this.isWritten(range.start - 1) && this.isWritten(range.end)) {
      const inOrder = open.source === close.source && open.end <= close.start;
      return inOrder ? open.source.span({ start: open.end, end: close.start }) : null;
    }
    const runs = within(this.runs, { start: range.start, end: range.end + 1 }).filter(
      (run) => !this.#namesSomething(run),
    );
    const written = [open, this.#placeOf(outerCall)].flatMap(argumentsAt);
    const held = runs.flatMap(({ place }) =>
      written.filter((one) => one.source === place.source && contains(one, place)),
    );
    const [only, ...others] = runs.filter((run) => run.written);
    const place = held.at(-1) ?? (others.length === 0 ? only?.place : undefined);
    return place ? place.source.span(place) : null;
  }

  #namesSomething(run: Run): boolean {
    return /\\(?:label|ref|cite\w*)\s*\{[^{}]*$/.test(this.text.slice(Math.max(0, run.start - 60), run.start));
  }

  #runAt(offset: number): Run {
    const run = lastUpTo(this.runs, offset) ?? this.runs[0];
    if (!run) throw new Error('An empty excerpt has no places.');
    return run;
  }

  #placeOf(offset: number): Place {
    const { start, place, written } = this.#runAt(offset);
    if (!written) return place;
    const at = Math.min(place.end, place.start + Math.max(0, offset - start));
    return { source: place.source, start: at, end: Math.min(place.end, at + 1) };
  }
}

/** The arguments in braces or brackets of the call that starts at a place. */
function argumentsAt({ source, start, end }: Place): Place[] {
  const cursor = new Cursor(source.excerpt, start, end);
  const places: Place[] = [];
  cursor.command();
  cursor.take('*');
  for (let range; (range = cursor.group() ?? cursor.optional());) places.push({ source, ...range });
  return places;
}

export class ExcerptBuilder {
  readonly #parts: string[] = [];
  readonly #runs: Run[] = [];
  length = 0;

  /** Adds text that the macro call at `place` makes. */
  make(text: string, place: Place): void {
    if (text !== '') this.#add(text, place, false);
  }

  /** Adds part of another excerpt. An empty part still leaves its place, for an empty argument can be filled. */
  copy(from: Excerpt, range: Range): void {
    const first = Math.max(0, firstFrom(from.runs, range.start + 1) - 1);
    for (let index = first, run = from.runs[index]; run; run = from.runs[++index]) {
      if (index > first && run.start >= range.end) break;
      const start = Math.max(range.start, run.start);
      const end = Math.min(range.end, from.runs[index + 1]?.start ?? Infinity);
      const shift = run.place.start - run.start;
      const place = run.written ? { source: run.place.source, start: start + shift, end: end + shift } : run.place;
      this.#add(from.text.slice(start, end), place, run.written);
    }
  }

  /** Keeps a control word at the end from running into what comes next. */
  endWord(place: Place): void {
    if (/\\[a-zA-Z@]+$/.test(this.#parts.at(-1)?.slice(-60) ?? '')) this.make(NOTHING, place);
  }

  build(): Excerpt {
    return new Excerpt(this.#parts.join(''), this.#runs);
  }

  #add(text: string, place: Place, written: boolean): void {
    this.#runs.push({ start: this.length, place, written });
    if (text !== '') this.#parts.push(text);
    this.length += text.length;
  }
}
