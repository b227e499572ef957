import assert from 'node:assert/strict';
import { figureWith, MENTION, openPaper, paperWith, pickAction } from '../author';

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
