import type { Place } from './excerpt';
import type { Problem } from './types';

const MAX_PROBLEMS = 200;

/** What could not be read. A message is kept once for each file. */
export class Problems {
  readonly #found = new Map<string, Problem>();

  get all(): Problem[] {
    return [...this.#found.values()];
  }

  add(place: Place, message: string): void {
    const key = `${place.source.file} ${message}`;
    if (this.#found.size >= MAX_PROBLEMS || this.#found.has(key)) return;
    const { file, line } = place.source.span(place);
    this.#found.set(key, { file, line, message });
  }
}
