import path from 'node:path';
import * as vscode from 'vscode';
import type { TextEdit } from '../caption/types';
import type { Paper } from '../paper/types';
import { InputError } from '../system/errors';
import { uriOf } from './papers';

/** Throws when a file is no longer the text that the edits were made for. */
export async function toWorkspaceEdit(
  paper: Paper,
  edits: readonly (TextEdit & { readonly metadata?: vscode.WorkspaceEditEntryMetadata })[],
): Promise<vscode.WorkspaceEdit> {
  const files = [...new Set(edits.map((edit) => edit.file))];
  const opened = await Promise.all(
    files.map(async (file) => ({ file, document: await vscode.workspace.openTextDocument(uriOf(file)) })),
  );
  const result = new vscode.WorkspaceEdit();
  for (const { file, document } of opened) {
    if (document.getText() !== paper.sources.get(file)) {
      throw new InputError(`${path.basename(file)} changed meanwhile, so it was left as it is. Try again.`);
    }
    for (const { start, end, text, metadata } of edits.filter((edit) => edit.file === file)) {
      const range = new vscode.Range(document.positionAt(start), document.positionAt(end));
      result.replace(document.uri, range, text, metadata);
    }
  }
  return result;
}

/** One step to undo. */
export async function applyEdits(paper: Paper, edits: readonly TextEdit[]): Promise<void> {
  if (!(await vscode.workspace.applyEdit(await toWorkspaceEdit(paper, edits)))) {
    throw new InputError('VS Code refused the edit: the file is read-only, or it changed meanwhile.');
  }
}
