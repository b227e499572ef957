import { mask } from '../../paper/mask';
import type { Figure, Paper, Span } from '../../paper/types';

/** What the author wrote at a span, with comments blanked. */
export function sourceAt(paper: Paper, { file, start, end }: Span): string {
  return mask(paper.sources.get(file)?.slice(start, end) ?? '');
}

/** The figure's first line, so that a finding does not underline all of it. */
export function openingOf(paper: Paper, { span }: Figure): Span {
  return { ...span, end: span.start + sourceAt(paper, span).search(/[\r\n\0]|$/) };
}

/** Whether the figure goes on from the one before it, under the same number. */
export function continues(paper: Paper, figure: Figure | undefined): boolean {
  return (
    figure !== undefined && /\\ContinuedFloat|\\addtocounter\s*\{figure\}\s*\{-1\}/.test(sourceAt(paper, figure.span))
  );
}

/** Whether the figure is one of several floats that share a number. */
export function isPart(paper: Paper, figure: Figure): boolean {
  return continues(paper, figure) || continues(paper, paper.figures[paper.figures.indexOf(figure) + 1]);
}

export function isPresentation({ documentClass }: Paper): boolean {
  return /beamer|poster|powerdot|slides|standalone/i.test(documentClass ?? '');
}
