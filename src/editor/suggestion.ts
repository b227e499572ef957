import * as vscode from 'vscode';
import type { Drafts } from '../caption/types';
import { InputError, messageOf } from '../system/errors';
import { Bookmark } from './bookmark';
import type { Card } from './card';
import { logFailure } from './command';
import { draftCard, type DraftCardState, withLaterDrafts } from './draft-card';
import { applyEdits } from './edits';
import { fileOf, rangeOf } from './papers';
import type { Services } from './services';
import { contains, nameOf, type Target } from './target';

const PASSED_OVER = 'The model wrote nothing that passed the checks and ranked above these.';

/** The drafts for one caption, from the opening of their card to its closing. */
export class Suggestion {
  readonly #services: Services;
  readonly #editor: vscode.TextEditor;
  readonly #card: Card;
  readonly #bookmark: Bookmark;
  readonly #struckOut = vscode.window.createTextEditorDecorationType({
    textDecoration: 'line-through',
    opacity: '0.6',
  });
  readonly #present: string | undefined;
  #state: DraftCardState;

  constructor(services: Services, editor: vscode.TextEditor, card: Card, target: Target) {
    this.#services = services;
    this.#editor = editor;
    this.#card = card;
    this.#bookmark = new Bookmark(services.papers, target);
    this.#present = (target.panel ?? target.figure).caption?.latex;
    this.#state = { name: nameOf(target), drafts: [], index: 0, notes: [], stage: 'reading', explained: false };
    const subscriptions = vscode.Disposable.from(
      this.#bookmark,
      this.#struckOut,
      vscode.window.onDidChangeTextEditorSelection(() => this.#followAuthor()),
      vscode.window.onDidChangeActiveTextEditor(() => this.#followAuthor()),
      vscode.workspace.onDidCloseTextDocument((closed) => closed === editor.document && services.cards.close()),
    );
    card.signal.addEventListener('abort', () => {
      subscriptions.dispose();
      offerKeys(false);
    });
    this.#show(this.#state);
  }

  get isOpen(): boolean {
    return !this.#card.signal.aborted;
  }

  /** The rules' drafts at once, then the model's. */
  async draft(target: Target): Promise<void> {
    const { drafting, models, log } = this.#services;
    const { signal } = this.#card;
    const onRuleDrafts = (drafts: Drafts): void => this.#receive(drafts, 'reading');
    try {
      const { brokenOff } = await import('../caption/begun');
      const request = { ...target, begun: brokenOff(target.panel ?? target.figure) };
      const finished = drafting.finished(request);
      if (finished) return this.#receive(finished, 'done');
      this.#receive(await drafting.byRule(request, { signal, onRuleDrafts }), models.isOff ? 'done' : 'model');
      const { model, note } = await models.openOrExplain(signal);
      const result = model ? await drafting.byModel(request, model, signal) : this.#state;
      const remark = note ?? (model && isPassedOver(result) ? PASSED_OVER : undefined);
      this.#receive({ drafts: result.drafts, notes: remark ? [...result.notes, remark] : result.notes }, 'done');
    } catch (error) {
      logFailure(log, error);
      this.#show({ ...this.#state, notes: [...this.#state.notes, messageOf(error)], stage: 'done' });
    }
  }

  async step(by: number): Promise<void> {
    const { drafts, index } = this.#state;
    if (drafts.length > 0) this.#show({ ...this.#state, index: (index + by + drafts.length) % drafts.length });
    await this.#focusEditor();
  }

  async explain(): Promise<void> {
    this.#show({ ...this.#state, explained: !this.#state.explained });
    await this.#focusEditor();
  }

  async accept(): Promise<void> {
    const draft = this.#state.drafts[this.#state.index];
    if (!draft) return;
    const { captionEdits } = await import('../caption/edit/caption-edit');
    const target = await this.#bookmark.find();
    // A second press of the key may have come meanwhile.
    if (!this.isOpen) return;
    this.#services.cards.close();
    if (!target) throw new InputError(`${this.#state.name} is no longer in the paper, so nothing was changed.`);
    await applyEdits(target.paper, captionEdits(target.paper, target.figure, draft.latex, target.panel));
    await this.#focusEditor();
  }

  /** A click on the card takes the focus, and the keys with it. */
  async #focusEditor(): Promise<void> {
    await vscode.window.showTextDocument(this.#editor.document, this.#editor.viewColumn);
  }

  #receive({ drafts, notes }: Drafts, stage: DraftCardState['stage']): void {
    const fresh = drafts.filter(({ latex }) => latex !== this.#present);
    this.#show({ ...withLaterDrafts(this.#state, fresh.length > 0 ? fresh : drafts), notes, stage });
    this.#followAuthor();
  }

  #show(state: DraftCardState): void {
    this.#state = state;
    this.#card.show(draftCard(state));
  }

  /** Tab accepts only inside the figure, and what accepting would replace is struck out. */
  #followAuthor(): void {
    const update = (target: Target | undefined): void => {
      if (!this.isOpen) return;
      const editor = vscode.window.activeTextEditor;
      if (!target || editor?.document !== this.#editor.document || this.#state.drafts.length === 0) {
        return offerKeys(false);
      }
      const { document, selection } = editor;
      offerKeys(contains(target.figure.span, fileOf(document), document.offsetAt(selection.active)));
      const body = (target.panel ?? target.figure).caption?.body;
      editor.setDecorations(this.#struckOut, body ? [rangeOf(target.paper, body)] : []);
    };
    this.#bookmark.find().then(update, (error: unknown) => logFailure(this.#services.log, error));
  }
}

/** True when the model left no draft, and no note may say why. */
function isPassedOver({ drafts, notes }: Drafts): boolean {
  return drafts.length > 0 && notes.length === 0 && drafts.every(({ source }) => source === 'rule');
}

function offerKeys(offered: boolean): void {
  void vscode.commands.executeCommand('setContext', 'cutline.draftAtCursor', offered);
}
