import assert from 'node:assert/strict';
import { copyFileSync, readFileSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import {
  click,
  eventually,
  figureWith,
  hoverAt,
  inRepository,
  moveTo,
  openPaper,
  paperWith,
  run,
  setting,
} from '../author';
import { cardLines, screen, unescaped } from '../screen';

describe('Hover', () => {
  it('gives the summary, a thumbnail and links, over a graphic, a label and a reference', async () => {
    const document = await openPaper();
    for (const place of ['{li|ds}\n', '\\label{fig:|lids}', '\\ref{fig:|lids}']) {
      const hover = await hoverAt(document, place);
      assert.match(hover, /Steel tumbler/);
      assert.match(hover, /<img src="data:image[^]*Suggest caption[^]*No caption yet/);
    }
    assert.equal(await hoverAt(document, '\\section{Mo|del}'), '');
  });

  it('gives several pictures a line each, and a row of thumbnails that fit', async () => {
    const wide = '<svg xmlns="http://www.w3.org/2000/svg" width="800" height="100"><circle r="40"/></svg>';
    const more = '\\includegraphics{a.svg}\\includegraphics{b.svg}';
    const document = await openPaper({ 'main.tex': paperWith(figureWith(more)), 'a.svg': wide, 'b.svg': wide });
    const hover = unescaped(await hoverAt(document, '\\label{|fig'));
    assert.match(hover, /\*\*cooling\*\*: [^.]*Steel tumbler[^.]*\. {2}\n\*\*a\.svg, b\.svg\*\*: Not a chart/);
    const row = /<p>.*<\/p>/.exec(hover)![0];
    assert.deepEqual(row.match(/(?<=height=")\d+/g)?.slice(1), ['25', '25']);
  });

  it('follows a change of the file, and recovers from a corrupt one', async () => {
    const document = await openPaper({ 'figures/lids.pdf': '%PDF-1.4 and no more' });
    assert.match(unescaped(await hoverAt(document, '{li|ds}\n')), /lids\.pdf/);
    const figures = path.join(path.dirname(document.uri.fsPath), 'figures');
    copyFileSync(path.join(figures, 'room.pdf'), path.join(figures, 'lids.pdf'));
    assert.match(await hoverAt(document, '{li|ds}\n'), /room temperature/i);
  });

  it('keeps a paper’s text as text', async () => {
    const caption = '\\caption{[Run](command:workbench.action.quit) <b>now</b>}';
    const hover = await hoverAt(await openPaper({ 'main.tex': paperWith(figureWith(caption)) }), '\\label{|fig');
    assert.ok(hover.includes('\\[Run\\]\\(command\\:workbench\\.action\\.quit\\)'), hover.slice(-600));
    assert.doesNotMatch(hover, /<b>/);
  });

  it('gives a bitmap’s thumbnail first, then values marked as approximate', async () => {
    const document = await openPaper({
      'main.tex': paperWith(figureWith('', 'bars.png')),
      'bars.png': readFileSync(inRepository('test', 'fixtures', 'editor', 'lids.png')),
    });
    await eventually(async () =>
      assert.match(await hoverAt(document, '{ba|rs'), /^<p><img src="data:image[^]*values .*are approximate/),
    );
  });

  it('opens the data as CSV', async () => {
    await click(await hoverAt(await openPaper(), '{li|ds}\n'), 'Open data as CSV');
    const csv = vscode.window.activeTextEditor!.document.getText();
    assert.match(csv, /^panel,series,x,y\r?\n/);
    assert.match(csv, /,Open,Steel tumbler,52\r?\n/);
  });
});

describe('Ask about this chart', () => {
  it('answers from the hover, with its working', async () => {
    const hover = await hoverAt(await openPaper(), '{li|ds}\n');
    screen.answers.push('What is the highest value?');
    await click(hover, 'Ask about this chart');
    assert.deepEqual(cardLines().slice(0, 2), ['Computed from the chart', '**102**']);
    assert.match(cardLines()[2]!, /Steel tumbler/);
  });

  it('goes to the chart model, when one is set', async () => {
    await setting('chartModel', inRepository('test', 'fixtures', 'model', 'tiny-pix2struct'));
    try {
      const hover = await hoverAt(await openPaper(), '{li|ds}\n');
      screen.answers.push('What is the highest value?');
      await click(hover, 'Ask about this chart');
      assert.match(cardLines()[0]!, /^Unverified/);
      await click(hover, 'Open data as CSV');
      assert.match(unescaped(screen.messages.join()), /Unverified, as read by .*It wrote no table/);
    } finally {
      await setting('chartModel', undefined);
    }
  });

  it('asks which picture is meant, and says when it cannot answer', async () => {
    await moveTo(await openPaper(), '\\label{fig:|sensitivity}');
    screen.answers.push('pouring', 'Who made the tea?');
    await run('cutline.askAboutChart');
    await eventually(() => assert.equal(cardLines()[0], 'No answer'));
  });
});
