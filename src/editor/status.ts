import * as vscode from 'vscode';
import { isLatex } from './papers';
import type { Services } from './services';

export function registerStatus({ models }: Services): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('cutline.status', vscode.StatusBarAlignment.Right);
  item.name = 'Cutline';
  item.command = 'cutline.chooseModel';

  function update(): void {
    const { isBusy, isOff, name, model } = models;
    item.text = isBusy ? '$(loading~spin) Cutline' : 'Cutline';
    item.tooltip = isOff ? 'Drafts by rule, with no model' : `Model: ${name}${model ? `, on ${model.device}` : ''}`;
    const document = vscode.window.activeTextEditor?.document;
    if (isBusy || (document && isLatex(document))) item.show();
    else item.hide();
  }
  update();
  return vscode.Disposable.from(item, models.onDidChange(update), vscode.window.onDidChangeActiveTextEditor(update));
}
