import type { ChartReading } from '../../chart/types';
import type { Figure, Paper, Span } from '../../paper/types';
import type { TextEdit } from '../types';
import type { RuleId } from './rules';

export interface Fix {
  readonly title: string;
  readonly edits: readonly TextEdit[];
}

/** What a rule has to say of one figure. */
export interface Remark {
  readonly span: Span;
  readonly message: string;
  readonly fixes?: readonly Fix[];
}

export interface Finding extends Remark {
  readonly rule: RuleId;
  readonly severity: 'warning' | 'hint';
  readonly figure: Figure;
  readonly fixes: readonly Fix[];
}

/** Looks at the whole paper once, and then at each figure. */
export type TextRule = (paper: Paper) => (figure: Figure) => Remark[];

/** What was read of a figure's pictures. */
export interface Pictured {
  readonly readings: readonly ChartReading[];
  /** False when a picture is missing or unread, so that a claim may be about that one. */
  readonly complete: boolean;
}

export type ChartRule = (paper: Paper, figure: Figure, pictured: Pictured) => Remark[];
