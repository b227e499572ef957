import path from 'node:path';
import * as vscode from 'vscode';
import { writtenCaption } from '../caption/neighbours';
import { locate } from '../paper/locate';
import type { Figure, Panel, Paper, Span } from '../paper/types';
import { InputError } from '../system/errors';
import { fileOf, isLatex, type Papers } from './papers';

/** What a command works on: a figure, or one panel of it. */
export interface Target {
  readonly paper: Paper;
  readonly figure: Figure;
  readonly panel?: Panel;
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

/** No caption, an empty one, or a figure's placeholder. A panel's caption may well be a bare number. */
export function lacksCaption({ figure, panel }: Target): boolean {
  if (panel) return !panel.caption?.latex;
  return !figure.caption?.latex || (figure.caption.text !== '' && !writtenCaption(figure));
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

/** The figure that a reference at this place names, else the one around it. */
export function targetAt(paper: Paper, file: string, offset: number): Target | undefined {
  const location = locate(paper, file, offset);
  return location ? { paper, figure: location.figure, panel: location.panel ?? undefined } : undefined;
}

/** Like `targetAt`, but a panel is meant only from inside its caption. */
export function captionTargetAt(paper: Paper, file: string, offset: number): Target | undefined {
  const target = targetAt(paper, file, offset);
  if (!target || contains(target.panel?.caption?.span, file, offset)) return target;
  return { paper, figure: target.figure };
}

export function activeLatexEditor(): vscode.TextEditor {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const editor = editors.find((candidate) => candidate && isLatex(candidate.document));
  if (!editor) throw new InputError('Open a LaTeX file of the paper first.');
  return editor;
}

/** The target that a command was given, else the one at the cursor, else one that the author picks. */
export async function chooseTarget(
  papers: Papers,
  argument: TargetArgument | undefined,
  find = captionTargetAt,
): Promise<Target | undefined> {
  const link = argument && 'link' in argument ? argument.link : argument;
  // The editor's context menu passes a Uri.
  if (link && 'root' in link) {
    const target = follow(await papers.read(link.root), link);
    if (!target) throw new InputError('That figure has moved. Put the cursor in it and try again.');
    return target;
  }
  const { document, selection } = activeLatexEditor();
  const paper = await papers.read(fileOf(document));
  return find(paper, fileOf(document), document.offsetAt(selection.active)) ?? pickFigure(paper);
}

async function pickFigure(paper: Paper): Promise<Target | undefined> {
  if (paper.figures.length === 0) {
    throw new InputError(`${path.basename(paper.root)} has no figures. ${paper.problems[0]?.message ?? ''}`.trim());
  }
  const items = paper.figures.map((figure) => ({
    label: nameOf({ paper, figure }),
    description: figure.caption?.text || 'No caption',
    figure,
  }));
  const picked = await vscode.window.showQuickPick(items, { placeHolder: 'Which figure?', matchOnDescription: true });
  return picked && { paper, figure: picked.figure };
}
