import { expandMacros } from './expander';
import type { Macros } from './macros';
import { unmask } from './mask';
import { REMOVED } from './printed-forms';
import { Printer } from './printer';
import { SHORTHANDS } from './symbols';
import { GERMAN_SHORTHANDS } from './vocabulary';

/** Chinese and Japanese have no spaces, so a line may be broken anywhere. */
const SPACE_IN_CHINESE =
  /(?<=[\u3001-\u30ff\u4e00-\u9fff\uff01-\uff60]) (?=[\u3001-\u30ff\u4e00-\u9fff\uff01-\uff60])/g;

/** What a reader sees: macros expanded, maths in Unicode, and no formatting, citations or reference numbers. */
export function plainText(latex: string, macros: Macros): string {
  const expanded = expandMacros(latex, macros);
  const printed = new Printer(macros, 0).print(macros.get(GERMAN_SHORTHANDS) ? withoutShorthands(expanded) : expanded);
  return unmask(printed)
    .replace(/\s+/g, ' ')
    .replace(/\ufde0(?:[ ,;–-]*\ufde0)+/g, REMOVED)
    .replace(/[;,] ?\ufde0(?=\))|(?<=\()\ufde0[;,] ?/g, '')
    .replace(/\. ?\ufde0(?=\.)/g, '')
    .replace(/ ?[([] ?\ufde0 ?[)\]]| ?\ufde0(?![\p{L}\d])/gu, '')
    .replaceAll(REMOVED, '')
    .replace(/ {2,}/g, ' ')
    .replace(SPACE_IN_CHINESE, '')
    .trim()
    .normalize();
}

function withoutShorthands(latex: string): string {
  return latex.replace(/(?<!\\)"([aouAOUsz`'=~|-])/g, (_, key: string) => SHORTHANDS.get(key) ?? '');
}
