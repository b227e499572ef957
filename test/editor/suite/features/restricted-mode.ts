import assert from 'node:assert/strict';
import { copyFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { eventually, figureWith, hoverAt, inRepository, openPaper, paperWith, run } from '../author';
import { screen, setTrust, unescaped } from '../screen';

describe('Restricted Mode', () => {
  beforeEach(() => setTrust(false));
  afterEach(() => setTrust(true));

  it('reads nothing outside the workspace, even through a link, until it is trusted', async () => {
    const outside = path.dirname(vscode.workspace.workspaceFolders![0]!.uri.fsPath);
    copyFileSync(inRepository('media', 'example', 'figures', 'lids.pdf'), path.join(outside, 'private.pdf'));
    writeFileSync(path.join(outside, 'private.tex'), '\\newcommand{\\secret}{Unpublished}');
    const body = `\\input{../../private}\n${figureWith('\\caption{\\secret{} tea.}', 'linked/private')}`;
    const document = await openPaper({ 'main.tex': paperWith(body) });
    symlinkSync(outside, path.join(path.dirname(document.uri.fsPath), 'linked'), 'junction');

    const withheld = unescaped(await hoverAt(document, '{linked|/'));
    assert.match(withheld, /outside the workspace/);
    assert.doesNotMatch(withheld, /Steel tumbler|Unpublished|data:image/);
    setTrust(true);
    await eventually(async () => {
      const hover = await hoverAt(document, '{linked|/');
      assert.ok(hover.includes('Steel tumbler') && hover.includes('Unpublished'), hover.slice(-600));
    });
  });

  it('runs no Ghostscript and does not train', async () => {
    const eps = '%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 10 10\n';
    const document = await openPaper({ 'main.tex': paperWith(figureWith('', 'plot.eps')), 'plot.eps': eps });
    assert.match(await hoverAt(document, '{plot|'), /Ghostscript[^]*[Tt]rust|[Tt]rust[^]*Ghostscript/);
    await run('cutline.train');
    assert.match(screen.messages.join(), /needs a trusted workspace/);
  });
});
