/** Computes on the first call only. A paper is re-read at every keystroke, and most of its prose is never asked for. */
export function lazy<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => (result ??= { value: compute() }).value;
}
