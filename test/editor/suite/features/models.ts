import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually, finalDraft, inRepository, moveTo, openPaper, run, setting, type } from '../author';
import { server } from '../mock-server';
import { cardLines, screen } from '../screen';

const EMPTY_CAPTION = '{cooling}\n  \\caption{|}';

async function suggest(document: vscode.TextDocument): Promise<string> {
  await moveTo(document, '{cool|ing}');
  await run('cutline.suggestCaption');
  await finalDraft();
  return cardLines().join('\n');
}

describe('The model', () => {
  it('is not downloaded before one question that names its size', async () => {
    await setting('model', 'default');
    const document = await openPaper();
    screen.answers.push('Draft by rule');
    assert.match(await suggest(document), /not downloaded/);
    await suggest(document);
    assert.equal(screen.messages.length, 1);
    assert.match(screen.messages[0]!, /1\.0 GB/);
    assert.deepEqual(server.requests, []);
  });

  it('is downloaded once picked, and a hub that lacks it is named', async () => {
    await openPaper();
    screen.answers.push('Default');
    await run('cutline.chooseModel');
    assert.match(server.requests[0]!.url!, /SmolVLM-500M-Instruct/);
    assert.match(screen.messages.join(), /SmolVLM-500M-Instruct/);
  });

  it('runs from a folder, and the status item and the log name its device', async () => {
    await setting('model', inRepository('test', 'fixtures', 'model', 'tiny'));
    assert.doesNotMatch(await suggest(await openPaper()), /gave no draft/);
    assert.match(screen.status!.tooltip as string, /tiny, on cpu$/);
    assert.match(screen.log.join('\n'), /info: Using the model .*tiny on cpu/);
  });

  it('can be a MetaSciCap folder, which the picker then keeps', async () => {
    const document = await openPaper();
    const folder = inRepository('test', 'fixtures', 'metascicap', 'image-text');
    for (const answers of [['Folder…', folder], ['None'], ['image-text']]) {
      screen.answers.push(...answers);
      await run('cutline.chooseModel');
    }
    assert.deepEqual(screen.messages, Array(2).fill('The model image-text is ready, on cpu.'));
    // Its weights are random, so all that can be known is that it wrote.
    assert.match(await suggest(document), /by the model|model’s draft is ready|model wrote nothing that passed/);
  });

  it('stays as it was when the folder holds none', async () => {
    await openPaper();
    screen.answers.push('Folder…', inRepository('media'));
    await run('cutline.chooseModel');
    assert.match(screen.messages.join(), /is not a model folder/);
    assert.equal(vscode.workspace.getConfiguration('cutline').get('model'), 'none');
  });
});

describe('A server', () => {
  it('is picked with its key, which stays out of the settings', async () => {
    const document = await openPaper();
    screen.answers.push('Server…', server.url, 'secret-key');
    await run('cutline.chooseModel');
    await suggest(document);
    assert.ok(server.chats > 0);
    assert.deepEqual(
      new Set(server.requests.map(({ headers }) => headers.authorization)),
      new Set(['Bearer secret-key']),
    );
  });

  it('gets nothing without consent, unless it is on loopback', async () => {
    // This spelling reaches the mock, but Cutline does not count it as loopback.
    await setting('model', server.url.replace('127.0.0.1', '0.0.0.0'));
    assert.match(await suggest(await openPaper()), /Nothing was sent/);
    assert.match(screen.messages.join(), /Send parts of your papers to http:\/\/0\.0\.0\.0/);
    assert.deepEqual(server.requests, []);
  });

  it('gets the figure once the author has consented', async function () {
    // Windows does not take this address for its own.
    if (process.platform === 'win32') this.skip();
    const document = await openPaper();
    screen.answers.push('Server…', server.url.replace('127.0.0.1', '0.0.0.0'), 'Send to this server', '');
    await run('cutline.chooseModel');
    await suggest(document);
    assert.ok(server.chats > 0);
    assert.equal(screen.messages.filter((message) => message.startsWith('Send parts')).length, 1);
  });

  it('cannot be set by a workspace', async () => {
    const { Workspace } = vscode.ConfigurationTarget;
    const settings = vscode.workspace.getConfiguration('cutline');
    await assert.rejects(async () => settings.update('model', server.url, Workspace), /only into User settings/i);
  });

  it('that fails is named, beside the rules’ drafts', async () => {
    await setting('model', `${server.url}#absent`);
    assert.match(await suggest(await openPaper()), /by rule[^]*lacks the model absent/);
  });
});

describe('Ghost text', () => {
  async function acceptGhostText(document: vscode.TextDocument, marked: string): Promise<void> {
    await moveTo(document, marked);
    await run('editor.action.inlineSuggest.trigger');
    await eventually(async () => {
      await run('editor.action.inlineSuggest.commit');
      assert.match(document.getText(), /\{cooling\}\n {2}\\caption\{(The t|T)emperature of the tea .*\.\}/);
    });
    assert.ok(server.chats > 0);
  }

  it('fills an empty caption', async () => {
    await setting('model', server.url);
    await acceptGhostText(await openPaper(), EMPTY_CAPTION);
  });

  it('goes on from a begun caption', async () => {
    await setting('model', server.url);
    const document = await openPaper();
    await type(document, EMPTY_CAPTION, 'Temperature of ');
    await acceptGhostText(document, '{Temperature of |}');
  });

  it('never asks for a download', async () => {
    await setting('model', 'someone/not-installed');
    const document = await openPaper();
    await moveTo(document, EMPTY_CAPTION);
    await run('editor.action.inlineSuggest.trigger');
    await run('editor.action.inlineSuggest.commit');
    assert.deepEqual([document.isDirty, screen.messages, server.requests], [false, [], []]);
  });
});
