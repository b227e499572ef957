import { expandMacros } from './expander';
import type { Macros } from './macros';
import { unmask } from './mask';
import { REMOVED } from './printed-forms';
import { Printer } from './printer';
import { SHORTHANDS } from './symbols';
import { GERMAN_SHORTHANDS } from './vocabulary';

/** What a reader sees: macros expanded, maths in Unicode, and no formatting, citations or reference numbers. */
export function plainText(latex: string, macros: Macros): string {
  const expanded = expandMacros(latex, macros);
  const printed = new Printer(macros, 0).print(macros.get(GERMAN_SHORTHANDS) ? withoutShorthands(expanded) : expanded);
  return unmask(printed)
    .replace(/\s+/g, ' ')
    .replace(/\ufde0(?:[ ,;–-]*\ufde0)+/g, REMOVED)
    .replace(/\. ?\ufde0(?=\.)/g, '')
    .replace(/ ?[([] ?\ufde0 ?[)\]]| ?\ufde0(?![\p{L}\d])/gu, '')
    .replaceAll(REMOVED, '')
    .replace(/ {2,}/g, ' ')
    .trim()
    .normalize();
}

function withoutShorthands(latex: string): string {
  return latex.replace(/(?<!\\)"([aouAOUsz`'=~|-])/g, (_, key: string) => SHORTHANDS.get(key) ?? '');
}
