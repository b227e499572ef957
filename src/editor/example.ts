import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import { command } from './command';
import type { Services } from './services';

/** Opens a copy of the example paper, which an update of the extension leaves alone. */
export function registerExample(services: Services): vscode.Disposable {
  return command(services, 'cutline.openExample', async () => {
    const { homePath, installPath } = await import('../system/places');
    const file = homePath('example', 'main.tex');
    if (!existsSync(file)) await cp(installPath('media', 'example'), path.dirname(file), { recursive: true });
    const document = await vscode.workspace.openTextDocument(file);
    const empty = '\\caption{}';
    const found = document.getText().indexOf(empty);
    const cursor = document.positionAt(found < 0 ? 0 : found + empty.length - 1);
    const selection = new vscode.Range(cursor, cursor);
    // Beside the walkthrough, but not beside nothing.
    const viewColumn = vscode.window.tabGroups.activeTabGroup.activeTab && vscode.ViewColumn.Beside;
    await vscode.window.showTextDocument(document, { selection, viewColumn, preview: false });
    // VS Code starts the view folded, at the foot of the Explorer.
    await vscode.commands.executeCommand('setContext', 'cutline.hasPaper', true);
    await vscode.commands.executeCommand('cutline.figures.focus', { preserveFocus: true });
  });
}
