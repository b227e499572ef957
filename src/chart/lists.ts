export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): T[][] {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** Groups items in ascending order of a measure, starting a new group at each step above `tolerance`. */
export function cluster<T>(items: readonly T[], measure: (item: T) => number, tolerance: number): T[][] {
  const groups: T[][] = [];
  let last = -Infinity;
  for (const item of sortBy(items, measure)) {
    if (measure(item) - last > tolerance) groups.push([]);
    groups.at(-1)?.push(item);
    last = measure(item);
  }
  return groups;
}

export function sortBy<T>(items: readonly T[], measure: (item: T) => number): T[] {
  return items.toSorted((a, b) => measure(a) - measure(b));
}

/** The first of the items with the least measure. */
export function minBy<T>(items: Iterable<T>, measure: (item: T) => number): T | undefined {
  let best: T | undefined;
  let least = Infinity;
  for (const item of items) {
    const value = measure(item);
    if (value < least) [best, least] = [item, value];
  }
  return best;
}

export function maxBy<T>(items: Iterable<T>, measure: (item: T) => number): T | undefined {
  return minBy(items, (item) => -measure(item));
}

/** Unlike `Math.min(...values)`, this takes a list of any length. */
export function extent(values: Iterable<number>): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return [low, high];
}

export function spread(values: Iterable<number>): number {
  const [low, high] = extent(values);
  return Math.max(0, high - low);
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

/** Each item with the next. */
export function pairs<T>(items: readonly T[]): [T, T][] {
  return items.slice(1).map((item, index) => [items[index] as T, item]);
}

/** The share of the items that pass a test; 0 of none. */
export function share<T>(items: readonly T[], test: (item: T) => boolean): number {
  return items.length === 0 ? 0 : items.filter(test).length / items.length;
}

export function distinct<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}
