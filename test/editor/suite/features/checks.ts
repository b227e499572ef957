import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { contributes } from '../../../../package.json';
import { RULE_IDS } from '../../../../src/caption/review/rules';
import {
  actionsAt,
  eventually,
  figureWith,
  finalDraft,
  MENTION,
  openPaper,
  paperWith,
  pickAction,
  run,
  type,
} from '../author';

function warnings({ uri }: vscode.TextDocument): unknown[] {
  const all = vscode.languages.getDiagnostics(uri);
  return all.filter(({ severity }) => severity === vscode.DiagnosticSeverity.Warning).map(({ code }) => code);
}

describe('Checks', () => {
  const EMPTY = paperWith(`${MENTION}\n${figureWith('\\caption{}')}`);

  it('warn of a missing caption, offer to draft it, and follow typing', async () => {
    const document = await openPaper({ 'main.tex': EMPTY });
    await eventually(() => assert.deepEqual(warnings(document), ['missing-caption']));
    await eventually(async () => {
      const offers = (await actionsAt(document, '\\capt|ion')).filter(({ command }) =>
        /suggest/.test(command!.command),
      );
      assert.deepEqual(
        offers.map(({ kind }) => kind?.value),
        ['quickfix'],
      );
    });
    await pickAction(document, '\\capt|ion', /^Suggest caption$/);
    await finalDraft();
    await type(document, '\\caption{|', 'The tea cools in every cup.');
    await eventually(() => assert.deepEqual(warnings(document), []));
  });

  it('of a paper go when it is closed and another is open', async () => {
    const first = await openPaper({ 'main.tex': EMPTY });
    await eventually(() => assert.deepEqual(warnings(first), ['missing-caption']));
    await run('workbench.action.closeAllEditors');
    await openPaper();
    await eventually(() => assert.deepEqual(warnings(first), []));
  });

  it('move a \\label after its \\caption', async () => {
    const figure = '\\begin{figure}\n\\label{fig:cooling}\n\\caption{The tea cools.}\n\\end{figure}';
    const document = await openPaper({ 'main.tex': paperWith(`${MENTION}\n${figure}`) });
    await pickAction(document, '\\label{|', /^Move/);
    assert.match(
      document.getText(),
      /\\begin\{figure\}\s*\\caption\{The tea cools\.\}\s*\\label\{fig:cooling\}\s*\\end/,
    );
  });

  it('can each be turned off', async () => {
    assert.deepEqual(contributes.configuration.properties['cutline.checks.off'].items.enum, RULE_IDS);
    const document = await openPaper({ 'main.tex': EMPTY });
    try {
      await pickAction(document, '\\capt|ion', /^Turn off.*missing-caption/);
      await eventually(() => assert.deepEqual(warnings(document), []));
    } finally {
      await vscode.workspace.getConfiguration('cutline').update('checks.off', undefined);
    }
  });
});
