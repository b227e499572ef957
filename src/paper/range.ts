/** A stretch of a string, its end excluded. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export function contains(outer: Range, inner: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The index of the first item that starts at or after `offset`, in a list sorted by start. */
export function firstFrom(items: readonly { readonly start: number }[], offset: number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((items[middle]?.start ?? Infinity) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The last item that starts at or before `offset`, in a list sorted by start. */
export function lastUpTo<T extends { readonly start: number }>(items: readonly T[], offset: number): T | undefined {
  return items[firstFrom(items, offset + 1) - 1];
}

/** The items that start inside `range`, in a list sorted by start. */
export function within<T extends { readonly start: number }>(items: readonly T[], range: Range): T[] {
  return items.slice(firstFrom(items, range.start), firstFrom(items, range.end));
}

/** The item that holds `offset`, in a sorted list without overlaps. */
export function holding<T extends Range>(items: readonly T[], offset: number): T | undefined {
  const item = lastUpTo(items, offset);
  return item && offset < item.end ? item : undefined;
}

/** Sorted by start, less each item that starts inside another. */
export function outermost<T extends Range>(items: readonly T[]): T[] {
  const kept: T[] = [];
  for (const item of items.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (item.start >= (kept.at(-1)?.end ?? 0)) kept.push(item);
  }
  return kept;
}
