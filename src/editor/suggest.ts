import * as vscode from 'vscode';
import { chooseTarget } from './choose-target';
import { command } from './command';
import { captionPlace, reveal } from './reveal';
import type { Services } from './services';
import { Suggestion } from './suggestion';
import type { TargetArgument } from './target';

export function registerSuggest(services: Services): vscode.Disposable {
  const { papers, cards } = services;
  let latest: Suggestion | undefined;

  async function suggest(argument?: TargetArgument): Promise<void> {
    const target = await chooseTarget(papers, argument);
    if (!target) return;
    const { editor, line } = await reveal(target, captionPlace(target));
    await vscode.commands.executeCommand('editor.action.inlineSuggest.hide');
    latest = new Suggestion(services, editor, cards.open(editor.document.uri, line), target);
    // The light bulb shows a spinner, and blocks other actions, for as long as its command runs.
    void latest.draft(target);
  }

  /** A folded card counts as dismissed: nobody means to accept what they cannot see. */
  function shown(): Suggestion | undefined {
    if (cards.isFolded) cards.close();
    return latest?.isOpen ? latest : undefined;
  }

  return vscode.Disposable.from(
    command(services, 'cutline.suggestCaption', suggest),
    command(services, 'cutline.acceptDraft', () => shown()?.accept()),
    command(services, 'cutline.nextDraft', () => shown()?.step(1)),
    command(services, 'cutline.previousDraft', () => shown()?.step(-1)),
    command(services, 'cutline.explainDraft', () => shown()?.explain()),
    command(services, 'cutline.dismiss', () => cards.close()),
  );
}
