/** Computes on the first call only. A paper is re-read at every keystroke, and most of its prose is never asked for. */
export function lazy<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => (result ??= { value: compute() }).value;
}

/** Adds fields to an object, each computed when it is first read. They are enumerable, so JSON and clones hold them. */
export function withLazy<Base extends object, Fields extends object>(
  base: Base,
  fields: { readonly [Name in keyof Fields]: () => Fields[Name] },
): Base & Readonly<Fields> {
  for (const [name, compute] of Object.entries<() => unknown>(fields)) {
    Object.defineProperty(base, name, { get: lazy(compute), enumerable: true });
  }
  return base as Base & Fields;
}
