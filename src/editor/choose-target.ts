import path from 'node:path';
import * as vscode from 'vscode';
import type { Paper } from '../paper/types';
import { InputError } from '../system/errors';
import { fileOf, isLatex, type Papers } from './papers';
import { captionTarget, follow, nameOf, type Target, type TargetArgument } from './target';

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
  meant = captionTarget,
): Promise<Target | undefined> {
  const link = argument && 'link' in argument ? argument.link : argument;
  if (link) {
    const target = follow(await papers.read(link.root), link);
    if (!target) throw new InputError('That figure has moved. Put the cursor in it and try again.');
    return target;
  }
  const { document, selection } = activeLatexEditor();
  const place = await papers.placeAt(document, selection.active);
  return place ? meant(place) : pickFigure(await papers.read(fileOf(document)));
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
