import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Finding } from '../caption/review/types';
import type { Paper } from '../paper/types';
import { logFailure } from './command';
import { fileOf, isLatex } from './papers';
import type { Services } from './services';
import type { Target } from './target';

const TYPING_PAUSE_MS = 600;

export interface Review {
  readonly paper: Paper;
  readonly findings: readonly Finding[];
  /** The figures and panels whose captions are still to write. */
  readonly missing: readonly Target[];
}

/** Checks the paper that the author is working on, again after each pause in typing. */
export class Reviews implements vscode.Disposable {
  readonly #services: Services;
  readonly #reviewed = new vscode.EventEmitter<Review>();
  readonly #subscriptions: vscode.Disposable;
  #document: vscode.TextDocument | undefined;
  #lastRoot: string | undefined;
  #running = new AbortController();

  readonly onDidReview = this.#reviewed.event;

  constructor(services: Services) {
    this.#services = services;
    this.#subscriptions = vscode.Disposable.from(
      this.#reviewed,
      services.papers.onDidChange(() => this.#restart(TYPING_PAUSE_MS)),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.#follow(editor)),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('cutline.checks')) this.#restart(0);
      }),
    );
    this.#follow(vscode.window.activeTextEditor);
  }

  dispose(): void {
    this.#running.abort();
    this.#subscriptions.dispose();
  }

  #follow(editor: vscode.TextEditor | undefined): void {
    if (!editor || !isLatex(editor.document)) return;
    this.#document = editor.document;
    this.#restart(0);
  }

  #restart(delayMs: number): void {
    this.#running.abort();
    this.#running = new AbortController();
    this.#review(delayMs, this.#running.signal).catch((error: unknown) => logFailure(this.#services.log, error));
  }

  async #review(delayMs: number, signal: AbortSignal): Promise<void> {
    await pause(delayMs, undefined, { signal });
    const document = this.#document;
    if (!document) return;
    const { papers, reader } = this.#services;
    const { reviewPaper, reviewText } = await import('../caption/review/review');
    const { missingCaptions } = await import('../caption/review/missing');
    const paper = await papers.read(fileOf(document));
    const missing = missingCaptions(paper);
    const off = vscode.workspace.getConfiguration('cutline', document).get('checks.off', []);
    signal.throwIfAborted();
    // Reading a paper's charts for the first time takes seconds, which the other checks need not wait for.
    if (paper.root !== this.#lastRoot) this.#reviewed.fire({ paper, missing, findings: reviewText(paper, { off }) });
    this.#lastRoot = paper.root;
    const findings = await reviewPaper(paper, reader, { off, signal });
    signal.throwIfAborted();
    this.#reviewed.fire({ paper, missing, findings });
  }
}
