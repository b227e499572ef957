import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { logFailure, signalOf } from './command';
import { LATEX } from './papers';
import type { Services } from './services';
import { captionTarget } from './target';

const TYPING_PAUSE_MS = 350;

export function registerGhostText({ papers, models, drafting, cards, log }: Services): vscode.Disposable {
  async function complete(
    document: vscode.TextDocument,
    position: vscode.Position,
    signal: AbortSignal,
  ): Promise<vscode.InlineCompletionItem[]> {
    const enabled = vscode.workspace.getConfiguration('cutline', document).get('ghostText', true);
    // Nearly every keystroke ends here, before anything is read.
    const endsGroup = /^\s*(\}|\\label\b|$)/.test(document.lineAt(position).text.slice(position.character));
    if (!enabled || !endsGroup || models.isOff || cards.isOpen) return [];

    const place = await papers.placeAt(document, position);
    const target = place && captionTarget(place);
    const body = (target?.panel ?? target?.figure)?.caption?.body;
    if (!target || !body || !place.isIn(body)) return [];
    const offset = document.offsetAt(position);
    const typed = document.getText().slice(body.start, offset);
    const rest = document.getText().slice(offset, body.end);
    if (!/^\s*(\\label\{[^}]*\}\s*)?$/.test(rest) || /[.!?]$|%|\\label\b/.test(typed)) return [];

    await pause(TYPING_PAUSE_MS, undefined, { signal });
    const model = await models.openQuietly();
    if (!model) return [];
    const begun = typed.replace(/\s+/g, ' ').trimStart();
    const { drafts } = await drafting.byModel(begun ? { ...target, begun } : target, model, signal);
    return drafts
      .filter(({ latex }) => !cards.isOpen && latex.startsWith(begun) && latex.length > begun.length)
      .map(
        ({ latex }) => new vscode.InlineCompletionItem(latex.slice(begun.length), new vscode.Range(position, position)),
      );
  }

  return vscode.languages.registerInlineCompletionItemProvider(LATEX, {
    provideInlineCompletionItems: (document, position, _context, token) =>
      complete(document, position, signalOf(token)).catch((error: unknown) => logFailure(log, error)),
  });
}
