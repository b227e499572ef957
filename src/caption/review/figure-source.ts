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

const partsByPaper = new WeakMap<Paper, Set<Figure>>();

/** Whether the figure is one of several floats that share a number. */
export function isPart(paper: Paper, figure: Figure): boolean {
  const { figures } = paper;
  const parts =
    partsByPaper.get(paper) ??
    new Set(figures.filter((one, index) => continues(paper, one) || continues(paper, figures[index + 1])));
  partsByPaper.set(paper, parts);
  return parts.has(figure);
}

export function isPresentation({ documentClass }: Paper): boolean {
  return /beamer|poster|powerdot|slides|standalone/i.test(documentClass ?? '');
}
