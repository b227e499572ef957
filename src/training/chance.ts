import { createHash } from 'node:crypto';

/** A short name that changes with any of its parts. */
export function fingerprint(...parts: readonly unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 12);
}

/** A number between 0 and 1, both excluded, that depends on its parts alone: adding a paper moves no other. */
export function stableChance(...parts: readonly unknown[]): number {
  return (parseInt(fingerprint(...parts), 16) + 0.5) / 16 ** 12;
}
