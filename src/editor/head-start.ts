import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { logFailure } from './command';
import { isLatex } from './papers';
import type { Services } from './services';
import { captionTarget } from './target';

const CURSOR_REST_MS = 700;

/** Starts on a missing caption when the cursor rests in its figure, but never loads a model for that. */
export function registerHeadStart({ papers, models, drafting, log }: Services): vscode.Disposable {
  let running = new AbortController();

  async function start({ document, selection }: vscode.TextEditor, signal: AbortSignal): Promise<void> {
    await pause(CURSOR_REST_MS, undefined, { signal });
    const place = await papers.placeAt(document, selection.active);
    const target = place && !place.reference && captionTarget(place);
    if (!target) return;
    const { awaitsCaption } = await import('../caption/review/missing');
    if (!awaitsCaption(target)) return;
    const model = await models.openQuietly();
    if (model) await drafting.byModel(target, model, signal);
  }

  return vscode.Disposable.from(
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
      running.abort();
      if (!isLatex(textEditor.document) || !models.isLoaded) return;
      running = new AbortController();
      start(textEditor, running.signal).catch((error: unknown) => logFailure(log, error));
    }),
    { dispose: () => running.abort() },
  );
}
