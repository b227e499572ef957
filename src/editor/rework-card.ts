import * as vscode from 'vscode';
import type { Rework } from '../caption/rework/types';
import type { Cards } from './card';
import { inform } from './command';
import { commandLink, markdown, plain } from './markdown';
import { fileOf, rangeOf } from './papers';
import { captionPlace } from './reveal';
import { contains, nameOf, type Target } from './target';

const ACTIONS = { 'cutline.dismiss': 'Keep (Esc)', 'cutline.undoRework': 'Undo' };

/** Shows what a rework wrote, which on a long line lies off the screen. The next edit closes it. */
export class ReworkCard {
  readonly #cards: Cards;
  #editor: vscode.TextEditor | undefined;

  constructor(cards: Cards) {
    this.#cards = cards;
  }

  show(target: Target, heading: string, { edits, note }: Rework): void {
    const editor = vscode.window.activeTextEditor;
    const cursor = editor?.document.offsetAt(editor.selection.active) ?? 0;
    if (!editor || this.#cards.isOpen || !contains(target.figure.span, fileOf(editor.document), cursor)) {
      // The author has gone on to something else.
      if (note) inform(note);
      return;
    }
    const { document } = editor;
    const card = this.#cards.open(document.uri, rangeOf(target.paper, captionPlace(target)).end.line);
    const written = edits.map(({ text }) => plain(text.replace(/^[.,]? /, '')));
    const links = Object.entries(ACTIONS).map(([id, title]) => commandLink(title, id));
    const body = markdown([...written, note ? `*${plain(note)}*` : '', links.join(' · ')], Object.keys(ACTIONS));
    card.show({ title: nameOf(target), sections: [{ heading, body }] });

    this.#editor = editor;
    const watching = vscode.workspace.onDidChangeTextDocument((event) => {
      if (event.document === document && event.contentChanges.length > 0) this.#cards.close();
    });
    card.signal.addEventListener('abort', () => {
      watching.dispose();
      this.#editor = undefined;
    });
  }

  async undo(): Promise<void> {
    const editor = this.#editor;
    if (!editor) return;
    this.#cards.close();
    await vscode.window.showTextDocument(editor.document, editor.viewColumn);
    await vscode.commands.executeCommand('undo');
  }
}
