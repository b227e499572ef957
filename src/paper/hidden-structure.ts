import { MAX_MACRO_DEPTH } from './limits';
import type { Macros } from './macros';
import { STRUCTURE } from './vocabulary';

/** Tells the macros that must be expanded to see a paper's structure from those that only make text. */
export class StructureTest {
  readonly #macros: Macros;
  readonly #answers = new Map<string, boolean>();
  /** For each command, the macros whose answer rests on its meaning. */
  readonly #users = new Map<string, Set<string>>();

  constructor(macros: Macros) {
    this.#macros = macros;
  }

  hidesStructure(name: string, depth = 0): boolean {
    const known = this.#answers.get(name);
    if (known !== undefined) return known;
    this.#answers.set(name, false);
    const answer = depth >= MAX_MACRO_DEPTH || this.#examine(name, depth);
    this.#answers.set(name, answer);
    return answer;
  }

  /** To be called when a macro gets a new meaning. */
  forget(name: string): void {
    const stale = new Set([name]);
    for (const next of stale) {
      this.#answers.delete(next);
      this.#users.get(next)?.forEach((user) => stale.add(user));
      this.#users.delete(next);
    }
  }

  #examine(name: string, depth: number): boolean {
    const macro = this.#macros.get(name);
    if (!macro) return false;
    const { body, parameters } = macro;
    // An argument that is dropped, or kept only on a condition, may hold a figure or a mention.
    if (Array.from({ length: parameters }, (_, index) => `#${index + 1}`).some((used) => !body.includes(used)))
      return true;
    for (const [, command = '', environment] of body.matchAll(
      /\\([a-zA-Z@]+)(?:(?<=\\begin|\\end)\s*\{([^{}]*)\})?/g,
    )) {
      if (environment && /figure|minipage|picture|table|abstract|document|overpic/i.test(environment)) return true;
      if (parameters > 0 && /^if(?!mmode|f$)/i.test(command)) return true;
      const used = environment ? `${command}:${environment}` : command;
      this.#users.set(used, (this.#users.get(used) ?? new Set<string>()).add(name));
      if (this.#macros.get(used) ? this.hidesStructure(used, depth + 1) : STRUCTURE.has(used)) return true;
    }
    return false;
  }
}
