export interface ProgressOptions {
  readonly signal?: AbortSignal;
  /** What is being done now. Each call replaces the last. */
  readonly onProgress?: (text: string) => void;
  /** What the user should know, such as a paper that was left out. */
  readonly onNote?: (text: string) => void;
}

/** Such as `40 s`, `12 min` or `1 h 5 min`. */
export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Such as `1 paper` or `3 papers`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
