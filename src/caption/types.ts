import type { FigureReader } from '../chart/types';
import type { LanguageModel } from '../model/types';
import type { Figure, Panel, Paper, Span } from '../paper/types';

/** Something that a draft rests on. */
export interface Ground {
  readonly kind: 'mention' | 'nearby text' | 'figure' | 'chart' | 'style';
  readonly text: string;
  readonly span: Span;
}

export interface Draft {
  /** What goes inside `\caption{}`. */
  readonly latex: string;
  readonly text: string;
  readonly source: 'model' | 'rule';
  readonly grounds: readonly Ground[];
}

export interface Drafts {
  /** Up to three, best first. None when the figure has no evidence. */
  readonly drafts: readonly Draft[];
  /** What the author should know: an unreadable graphic, a model that failed, no evidence. */
  readonly notes: readonly string[];
}

export interface DraftRequest {
  readonly paper: Paper;
  readonly figure: Figure;
  /** Draft this panel's caption instead of the figure's. */
  readonly panel?: Panel;
  /** LaTeX that every draft must begin with. */
  readonly begun?: string;
}

export interface Drafter {
  readonly reader: FigureReader;
  /** Null drafts by rule alone. */
  readonly model: LanguageModel | null;
}

export interface DraftOptions {
  readonly signal?: AbortSignal;
  /** The rule-made drafts, ahead of the model's. */
  readonly onRuleDrafts?: (drafts: Drafts) => void;
  /** The model's first try so far, unchecked. */
  readonly onText?: (text: string) => void;
}

/** Replaces `start` to `end` of the text in `Paper.sources`. */
export interface TextEdit {
  readonly file: string;
  readonly start: number;
  readonly end: number;
  readonly text: string;
}
