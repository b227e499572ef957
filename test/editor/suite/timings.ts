/** The part of test/bench/editor.ts that runs in the extension host. */
import { createRequire } from 'node:module';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { main } from '../../../package.json';
import type * as Extension from '../../../src/extension';
import { quantile } from '../../bench/quantiles';
import { eventually, figureWith, openPaper, paperWith, placeOf, setting, type } from './author';
import { report } from './report';

const CHAPTERS = 10;
const FIGURES_A_CHAPTER = 10;
const TURNS = 30;
const SETTLING_MS = 5000;
const FILLER = `${'The tea cools at a rate that grows with the gap to the room, as $\\tau$ describes. '.repeat(10)}\n\n`;

function thesis(): Record<string, string> {
  const figure = (name: string): string =>
    `${FILLER.repeat(4)}Figure~\\ref{${name}} shows the tea.\n\n${figureWith('\\caption{Tea.}').replace('fig:cooling', name)}\n\n`;
  const chapters = Array.from({ length: CHAPTERS }, (_, chapter) => [
    `chapter${chapter}.tex`,
    Array.from({ length: FIGURES_A_CHAPTER }, (_, index) => figure(`fig:${chapter}-${index}`)).join(''),
  ]);
  const inputs = chapters.map(([name]) => `\\input{${name}}`).join('\n');
  return { ...Object.fromEntries(chapters), 'main.tex': paperWith(inputs) };
}

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function reportTime(name: string, ...times: number[]): void {
  report(`${name}: ${quantile(times, 0.5).toFixed(1)} ms`);
}

/** VS Code finds the bundle already loaded, so that its share of the time can be told from Cutline's. */
async function timeActivation(): Promise<void> {
  const extension = vscode.extensions.getExtension('cutline.cutline')!;
  const load = createRequire(__filename);
  const bundle = load.resolve(path.join(extension.extensionPath, main));
  const loading = await timed(() => load(bundle));
  const { activate } = load(bundle) as typeof Extension;
  let registering = 0;
  load.cache[bundle]!.exports = {
    activate(context: vscode.ExtensionContext): void {
      const start = performance.now();
      activate(context);
      registering = performance.now() - start;
    },
  };
  const whole = loading + (await timed(() => extension.activate()));
  reportTime('Activation, with VS Code’s own messages', whole);
  reportTime('  loading the bundle', loading);
  reportTime('  activate()', registering);
}

/** Gives the providers that the extension registers from now on. */
function watchProviders(): { bulbs: vscode.CodeActionProvider[]; hovers: vscode.HoverProvider[] } {
  const { registerCodeActionsProvider, registerHoverProvider } = vscode.languages;
  const [bulbs, hovers] = [[] as vscode.CodeActionProvider[], [] as vscode.HoverProvider[]];
  Object.assign(vscode.languages, {
    registerCodeActionsProvider(...args: Parameters<typeof registerCodeActionsProvider>) {
      bulbs.push(args[1]);
      return registerCodeActionsProvider(...args);
    },
    registerHoverProvider(...args: Parameters<typeof registerHoverProvider>) {
      hovers.push(args[1]);
      return registerHoverProvider(...args);
    },
  });
  return { bulbs, hovers };
}

async function repeated(work: () => unknown, before: () => Promise<void>): Promise<number[]> {
  const times = [];
  for (let turn = 0; turn < TURNS; turn++) {
    await before();
    times.push(await timed(work));
  }
  return times;
}

export async function run(): Promise<void> {
  await setting('model', 'none');
  const { bulbs, hovers } = watchProviders();
  const bare = await vscode.workspace.openTextDocument({ content: 'Tea.' });
  await pause(SETTLING_MS);
  await timeActivation();

  const root = await openPaper(thesis());
  const { document } = await vscode.window.showTextDocument(vscode.Uri.joinPath(root.uri, '..', 'chapter5.tex'));
  await eventually(() => vscode.languages.getDiagnostics().at(0)![0]);
  const { token } = new vscode.CancellationTokenSource();
  const place = placeOf(document, '\\include|graphics');
  const hoverIn = ({ uri }: vscode.TextDocument): unknown =>
    vscode.commands.executeCommand('vscode.executeHoverProvider', uri, place);
  const rest = (): Promise<void> => pause(100);
  await hoverIn(document);
  await pause(SETTLING_MS);

  const provide = (): unknown => Promise.all(hovers.map((hover) => hover.provideHover(document, place, token)));
  reportTime('A repeated hover, in Cutline', ...(await repeated(provide, rest)));
  reportTime('  through VS Code', ...(await repeated(() => hoverIn(document), rest)));
  const oneWord = vscode.languages.registerHoverProvider('plaintext', { provideHover: () => new vscode.Hover('Tea') });
  reportTime('  a one-word hover through VS Code', ...(await repeated(() => hoverIn(bare), rest)));
  oneWord.dispose();

  const context = { diagnostics: [], only: undefined, triggerKind: vscode.CodeActionTriggerKind.Automatic };
  const offer = (): unknown => bulbs[0]!.provideCodeActions(document, new vscode.Range(place, place), context, token);
  const edit = (): Promise<void> => type(document, '\\caption{|', 'a').then(() => pause(250));
  reportTime('The light bulb after an edit, in Cutline', ...(await repeated(offer, edit)));
}
