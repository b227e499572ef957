import * as vscode from 'vscode';
import { isLoopback, serverAddress } from '../model/server-address';

/** The author's consent and key for each server. Both hold for one origin only, and no workspace can reach them. */
export class ServerAccess {
  readonly #context: vscode.ExtensionContext;

  constructor(context: vscode.ExtensionContext) {
    this.#context = context;
  }

  isAllowed(url: string): boolean {
    return isLoopback(url) || this.#context.globalState.get(entry('consent', url)) === true;
  }

  async askConsent(url: string): Promise<boolean> {
    if (this.isAllowed(url)) return true;
    const { origin } = serverAddress(url);
    const unencrypted = origin.startsWith('http:') ? ' The connection is not encrypted.' : '';
    const detail = `It is not on this machine. It would receive each figure that you caption, with the paper’s title and the text about it, also for ghost text as you type.${unencrypted}`;
    const allow = 'Send to this server';
    const choice = await vscode.window.showWarningMessage(
      `Send parts of your papers to ${origin}?`,
      { modal: true, detail },
      allow,
    );
    if (choice === allow) await this.#context.globalState.update(entry('consent', url), true);
    return choice === allow;
  }

  async keyFor(url: string): Promise<string | undefined> {
    return this.#context.secrets.get(entry('key', url));
  }

  /** False when the author backs out. */
  async askKey(url: string): Promise<boolean> {
    const key = await vscode.window.showInputBox({
      title: `Key for ${serverAddress(url).origin}`,
      prompt: 'It is kept in VS Code’s secret storage. Leave it empty if the server needs none.',
      password: true,
      ignoreFocusOut: true,
    });
    if (key === undefined) return false;
    const { secrets } = this.#context;
    await (key.trim() ? secrets.store(entry('key', url), key.trim()) : secrets.delete(entry('key', url)));
    return true;
  }
}

function entry(kind: 'consent' | 'key', url: string): string {
  return `server.${kind}.${serverAddress(url).origin}`;
}
