import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { paperSource } from '../../../training/paper-source';
import { eventually, inRepository, openPaper, run, setting } from '../author';
import { screen } from '../screen';

const TINY = inRepository('test', 'fixtures', 'model', 'tiny-trained');

async function openProjects(teaFigures: number): Promise<string> {
  const files = { 'papers/tea/main.tex': paperSource('tea', teaFigures), 'papers/jam/main.tex': paperSource('jam', 1) };
  return path.join(path.dirname((await openPaper(files)).uri.fsPath), 'papers');
}

function modelInUse(): unknown {
  return vscode.workspace.getConfiguration('cutline').get('model');
}

describe('Training', () => {
  const { createWebviewPanel } = vscode.window;
  let page: vscode.WebviewPanel;
  before(() => {
    const watched: typeof createWebviewPanel = (...args) => (page = createWebviewPanel(...args));
    Object.assign(vscode.window, { createWebviewPanel: watched });
  });
  after(() => Object.assign(vscode.window, { createWebviewPanel }));

  it('shows its loss, then before and after, and switches when told to', async () => {
    assert.ok(process.env.CUTLINE_PYTHON, 'Set CUTLINE_PYTHON, so that this test installs no PyTorch of its own.');
    await setting('model', TINY);
    const papers = await openProjects(9);
    const out = path.join(papers, 'my model');
    screen.answers.push(out, /^Switch/);
    await run('cutline.train', vscode.Uri.file(papers));
    assert.match(screen.messages.join('\n'), /ROUGE-L went from .* on 1 held-out figure/);
    await eventually(() =>
      assert.match(page.webview.html, /<polyline[^]*Before and after[^]*Measured mass of the jam/),
    );
    await eventually(() => assert.equal(modelInUse(), out));
  });

  it('says when there are too few captions, and keeps the model in use', async () => {
    await setting('model', TINY);
    const papers = await openProjects(2);
    const out = path.join(papers, 'model');
    await run('cutline.train', papers, out);
    assert.match(screen.messages.join('\n'), /^Too few captions/);
    await eventually(() => assert.match(page.webview.html, /Too few captions/));
    assert.deepEqual([modelInUse(), existsSync(out)], [TINY, false]);
  });
});
