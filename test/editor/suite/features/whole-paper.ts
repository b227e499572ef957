import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually, figureWith, finalDraft, MENTION, openPaper, paperWith, run, setting, type } from '../author';
import { server } from '../mock-server';
import { screen } from '../screen';

async function rows(parent?: vscode.TreeItem): Promise<vscode.TreeItem[]> {
  return (await screen.figures!.getChildren(parent)) ?? [];
}

async function states(): Promise<string[]> {
  return (await rows()).map(({ label, iconPath }) => `${label as string} ${(iconPath as vscode.ThemeIcon).id}`);
}

/** The command ends when its refactor preview is closed. */
async function inPreview(drafting: Thenable<unknown>, choice: 'apply' | 'discard'): Promise<void> {
  let ended = false;
  void drafting.then(() => (ended = true));
  await eventually(async () => {
    await run(`refactorPreview.${choice}`);
    assert.ok(ended);
  });
}

describe('The Figures view', () => {
  it('lists the figures in order with their state and mentions, and acts on a row', async () => {
    const document = await openPaper();
    const missing = ['fig:cooling', 'fig:lids', 'fig:sensitivity'].map((name) => `${name} circle-large-outline`);
    // Until this paper is checked, the view shows the last test's copy of it.
    await eventually(async () => assert.equal((await rows())[0]?.command?.arguments?.[0].path, document.uri.path));
    assert.deepEqual(await states(), ['fig:paths check', ...missing]);
    const lids = (await rows())[2]!;
    assert.match((await rows(lids)).at(-1)!.label as string, /compares the time that the tea stays warm/);

    await run('cutline.suggestCaption', lids);
    await finalDraft();
    await run('cutline.acceptDraft');
    await eventually(async () => assert.equal((await states())[2], 'fig:lids check'));
    await type(document, '{lid|s}\n', 'x');
    await eventually(async () => assert.equal((await states())[2], 'fig:lids warning'));
  });

  it('marks an empty panel caption, but not a listing or a bare panel', async () => {
    const panels = (caption: string): string =>
      `\\begin{figure}\\begin{subfigure}{3cm}x${caption}\\end{subfigure}\\caption{Tea ${caption.length}.}\\end{figure}`;
    const listing = '\\begin{figure}\n\\lstinputlisting[caption={Code.}]{a.py}\n\\end{figure}';
    const body = ['See Figs. 1, 2 and 3.', panels('\\caption{}'), panels(''), listing].join('\n');
    await openPaper({ 'main.tex': paperWith(body) });
    await eventually(async () =>
      assert.deepEqual(await states(), ['Figure 1 circle-large-outline', 'Figure 2 check', 'Figure 3 check']),
    );
    const [first] = await rows();
    assert.deepEqual([first!.description, (await rows(first))[0]!.label], ['1 panel to caption', 'Panel 1']);
  });
});

describe('Draft all missing captions', () => {
  it('fills figures and panels through the preview, in one step to undo', async () => {
    const document = await openPaper();
    const before = document.getText();
    await inPreview(run('cutline.draftMissingCaptions'), 'apply');
    assert.doesNotMatch(document.getText(), /\\caption\{\}/);
    assert.match(document.getText(), /\\caption\{The two paths by which heat leaves the tea\./);
    await vscode.window.showTextDocument(document);
    await run('undo');
    await eventually(() => assert.equal(document.getText(), before));
  });

  it('works with no LaTeX file in view, repeats no draft, and goes to where undo works', async () => {
    const twins = ['a', 'b'].map((label) =>
      `${MENTION}\n${figureWith('\\caption{}')}`.replaceAll('fig:cooling', label),
    );
    const root = await openPaper({ 'main.tex': paperWith('\\input{part}'), 'part.tex': twins.join('\n\n') });
    await eventually(async () => assert.equal((await rows())[0]?.label, 'a'));
    await vscode.window.showTextDocument(vscode.Uri.joinPath(root.uri, '..', 'figures', 'draw.py'));
    await inPreview(run('cutline.draftMissingCaptions'), 'apply');
    const { document } = vscode.window.activeTextEditor!;
    assert.equal(new Set(document.getText().match(/\\caption\{.+\}/g)).size, 2, document.getText());
  });

  it('changes nothing when the preview is discarded', async () => {
    const document = await openPaper();
    await inPreview(run('cutline.draftMissingCaptions'), 'discard');
    assert.ok(!document.isDirty);
  });

  it('leaves a caption that the author wrote meanwhile', async () => {
    await setting('model', server.url);
    const release = server.hold();
    const document = await openPaper({ 'main.tex': paperWith(`${MENTION}\n${figureWith('\\caption{}')}`) });
    const drafting = run('cutline.draftMissingCaptions');
    await eventually(() => assert.ok(server.chats > 0));
    await type(document, '\\caption{|', 'Mine.');
    release();
    await inPreview(drafting, 'apply');
    assert.match(document.getText(), /\\caption\{Mine\.\}/);
  });
});
