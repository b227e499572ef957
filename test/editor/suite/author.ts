/** What an author does. */
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { cardLines, screen, unescaped } from './screen';

/** Longer than a figure that ran out of time on a busy machine is left alone. */
const PATIENCE_MS = 180_000;

export const run = vscode.commands.executeCommand;

export function inRepository(...parts: string[]): string {
  return path.join(process.env.CUTLINE_TEST_REPOSITORY!, ...parts);
}

/** Tries until the check stops throwing. */
export async function eventually<Result>(check: () => Result | PromiseLike<Result>): Promise<Result> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(150);
    }
  }
}

export async function setting(name: string, value: unknown): Promise<void> {
  await vscode.workspace.getConfiguration('cutline').update(name, value, vscode.ConfigurationTarget.Global);
}

export function paperWith(body: string, documentClass = 'article'): string {
  return `\\documentclass{${documentClass}}\n\\usepackage{graphicx}\n\\begin{document}\n${body}\n\\end{document}\n`;
}

export function figureWith(caption: string, graphic = 'figures/cooling'): string {
  return `\\begin{figure}\n  \\includegraphics{${graphic}}\n  ${caption}\n  \\label{fig:cooling}\n\\end{figure}`;
}

export const MENTION = 'Figure~\\ref{fig:cooling} shows the temperature of the tea in each cup.';

/** Opens main.tex in a fresh copy of the example paper, with these files written over it. */
export async function openPaper(
  files: Readonly<Record<string, string | Uint8Array>> = {},
): Promise<vscode.TextDocument> {
  const folder = mkdtempSync(path.join(vscode.workspace.workspaceFolders![0]!.uri.fsPath, 'paper-'));
  cpSync(inRepository('media', 'example'), folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  const { document } = await vscode.window.showTextDocument(vscode.Uri.file(path.join(folder, 'main.tex')));
  // Never `activate()`: that opening a paper does so is part of the test.
  await eventually(() => assert.ok(vscode.extensions.getExtension('cutline.cutline')!.isActive));
  return document;
}

/** The place of `|` in the first occurrence of the text. */
export function placeOf(document: vscode.TextDocument, marked: string): vscode.Position {
  const found = document.getText().indexOf(marked.replace('|', ''));
  assert.ok(found >= 0, `${marked} is not in the document`);
  return document.positionAt(found + marked.indexOf('|'));
}

export async function moveTo(document: vscode.TextDocument, marked: string): Promise<vscode.TextEditor> {
  const place = placeOf(document, marked);
  return vscode.window.showTextDocument(document, { selection: new vscode.Range(place, place) });
}

export async function type(document: vscode.TextDocument, marked: string, text: string): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.insert(document.uri, placeOf(document, marked), text);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

export async function actionsAt(document: vscode.TextDocument, marked: string): Promise<vscode.CodeAction[]> {
  const place = placeOf(document, marked);
  return run<vscode.CodeAction[]>('vscode.executeCodeActionProvider', document.uri, new vscode.Range(place, place));
}

export async function pickAction(document: vscode.TextDocument, marked: string, title: RegExp): Promise<void> {
  const { edit, command } = await eventually(async () => {
    const actions = await actionsAt(document, marked);
    const found = actions.find((action) => title.test(action.title));
    assert.ok(found, `${title} is not among ${actions.map((action) => action.title).join(', ')}`);
    return found;
  });
  if (edit) await vscode.workspace.applyEdit(edit);
  if (command) await run(command.command, ...(command.arguments ?? []));
}

/** The Markdown of the hover. Its two parts come in the order in which they were ready. */
export async function hoverAt(document: vscode.TextDocument, marked: string): Promise<string> {
  const hovers = await run<vscode.Hover[]>('vscode.executeHoverProvider', document.uri, placeOf(document, marked));
  return hovers.flatMap(({ contents }) => contents.map((part) => (part as vscode.MarkdownString).value)).join('\n\n');
}

export async function click(markdown: string, title: string): Promise<void> {
  const link = [...markdown.matchAll(/\[([^\]]*)\]\(command:([\w.]+)\?([^)]*)\)/g)].find(
    ([, text]) => unescaped(text!) === title,
  );
  assert.ok(link, `There is no link "${title}"`);
  await run(link[2]!, ...(JSON.parse(decodeURIComponent(link[3]!)) as unknown[]));
}

/** The draft on the card, once no more are on their way. */
export async function finalDraft(): Promise<string> {
  return eventually(() => {
    const lines = cardLines();
    assert.match(lines[0] ?? '', /^Draft \d/, lines.join('\n'));
    assert.doesNotMatch(lines.join('\n'), /Reading the figure|Waiting for the model/);
    return lines[1]!;
  });
}

export async function startAfresh(): Promise<void> {
  if (vscode.extensions.getExtension('cutline.cutline')!.isActive) await run('cutline.dismiss');
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await run('workbench.action.revertAndCloseActiveEditor');
  }
  await run('workbench.action.closeAllEditors');
  await setting('model', 'none');
  Object.assign(screen, { messages: [], answers: [], log: [], card: undefined });
}
