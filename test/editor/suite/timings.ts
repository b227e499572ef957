/** The part of test/bench/editor.ts that runs in the extension host. */
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { eventually, figureWith, openPaper, paperWith, placeOf, setting, type } from './author';
import { report } from './report';

const CHAPTERS = 10;
const FIGURES_A_CHAPTER = 10;
const EDITS = 30;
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

function reportMedian(name: string, times: number[]): void {
  report(`${name}: ${times.sort((a, b) => a - b)[times.length >> 1]!.toFixed(1)} ms`);
}

export async function run(): Promise<void> {
  await setting('model', 'none');
  let bulb: vscode.CodeActionProvider | undefined;
  const hovers: vscode.HoverProvider[] = [];
  Object.assign(vscode.languages, {
    registerCodeActionsProvider: (_: unknown, provider: vscode.CodeActionProvider) => (
      (bulb ??= provider),
      new vscode.Disposable(() => undefined)
    ),
    registerHoverProvider: (_: unknown, provider: vscode.HoverProvider) => (
      hovers.push(provider),
      new vscode.Disposable(() => undefined)
    ),
  });
  await pause(5000);
  const extension = vscode.extensions.getExtension('cutline.cutline')!;
  reportMedian('Activation, with loading the bundle', [await timed(() => extension.activate())]);

  const main = await openPaper(thesis());
  const { document } = await vscode.window.showTextDocument(vscode.Uri.joinPath(main.uri, '..', 'chapter5.tex'));
  await eventually(() => vscode.languages.getDiagnostics().at(0)![0]);
  const { token } = new vscode.CancellationTokenSource();
  const context = { diagnostics: [], only: undefined, triggerKind: vscode.CodeActionTriggerKind.Automatic };
  const [bulbTimes, hoverTimes] = [[] as number[], [] as number[]];
  for (let edit = 0; edit < EDITS; edit++) {
    await type(document, '\\caption{|', 'a');
    await pause(250);
    const place = placeOf(document, '\\include|graphics');
    bulbTimes.push(
      await timed(() => bulb!.provideCodeActions(document, new vscode.Range(place, place), context, token)),
    );
    hoverTimes.push(await timed(() => Promise.all(hovers.map((hover) => hover.provideHover(document, place, token)))));
  }
  reportMedian(`Light bulb after an edit, ${CHAPTERS * FIGURES_A_CHAPTER} figures, median of ${EDITS}`, bulbTimes);
  reportMedian(`Repeated hover, median of ${EDITS}`, hoverTimes);
}
