import path from 'node:path';
import * as vscode from 'vscode';
import type { Paper } from '../paper/types';
import { InputError } from '../system/errors';
import { fileOf, isLatex, type Papers } from './papers';
import { captionTarget, follow, nameOf, type Target, type TargetArgument } from './target';

function latexEditor(): vscode.TextEditor | undefined {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  return editors.find((editor) => editor && isLatex(editor.document));
}

/** The paper on the screen. While a PDF or the walkthrough covers it, the one that was read last. */
export function currentPaper(papers: Papers): Promise<Paper> {
  const editor = latexEditor();
  const file = editor ? fileOf(editor.document) : papers.latestRoot;
  if (!file) throw new InputError('Open a LaTeX file of the paper first.');
  return papers.read(file);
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
  const editor = latexEditor();
  const place = editor && (await papers.placeAt(editor.document, editor.selection.active));
  return place ? meant(place) : pickFigure(await currentPaper(papers));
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
