import * as vscode from 'vscode';
import type { ModelEngine } from '../engine/model-client';
import { describeSize } from '../model/progress';
import { isServerUrl } from '../model/server-address';
import type { LanguageModel } from '../model/types';
import { messageOf } from '../system/errors';
import { isCancellation, logFailure } from './command';
import { plainNotice } from './markdown';
import { noticingProgress } from './model-progress';
import { ServerAccess } from './server-access';

const CHOOSE = 'Run “Cutline: Choose Model” to change that.';
const RECENT_ENTRY = 'recentModels';
const MOST_RECENT = 4;

/** No model and no note means that the author chose to go without. */
interface Opened {
  readonly model: LanguageModel | null;
  readonly note?: string;
}

/** The author's choice of model, and what must be asked before it is used. */
export class Models implements vscode.Disposable {
  readonly #log: vscode.LogOutputChannel;
  readonly #memory: vscode.Memento;
  readonly #changed = new vscode.EventEmitter<void>();
  readonly #subscription: vscode.Disposable;
  readonly #asked = new Set<string>();
  #engine: ModelEngine | undefined;
  #opening: { readonly name: string; readonly model: Promise<LanguageModel> } | undefined;
  #lastOpened: LanguageModel | undefined;
  #tasks = 0;

  readonly servers: ServerAccess;
  readonly onDidChange = this.#changed.event;

  constructor(context: vscode.ExtensionContext, log: vscode.LogOutputChannel) {
    this.#log = log;
    this.#memory = context.globalState;
    this.servers = new ServerAccess(context);
    this.#subscription = vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration('cutline.model') || event.affectsConfiguration('http.proxy')) this.#unload();
    });
  }

  /** `default`, `none`, a hub name, a folder or a server's URL. Its scope keeps workspaces from setting it. */
  get name(): string {
    return vscode.workspace.getConfiguration('cutline').get('model', '').trim() || 'default';
  }

  get isOff(): boolean {
    return this.name === 'none';
  }

  /** True while a local model is in memory. */
  get isLoaded(): boolean {
    return this.#lastOpened !== undefined && this.#engine?.pid !== undefined;
  }

  get isBusy(): boolean {
    return this.#tasks > 0;
  }

  /** The chosen model, once it has been opened. */
  get model(): LanguageModel | undefined {
    return this.#lastOpened;
  }

  /** Choosing a model takes back an earlier "no" to it. */
  async choose(name: string): Promise<void> {
    this.#asked.delete(name);
    await this.#memory.update(downloadEntry(name), undefined);
    await vscode.workspace.getConfiguration('cutline').update('model', name, vscode.ConfigurationTarget.Global);
  }

  /** The folders and servers that have worked, the latest first. */
  get recent(): string[] {
    return this.#memory.get<string[]>(RECENT_ENTRY, []);
  }

  async remember(name: string): Promise<void> {
    await this.#memory.update(RECENT_ENTRY, [...new Set([name, ...this.recent])].slice(0, MOST_RECENT));
  }

  async allowDownload(name: string): Promise<void> {
    await this.#memory.update(downloadEntry(name), true);
  }

  /** For a command: asks what it must, once. Without a model, the note says why. */
  async openOrExplain(signal?: AbortSignal): Promise<Opened> {
    const { name } = this;
    if (this.isOff) return { model: null };
    try {
      const refusal = await (isServerUrl(name) ? this.#serverRefusal(name) : this.#downloadRefusal(name, signal));
      return refusal ? { model: null, note: refusal } : { model: await this.open(name) };
    } catch (error) {
      logFailure(this.#log, error);
      return { model: null, note: isCancellation(error) ? 'Getting the model was cancelled.' : messageOf(error) };
    }
  }

  /** For work in the background: never a question, a download or a pop-up. */
  async openQuietly(): Promise<LanguageModel | null> {
    const { name } = this;
    if (this.isOff) return null;
    try {
      const ready = isServerUrl(name) ? this.servers.isAllowed(name) : await isInstalled(name);
      return ready ? await this.#open(name, false) : null;
    } catch (error) {
      logFailure(this.#log, error);
      return null;
    }
  }

  /** For a caller that has seen to the download's question itself. */
  open(name: string): Promise<LanguageModel> {
    return this.#open(name, true);
  }

  async busyWith<Result>(work: Promise<Result>): Promise<Result> {
    this.#tasks++;
    this.#changed.fire();
    try {
      return await work;
    } finally {
      this.#tasks--;
      this.#changed.fire();
    }
  }

  dispose(): void {
    this.#unload();
    this.#subscription.dispose();
    this.#changed.dispose();
  }

  async #serverRefusal(url: string): Promise<string | undefined> {
    const allowed = this.#isFirstAsking(url) ? await this.servers.askConsent(url) : this.servers.isAllowed(url);
    return allowed ? undefined : `Nothing was sent to ${new URL(url).origin}, which you have not allowed. ${CHOOSE}`;
  }

  async #downloadRefusal(name: string, signal?: AbortSignal): Promise<string | undefined> {
    const { modelStatus } = await import('../model/source');
    if ((await isInstalled(name)) || this.#memory.get(downloadEntry(name)) === true) return undefined;
    const refusal = `The model is not downloaded, so drafts are made by rule. ${CHOOSE}`;
    if (this.#memory.get(downloadEntry(name)) === false || !this.#isFirstAsking(name)) return refusal;

    const { downloadBytes } = await modelStatus(name, signal);
    const size = downloadBytes === null ? 'size unknown' : describeSize(downloadBytes);
    const download = `Download (${size})`;
    const model = name === 'default' ? 'its model' : plainNotice(name);
    const question = `Cutline drafts better captions with ${model}, which runs on this machine. Download it now (${size})?`;
    const choice = await vscode.window.showInformationMessage(question, download, 'Draft by rule');
    // Closing the message is no answer, so the next session asks again.
    if (choice) await this.#memory.update(downloadEntry(name), choice === download);
    return choice === download ? undefined : refusal;
  }

  #isFirstAsking(name: string): boolean {
    if (this.#asked.has(name)) return false;
    this.#asked.add(name);
    return true;
  }

  /** Callers share one opening, and a download outlives the card that started it. */
  async #open(name: string, download: boolean): Promise<LanguageModel> {
    if (this.#opening?.name !== name) this.#opening = { name, model: this.busyWith(this.#prepare(name, download)) };
    const opening = this.#opening;
    try {
      const model = await opening.model;
      if (model.name !== this.#lastOpened?.name) this.#log.info(`Using the model ${model.name} on ${model.device}.`);
      if (name === this.name) this.#lastOpened = model;
      return model;
    } finally {
      if (this.#opening === opening) this.#opening = undefined;
      this.#changed.fire();
    }
  }

  async #prepare(name: string, download: boolean): Promise<LanguageModel> {
    const { ModelEngine } = await import('../engine/model-client');
    const proxy = vscode.workspace.getConfiguration('http').inspect<string>('proxy')?.globalValue;
    const engine = (this.#engine ??= new ModelEngine({ env: proxy ? { HTTPS_PROXY: proxy, HTTP_PROXY: proxy } : {} }));
    if (isServerUrl(name)) return engine.open(name, { apiKey: await this.servers.keyFor(name) });
    if (!download) return engine.open(name, { download });
    return noticingProgress((signal, onProgress) => engine.open(name, { download, signal, onProgress }));
  }

  #unload(): void {
    this.#engine?.dispose();
    this.#engine = undefined;
    this.#lastOpened = undefined;
    this.#changed.fire();
  }
}

function downloadEntry(name: string): string {
  return `download.${name}`;
}

async function isInstalled(name: string): Promise<boolean> {
  const { modelStatus } = await import('../model/source');
  // The aborted signal keeps it from asking the hub for a size.
  return (await modelStatus(name, AbortSignal.abort())).installed;
}
