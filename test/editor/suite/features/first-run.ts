import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { contributes } from '../../../../package.json';
import { eventually, finalDraft, run } from '../author';

describe('First run', () => {
  it('the walkthrough leads from the example paper to a caption', async () => {
    await run('workbench.action.openWalkthrough', 'cutline.cutline#start');
    await run('cutline.openExample');
    const { document } = vscode.window.activeTextEditor!;
    await run('workbench.action.focusFirstEditorGroup');
    await run('cutline.suggestCaption');
    const draft = await finalDraft();
    await run('cutline.acceptDraft');
    assert.ok(document.getText().includes(`\\caption{${draft}}\n  \\label{fig:cooling}`));
  });

  it('every command and page that the manifest names exists', async () => {
    const registered = await vscode.commands.getCommands();
    const { extensionPath } = vscode.extensions.getExtension('cutline.cutline')!;
    const pages = contributes.walkthroughs.flatMap(({ steps }) => steps.map(({ media }) => media.markdown));
    assert.deepEqual(
      contributes.commands.filter(({ command }) => !registered.includes(command)),
      [],
    );
    assert.deepEqual(
      pages.filter((page) => !existsSync(path.join(extensionPath, page))),
      [],
    );
  });

  it('the log can be shown', async () => {
    await run('cutline.showLog');
    await eventually(() =>
      assert.ok(vscode.workspace.textDocuments.some(({ uri }) => uri.scheme === 'output' && /Cutline/.test(uri.path))),
    );
  });

  it('the extension host has loaded no native code of Cutline’s', () => {
    assert.deepEqual(
      Object.keys(require.cache).filter((file) => /cutline\.cutline.*node_modules/.test(file)),
      [],
    );
  });
});
