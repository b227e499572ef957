import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { MANIFEST_NAME } from '../../model/trained-model';
import { UNFINISHED } from '../../training/plan';

export interface Folders {
  readonly source: string;
  readonly out: string;
}

function givenPath(value: unknown): string | undefined {
  if (value instanceof vscode.Uri) return value.fsPath;
  return typeof value === 'string' ? value : undefined;
}

async function askPapers(): Promise<string | undefined> {
  const chosen = await vscode.window.showOpenDialog({
    title: 'Choose a folder of LaTeX projects or arXiv source archives',
    openLabel: 'Train on these papers',
    canSelectFiles: false,
    canSelectFolders: true,
    defaultUri: vscode.workspace.workspaceFolders?.[0]?.uri,
  });
  return chosen?.[0]?.fsPath;
}

/** The first folder that holds no finished model, so that a stopped run resumes and nothing is replaced. */
function suggestedOut(source: string): string {
  for (let count = 1; ; count++) {
    const out = path.join(source, count === 1 ? 'cutline-model' : `cutline-model-${count}`);
    if (!existsSync(path.join(out, MANIFEST_NAME)) || existsSync(path.join(out, UNFINISHED))) return out;
  }
}

async function askOut(source: string): Promise<string | undefined> {
  return vscode.window.showInputBox({
    title: 'Where should the trained model go?',
    prompt: 'To resume a run that stopped, give the same folder again.',
    value: suggestedOut(source),
    ignoreFocusOut: true,
    validateInput: (text) => (path.isAbsolute(text) ? null : 'Give the whole path of a folder.'),
  });
}

/** Undefined when the author closes either question. */
export async function askFolders(givenPapers: unknown, givenOut: unknown): Promise<Folders | undefined> {
  const source = givenPath(givenPapers) ?? (await askPapers());
  if (!source) return undefined;
  const out = givenPath(givenOut) ?? (await askOut(source));
  return out ? { source, out } : undefined;
}
