import { groupAt, unbraced } from '../../graphics/tex/source';
import { Cursor, Latex, listItems } from '../../paper/cursor';
import { orElse } from './expression';
import { rangeAt } from './plots';

const LOOP = /\\(?:foreach|pgfplotsforeachungrouped|pgfplotsinvokeforeach)(?![a-zA-Z])/g;
const VARIABLES = /((?:\\[a-zA-Z]+\s*\/?\s*)+?)in(?![a-zA-Z])/y;
const MAX_DEPTH = 3;
/** Loops are left as they are once they have added this many characters. */
const MAX_GROWTH = 1_000_000;

/** Writes out each loop over a plain list, so that the plots and nodes in it can be read. */
export function unrollLoops(source: string): string {
  let text = source;
  for (let depth = 0; depth < MAX_DEPTH; depth++) text = unrollOutermost(text, source.length + MAX_GROWTH);
  return text;
}

function unrollOutermost(source: string, maxLength: number): string {
  const latex = new Latex(source);
  let [text, done] = ['', 0];
  for (const { 0: command, index } of source.matchAll(LOOP)) {
    if (index < done) continue;
    const cursor = new Cursor(latex, index + command.length);
    const names = command.includes('invoke') ? ['#1'] : cursor.match(VARIABLES)?.[1]?.split('/');
    const items = names ? itemsOf(groupAt(cursor) ?? '') : [];
    const body = groupAt(cursor) ?? `${latex.slice(cursor.until(';'))};`;
    if (!names || items.length === 0 || text.length + items.length * body.length + source.length - index > maxLength)
      continue;
    text += source.slice(done, index) + items.map((item) => substituted(body, names, item)).join('\n');
    done = cursor.at;
  }
  return text + source.slice(done);
}

function itemsOf(list: string): string[] {
  const items = listItems(list);
  return orElse(() => items.flatMap((item, index) => (item === '...' ? rangeAt(items, index).map(String) : item)), []);
}

function substituted(body: string, names: readonly string[], item: string): string {
  const values = names.length > 1 ? item.split('/') : [item];
  const byName = new Map(names.map((name, index) => [name.trim(), unbraced(values[index] ?? values.at(-1) ?? '')]));
  return body.replace(/\\[a-zA-Z]+|#1/g, (name) => byName.get(name) ?? name);
}
