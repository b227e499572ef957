import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  actionsAt,
  eventually,
  figureWith,
  finalDraft,
  MENTION,
  moveTo,
  openPaper,
  paperWith,
  pickAction,
  placeOf,
  run,
  setting,
  type,
} from '../author';
import { MODEL_CAPTION, server } from '../mock-server';
import { cardLines, screen } from '../screen';

const EMPTY = paperWith(`${MENTION}\n\n${figureWith('\\caption{}')}`);

async function suggestIn(document: vscode.TextDocument, marked = '\\includegraphics|'): Promise<string> {
  await moveTo(document, marked);
  await run('cutline.suggestCaption');
  return finalDraft();
}

describe('Suggest caption', () => {
  it('fills the caption from the light bulb, in one step to undo', async () => {
    const document = await openPaper({ 'main.tex': EMPTY });
    await pickAction(document, '\\include|graphics', /^Suggest caption$/);
    const draft = await finalDraft();
    assert.match(draft, /temperature/i);
    assert.equal(screen.card!.range!.end.line, placeOf(document, '|\\caption').line);
    assert.equal(document.getText(), EMPTY);

    await run('cutline.acceptDraft');
    assert.equal(document.getText(), EMPTY.replace('\\caption{}', `\\caption{${draft}}`));
    await run('undo');
    await eventually(() => assert.equal(document.getText(), EMPTY));
  });

  it('offers nothing outside a figure', async () => {
    assert.deepEqual(await actionsAt(await openPaper(), '\\section{Mo|del}'), []);
  });

  it('steps through the drafts, and changes nothing when dismissed', async () => {
    const document = await openPaper();
    const first = await suggestIn(document, '{cool|ing}');
    await run('cutline.nextDraft');
    assert.match(cardLines()[0]!, /^Draft 2 of/);
    assert.notEqual(cardLines()[1], first);
    await run('cutline.previousDraft');
    assert.equal(cardLines()[1], first);
    await run('cutline.dismiss');
    await run('cutline.acceptDraft');
    assert.ok(!document.isDirty);
  });

  it('lands right after the author has typed another figure above', async () => {
    const unlabelled = '\\begin{figure}\n\\includegraphics{figures/lids}\n\\caption{}\n\\end{figure}';
    const document = await openPaper({ 'main.tex': paperWith(unlabelled) });
    const draft = await suggestIn(document);
    const typed = `${unlabelled.replace('lids', 'room')}\n`;
    await type(document, '|\\begin{figure}', typed);
    await run('cutline.acceptDraft');
    assert.equal(document.getText(), paperWith(typed + unlabelled.replace('{}', `{${draft}}`)));
  });

  it('changes nothing when the figure was deleted meanwhile', async () => {
    const document = await openPaper({ 'main.tex': EMPTY });
    await suggestIn(document);
    const other = '\\begin{figure}\n\\caption{Mine.}\n\\end{figure}';
    const figure = new vscode.Range(placeOf(document, '|\\begin{figure}'), placeOf(document, '\\end{figure}|'));
    await vscode.window.activeTextEditor!.edit((edit) => edit.replace(figure, other));
    await run('cutline.acceptDraft');
    assert.equal(document.getText(), paperWith(`${MENTION}\n\n${other}`));
    assert.match(screen.messages.join(), /no longer in the paper/);
  });

  it('goes from a \\ref to a figure in another file, and keeps its line ends', async () => {
    const figure =
      '\\begin{figure}\r\n\t\\includegraphics{figures/cooling}\r\n\t\\label{fig:cooling}\r\n\\end{figure}\n';
    const document = await openPaper({ 'main.tex': paperWith(`${MENTION}\n\\input{part}`), 'part.tex': figure });
    await pickAction(document, '\\ref{fig:|cooling}', /^Suggest caption$/);
    const draft = await finalDraft();
    await run('cutline.acceptDraft');
    const expected = figure.replace('\\label', `\\caption{${draft}}\r\n\t\\label`).replace(/\n$/, '\r\n');
    assert.equal(vscode.window.activeTextEditor!.document.getText(), expected);
  });

  it('drafts a panel’s caption', async () => {
    const document = await openPaper();
    await pickAction(document, '{ro|om}\n', /panel caption/);
    const draft = await finalDraft();
    await run('cutline.acceptDraft');
    assert.ok(document.getText().includes(`\\caption{${draft}}\n    \\label{fig:room}`));
  });

  it('adds the model’s draft without moving the one being read', async () => {
    await setting('model', server.url);
    const release = server.hold();
    await moveTo(await openPaper(), '{cool|ing}');
    await run('cutline.suggestCaption');
    await eventually(() => assert.ok(server.chats > 0));
    await run('cutline.nextDraft');
    const beingRead = cardLines()[1];
    release();
    assert.equal(await finalDraft(), beingRead);
    await run('cutline.nextDraft');
    assert.deepEqual(cardLines().slice(0, 2), ['Draft 2 of 3, by the model', MODEL_CAPTION]);
  });

  it('shows the ranked drafts at once when the model has made them already', async () => {
    await setting('model', server.url);
    const document = await openPaper();
    await eventually(async () => {
      screen.cardHistory = [];
      await suggestIn(document, '{cool|ing}');
      assert.ok(server.chats > 0);
      assert.doesNotMatch(screen.cardHistory.join(), /Waiting for the model/);
    });
  });

  it('does not offer the caption that is there', async () => {
    const document = await openPaper();
    const first = await suggestIn(document, '{cool|ing}');
    await run('cutline.acceptDraft');
    assert.notEqual(await suggestIn(document, '{cool|ing}'), first);
  });

  it('tells what a draft rests on, with links to the lines', async () => {
    const document = await openPaper({ 'main.tex': EMPTY });
    await suggestIn(document);
    await run('cutline.explainDraft');
    assert.match(cardLines().at(-1)!, /\*\*Mention\*\*, \[main\.tex:4\]\(command:.*shows the temperature of the tea/);
  });

  it('drafts from the text when the graphic is corrupt, and names the file', async () => {
    const document = await openPaper({ 'main.tex': EMPTY, 'figures/cooling.pdf': '%PDF-1.4 and no more' });
    assert.match(await suggestIn(document), /temperature of the tea/i);
    assert.match(cardLines().at(-1)!, /cooling\.pdf/);
  });

  it('invents nothing for a figure without evidence', async () => {
    await moveTo(await openPaper({ 'main.tex': paperWith(figureWith('', 'absent')) }), '{abs|ent}');
    await run('cutline.suggestCaption');
    await eventually(() => assert.match(cardLines().join('\n'), /^No draft\n[^]*Nothing tells what this figure shows/));
  });

  for (const language of ['latex', 'latex-expl3', 'rsweave', 'jlweave', 'pweave']) {
    it(`works in an untitled ${language} buffer`, async () => {
      await openPaper();
      const document = await vscode.workspace.openTextDocument({ language, content: EMPTY });
      const draft = await suggestIn(document);
      await run('cutline.acceptDraft');
      assert.ok(document.getText().includes(`\\caption{${draft}}`));
    });
  }
});
