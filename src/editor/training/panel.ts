import * as vscode from 'vscode';
import { trainingPage, type TrainingState } from './page';

/** Each redraw loads the page anew, which would flicker at the pace of a GPU's steps. */
const REDRAW_MS = 1500;

/** The page of one run. Closing it leaves the run going, and `reveal` brings it back. */
export class TrainingPanel implements vscode.Disposable {
  #state: TrainingState = { status: 'Starting', losses: [], steps: 0, notes: [], comparison: null };
  #panel: vscode.WebviewPanel | undefined;
  #redraw: NodeJS.Timeout | undefined;

  get state(): TrainingState {
    return this.#state;
  }

  reveal(): void {
    if (this.#panel) return this.#panel.reveal();
    this.#panel = vscode.window.createWebviewPanel('cutline.training', 'Cutline training', vscode.ViewColumn.Active, {
      enableScripts: false,
      localResourceRoots: [],
    });
    this.#panel.onDidDispose(() => (this.#panel = undefined));
    this.#draw();
  }

  update(change: Partial<TrainingState>): void {
    this.#state = { ...this.#state, ...change };
    this.#redraw ??= setTimeout(() => {
      this.#redraw = undefined;
      this.#draw();
    }, REDRAW_MS);
  }

  dispose(): void {
    clearTimeout(this.#redraw);
    this.#panel?.dispose();
  }

  #draw(): void {
    if (this.#panel) this.#panel.webview.html = trainingPage(this.#state);
  }
}
