import { listItems } from './cursor';

const MAX_LOOP_ITEMS = 1000;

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
