import path from 'node:path';
import { isSameFile } from './files';
import type { Figure, Panel, Paper, Reference, Span } from './types';

export interface Location {
  readonly figure: Figure;
  readonly panel: Panel | null;
  /** The reference at the offset, when that is what led to the figure. */
  readonly reference: Reference | null;
}

/** The figure that a reference at this offset names, or else the one that the offset lies in. */
export function locate(paper: Paper, file: string, offset: number): Location | null {
  const source = sourceNamed(paper, file);
  const holds = (span: Span): boolean => span.file === source && span.start <= offset && offset <= span.end;
  const references = paper.references.filter(({ span }) => holds(span));
  const text = paper.sources.get(source) ?? '';
  // In `\cref{a,b}` the label under the cursor comes first.
  const from = Math.max(text.lastIndexOf(',', offset - 1), text.lastIndexOf('{', offset - 1)) + 1;
  const underCursor = /^[^,}]*/.exec(text.slice(from, from + 200))?.[0].trim();
  for (const reference of [...references.filter(({ label }) => label === underCursor), ...references]) {
    const target = labelled(paper, reference.label);
    if (target) return { ...target, reference };
  }
  const figure = paper.figures.findLast(({ span }) => holds(span));
  return figure ? { figure, panel: figure.panels.findLast(({ span }) => holds(span)) ?? null, reference: null } : null;
}

/** The figure, and the panel if any, that a label names. */
export function labelled(paper: Paper, label: string): Omit<Location, 'reference'> | null {
  for (const figure of paper.figures.toReversed()) {
    const panel = figure.panels.find((candidate) => candidate.label?.name === label) ?? null;
    if (panel || figure.label?.name === label) return { figure, panel };
  }
  return null;
}

/** The path under which the paper knows a file, which may have been opened through a link. */
function sourceNamed(paper: Paper, file: string): string {
  const absolute = path.resolve(file);
  if (paper.sources.has(absolute)) return absolute;
  return [...paper.sources.keys()].find((source) => isSameFile(source, absolute)) ?? absolute;
}
