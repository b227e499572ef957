import { type Cursor, listItems } from './cursor';
import type { Definition, DefinitionContext } from './definitions';
import { constant } from './macros';
import type { Range } from './range';

const MAX_LOOP_ITEMS = 1000;
const VARIABLES = /((?:\\[a-zA-Z]+\s*\/?\s*){1,9}?)(?:\[[^\]]{0,200}\])?\s*\bin\b/y;

interface Loop {
  readonly body: Range;
  /** What its variables stand for in each round. */
  readonly rounds: readonly Definition[][];
}

/** `\foreach \x/\y in {a/b, c/d} {...}`, as used to lay out panels. Loops that draw are left to the drawing. */
export function readLoop(cursor: Cursor, context: DefinitionContext): Loop | null {
  const variables = cursor.match(VARIABLES)?.[1]?.match(/[a-zA-Z]+/g);
  const list = variables && cursor.argument();
  const body = list && cursor.group();
  if (!variables || !body || /\\(?:draw|node|addplot|fill|path)/.test(cursor.latex.slice(body))) return null;
  const rounds = loopItems(context.expandAll(cursor.latex.slice(list))).map((item) => {
    const values = variables.length > 1 ? item.split('/') : [item];
    return variables.map((name, index) => ({ name, macro: constant(values[index]?.trim() ?? '') }));
  });
  return { body, rounds };
}

/** The items of a `\foreach` list, with `1,3,...,9` counted out. */
export function loopItems(list: string): string[] {
  const items: string[] = [];
  let counting = false;
  for (const item of listItems(list)) {
    const last = Number(items.at(-1));
    const step = last - Number(items.at(-2)) || 1;
    for (let value = last + step; counting && value < Number(item) && items.length < MAX_LOOP_ITEMS; value += step) {
      items.push(String(value));
    }
    counting = item === '...';
    if (!counting) items.push(item.replace(/^\{(.*)\}$/, '$1'));
  }
  return items;
}
