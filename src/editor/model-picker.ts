import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { describeSize } from '../model/progress';
import { isServerUrl, serverAddress } from '../model/server-address';
import { InputError, messageOf } from '../system/errors';
import { command, inform } from './command';
import type { Models } from './models';
import type { Services } from './services';

interface Choice extends vscode.QuickPickItem {
  /** Gives the model's name, or undefined when the author backs out. */
  readonly name: () => Promise<string | undefined>;
}

export function registerModelPicker(services: Services): vscode.Disposable {
  const { models } = services;
  return command(services, 'cutline.chooseModel', async () => {
    const choice = await vscode.window.showQuickPick(choices(models), { placeHolder: `Now using: ${models.name}` });
    const name = await choice?.name();
    if (name === undefined) return;
    const before = models.name;
    await models.choose(name);
    // The picker named the size, which is all that the question would add.
    if (name === 'default') await models.allowDownload(name);
    const { model, note } = await models.openOrExplain();
    // A server may come up and a download may go on, but a wrong folder stays wrong.
    if (note && path.isAbsolute(name)) await models.choose(before);
    if (note) throw new InputError(note);
    if (!model) return;
    if (path.isAbsolute(name) || isServerUrl(name)) await models.remember(name);
    const called = name === 'default' ? 'The default model' : `The model ${shortName(model.name)}`;
    inform(`${called} is ready, on ${model.device === 'server' ? 'its server' : model.device}.`);
  });
}

async function choices(models: Models): Promise<Choice[]> {
  const { modelStatus } = await import('../model/source');
  const { DEFAULT_CHECKPOINT, downloadedNames, downloadFolder, isInstalled } = await import('../model/download/store');
  const { isPart } = await import('../model/metascicap/config');
  const { installed, downloadBytes } = await modelStatus('default');
  const named = (name: string) => async () => name;
  return [
    {
      label: 'Default',
      description: installed ? 'installed' : `downloads ${describeSize(downloadBytes ?? 0)}`,
      detail: `${DEFAULT_CHECKPOINT}, trained for captions. Runs on this machine.`,
      name: named('default'),
    },
    { label: 'None', detail: 'Drafts by rule from the paper’s text and the chart. No download.', name: named('none') },
    ...downloadedNames()
      .filter((name) => name !== DEFAULT_CHECKPOINT && isInstalled(name) && !isPart(downloadFolder(name)))
      .map((name) => ({ label: name, description: 'installed', name: named(name) })),
    ...models.recent
      .filter((name) => isServerUrl(name) || existsSync(name))
      .map((name) => ({ label: shortName(name), description: isServerUrl(name) ? 'server' : name, name: named(name) })),
    { label: 'Folder…', detail: 'A model that you trained, or a checkpoint on disk.', name: askFolder },
    { label: 'Hugging Face…', detail: 'An Idefics3 or SmolVLM checkpoint, by its name.', name: askHubName },
    {
      label: 'Server…',
      detail: 'Your own Ollama, llama.cpp or LM Studio, and its key.',
      name: () => askServer(models),
    },
  ];
}

function shortName(name: string): string {
  return path.isAbsolute(name) ? path.basename(name) : name;
}

async function askFolder(): Promise<string | undefined> {
  const options = { canSelectFiles: false, canSelectFolders: true, openLabel: 'Use this model' };
  return (await vscode.window.showOpenDialog(options))?.[0]?.fsPath;
}

async function askHubName(): Promise<string | undefined> {
  const name = await vscode.window.showInputBox({ title: 'Model', placeHolder: 'HuggingFaceTB/SmolVLM-256M-Instruct' });
  return name?.trim() || undefined;
}

async function askServer({ name, servers }: Models): Promise<string | undefined> {
  const typed = await vscode.window.showInputBox({
    title: 'Server',
    prompt: 'The address of an OpenAI-compatible server. Name its model after a #, as in http://localhost:11434#llava.',
    value: isServerUrl(name) ? name : 'http://localhost:11434',
    ignoreFocusOut: true,
    validateInput: addressFault,
  });
  const url = typed?.trim();
  return url && (await servers.askConsent(url)) && (await servers.askKey(url)) ? url : undefined;
}

function addressFault(url: string): string | undefined {
  try {
    serverAddress(url.trim());
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
