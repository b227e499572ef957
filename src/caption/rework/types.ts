import type { TextEdit } from '../types';

export interface Rework {
  readonly edits: readonly TextEdit[];
  /** Why there are no edits, or what to check in them. */
  readonly note: string | null;
}

export const NO_CAPTION: Rework = { edits: [], note: 'This figure has no caption yet. Draft one first.' };
