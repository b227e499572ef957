import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { click, eventually, figureWith, MENTION, openPaper, paperWith, pickAction } from '../author';
import { cardLines } from '../screen';

async function reworked(caption: string, action: RegExp, documentClass?: string): Promise<string> {
  const body = `${MENTION}\n${figureWith(`\\caption{${caption}}`, 'figures/lids')}`;
  const document = await openPaper({ 'main.tex': paperWith(body, documentClass) });
  await pickAction(document, '\\capt|ion', action);
  return document.getText();
}

describe('Rework', () => {
  const LONG =
    'Time that tea stays warm. We count the minutes above the limit for each cup. Note that all values are computed.';

  it('adds the takeaway from the chart', async () => {
    assert.match(
      await reworked('Time that tea stays warm.', /takeaway/),
      /\\caption\{Time that tea stays warm\. .*With lid/,
    );
  });

  it('shows what it wrote, and takes it back', async () => {
    const text = await reworked('Time that tea stays warm.', /takeaway/);
    const [heading, written] = cardLines();
    assert.equal(heading, 'Added to the caption');
    assert.ok(text.includes(`warm. ${written}}`), written);
    await click(cardLines().at(-1)!, 'Undo');
    const { document } = vscode.window.activeTextEditor!;
    await eventually(() => assert.match(document.getText(), /\\caption\{Time that tea stays warm\.\}/));
  });

  it('shortens a caption', async () => {
    const caption = /\\caption\{(.*)\}/.exec(await reworked(LONG, /^Shorten/))![1]!;
    assert.ok(caption.startsWith('Time that tea stays warm.') && caption.length < LONG.length, caption);
  });

  it('adds a short caption', async () => {
    assert.match(await reworked(LONG, /short caption/), /\\caption\[Time that tea stays warm\.?\]\{Time/);
  });

  it('adds alt text as a key, and as \\Description under acmart', async () => {
    assert.match(await reworked('Warm tea.', /alt text/), /\\includegraphics\[alt=\{.*Steel tumbler/);
    assert.match(await reworked('Warm tea.', /alt text/, 'acmart'), /\\Description.*Steel tumbler/);
  });
});
