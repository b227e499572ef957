import type { GraphicFile } from '../paper/types';

/** What the trainer learns from. */
export interface Example {
  readonly prompt: string;
  /** The caption as LaTeX. */
  readonly target: string;
  /** The files of the sheet that goes with the prompt; empty for text alone. */
  readonly graphics: readonly GraphicFile[];
}
