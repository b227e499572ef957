import type { Cursor } from './cursor';
import { lastUpTo, type Range } from './range';
import type { Macro, Parameter } from './types';

export interface Macros {
  get(name: string): Macro | undefined;
}

/** What xparse passes for an optional argument that is left out. */
export const NO_VALUE = '-NoValue-';

export function constant(body: string): Macro {
  return { parameters: 0, optional: null, body };
}

interface Meaning {
  readonly start: number;
  readonly macro: Macro;
  readonly global: boolean;
}

/** Every meaning that each macro has had, by the offset in the expanded paper from which it holds. */
export class MacroHistory implements Macros {
  readonly #meanings = new Map<string, Meaning[]>();
  readonly #inherited: Macros | undefined;

  constructor(inherited?: Macros) {
    this.#inherited = inherited;
  }

  get(name: string): Macro | undefined {
    return this.#meanings.get(name)?.at(-1)?.macro ?? this.#inherited?.get(name);
  }

  set(name: string, meaning: Meaning): void {
    const meanings = this.#meanings.get(name);
    if (meanings) meanings.push(meaning);
    else this.#meanings.set(name, [meaning]);
  }

  /** Makes each redefinition end with its group. `scopeEnd` gives the end of the group around an offset. */
  endScopes(scopeEnd: (offset: number) => number): void {
    for (const [name, meanings] of this.#meanings) {
      if (meanings.length < 2) continue;
      const scoped: Meaning[] = [];
      const outer: Meaning[] = [];
      const restoreUpTo = (offset: number): void => {
        for (let last = outer.at(-1); last && last.start < offset; last = outer.at(-1))
          scoped.push(...outer.splice(-1));
      };
      for (const meaning of meanings) {
        restoreUpTo(meaning.start);
        const previous = scoped.at(-1);
        if (meaning.global) outer.length = 0;
        else if (previous) outer.push({ ...previous, start: scopeEnd(meaning.start) });
        scoped.push(meaning);
      }
      restoreUpTo(Infinity);
      this.#meanings.set(name, scoped);
    }
  }

  /** The macros as they stand at an offset. One that comes later counts too: a title is typeset after the preamble. */
  at(offset: number): Macros {
    return {
      get: (name) => {
        const meanings = this.#meanings.get(name) ?? [];
        return (lastUpTo(meanings, offset) ?? meanings[0])?.macro;
      },
    };
  }

  names(): string[] {
    return [...this.#meanings.keys()];
  }
}

/** Reads a call's arguments: where each is written, or the text that stands in for it. */
export function readArguments(macro: Macro, cursor: Cursor): (Range | string)[] {
  return signatureOf(macro).map((parameter) => {
    switch (parameter.kind) {
      case 'mandatory':
        return cursor.argument() ?? '';
      case 'optional':
        return cursor.optional(parameter.open, parameter.close) ?? parameter.absent;
      case 'flag':
        return cursor.take(parameter.token) ? '\\BooleanTrue' : '\\BooleanFalse';
      case 'body':
        return cursor.through(parameter.until) ?? '';
      case 'delimited':
        if (parameter.before) cursor.take(parameter.before);
        return (parameter.until ? cursor.until(parameter.until) : cursor.argument()) ?? '';
    }
  });
}

export function signatureOf({ signature, parameters, optional }: Macro): readonly Parameter[] {
  return (
    signature ??
    Array.from({ length: parameters }, (_, index) =>
      index === 0 && optional !== null
        ? { kind: 'optional', open: '[', close: ']', absent: optional }
        : { kind: 'mandatory' },
    )
  );
}
