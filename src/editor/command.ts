import * as vscode from 'vscode';
import { InputError, messageOf } from '../system/errors';
import { plainNotice } from './markdown';
import type { Services } from './services';

/** Registers a command whose failure is logged and shown with its cause. Cancelling is no failure. */
export function command<Arguments extends unknown[]>(
  { log }: Pick<Services, 'log'>,
  id: string,
  handler: (...args: Arguments) => unknown,
): vscode.Disposable {
  return vscode.commands.registerCommand(id, async (...args: Arguments) => {
    try {
      await handler(...args);
    } catch (error) {
      if (isCancellation(error)) return;
      logFailure(log, error);
      void vscode.window
        .showErrorMessage(plainNotice(messageOf(error)), 'Show log')
        .then((choice) => choice && log.show());
    }
  });
}

/** For work that the author did not ask for, which must never raise a pop-up. */
export function logFailure(log: vscode.LogOutputChannel, error: unknown): undefined {
  if (isCancellation(error)) return;
  if (error instanceof InputError) log.warn(error.message);
  else log.error(error instanceof Error ? error : messageOf(error));
}

/** Given the log, the notice has a button that shows it. */
export function inform(text: string, log?: vscode.LogOutputChannel): void {
  const buttons = log ? ['Show log'] : [];
  void vscode.window.showInformationMessage(plainNotice(text), ...buttons).then((choice) => choice && log?.show());
}

export async function confirmInstall(plan: string): Promise<boolean> {
  return (await vscode.window.showInformationMessage(plainNotice(plan), 'Install', 'Cancel')) === 'Install';
}

export function isCancellation(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}

export function signalOf(token: vscode.CancellationToken): AbortSignal {
  const controller = new AbortController();
  if (token.isCancellationRequested) controller.abort();
  token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}

/** Shows a notification with a Cancel button while `work` runs. `done` goes from 0 to 1. */
export async function withProgress<Result>(
  title: string,
  work: (signal: AbortSignal, report: (message: string, done: number) => void) => Promise<Result>,
): Promise<Result> {
  const options = { location: vscode.ProgressLocation.Notification, title: plainNotice(title), cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    let shown = 0;
    return work(signalOf(token), (message, done) => {
      progress.report({ message: plainNotice(message), increment: 100 * (done - shown) });
      shown = done;
    });
  });
}
