import type { Figure, Panel, Paper, Reference, Span } from '../paper/types';

/** What a command works on: a figure, or one panel of it. */
export interface Target {
  readonly paper: Paper;
  readonly figure: Figure;
  readonly panel?: Panel;
}

/** A position in a document that has to do with a figure. */
export interface Place {
  readonly target: Target;
  /** The reference at the position, when that is what led to the figure. */
  readonly reference: Reference | null;
  readonly isIn: (span: Span | null | undefined) => boolean;
}

/** A target as a command's argument, which must survive JSON. */
export interface TargetLink {
  readonly root: string;
  readonly file: string;
  /** Anywhere inside the figure. */
  readonly offset: number;
  readonly panel?: number;
}

/** The Figures view passes its row, which holds the link. */
export type TargetArgument = TargetLink | { readonly link: TargetLink };

export function contains(span: Span | null | undefined, file: string, offset: number): boolean {
  return span?.file === file && span.start <= offset && offset <= span.end;
}

export function nameOf({ paper, figure, panel }: Target): string {
  const name = figure.label?.name ?? `Figure ${paper.figures.indexOf(figure) + 1}`;
  return panel ? (panel.label?.name ?? `${name}, panel ${figure.panels.indexOf(panel) + 1}`) : name;
}

/** Each figure, followed by its panels. */
export function targetsIn(paper: Paper): Target[] {
  return paper.figures.flatMap((figure) => [
    { paper, figure },
    ...figure.panels.map((panel) => ({ paper, figure, panel })),
  ]);
}

export function linkTo({ paper, figure, panel }: Target): TargetLink {
  // One character in, so that it cannot be taken for the end of the figure before.
  const link = { root: paper.root, file: figure.span.file, offset: figure.span.start + 1 };
  return panel ? { ...link, panel: figure.panels.indexOf(panel) } : link;
}

export function follow(paper: Paper, link: TargetLink): Target | undefined {
  const figure = paper.figures.find(({ span }) => contains(span, link.file, link.offset));
  if (!figure || link.panel === undefined) return figure && { paper, figure };
  const panel = figure.panels[link.panel];
  return panel && { paper, figure, panel };
}

/** Whose caption is meant: a panel's only from inside that caption. */
export function captionTarget({ target, isIn }: Place): Target {
  return isIn(target.panel?.caption?.span) ? target : wholeFigure(target);
}

export function wholeFigure({ paper, figure }: Target): Target {
  return { paper, figure };
}
