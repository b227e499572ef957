import * as vscode from 'vscode';
import { fileOf, LATEX } from './papers';
import type { Services } from './services';
import { contains, lacksCaption, linkTo, type Target, targetAt } from './target';

const KIND = vscode.CodeActionKind.RefactorRewrite.append('cutline');

export function registerLightBulb({ papers }: Services): vscode.Disposable {
  async function provideCodeActions(document: vscode.TextDocument, range: vscode.Range): Promise<vscode.CodeAction[]> {
    const file = fileOf(document);
    const offset = document.offsetAt(range.start);
    const paper = await papers.readQuietly(document);
    const target = paper && targetAt(paper, file, offset);
    if (!target) return [];

    const whole = { paper: target.paper, figure: target.figure };
    const actions = [action('Suggest caption', 'cutline.suggestCaption', whole)];
    if (target.panel) {
      const place = contains(target.panel.caption?.span, file, offset) ? 0 : 1;
      actions.splice(place, 0, action('Suggest panel caption', 'cutline.suggestCaption', target));
    }
    return contains(target.figure.span, file, offset) ? [...actions, ...reworkActions(whole)] : actions;
  }
  return vscode.languages.registerCodeActionsProvider(
    LATEX,
    { provideCodeActions },
    { providedCodeActionKinds: [KIND] },
  );
}

function reworkActions(target: Target): vscode.CodeAction[] {
  const { caption, graphics, drawings } = target.figure;
  const written = !lacksCaption(target);
  const drawn = graphics.length + drawings.length > 0;
  const offers: [offered: boolean, title: string, command: string][] = [
    [written && drawn, 'Add the chart’s takeaway', 'cutline.addTakeaway'],
    [written, 'Shorten caption', 'cutline.shortenCaption'],
    [written && !caption?.short, 'Add short caption for the list of figures', 'cutline.addShortCaption'],
    [drawn, 'Add alt text', 'cutline.addAltText'],
  ];
  return offers.filter(([offered]) => offered).map(([, title, command]) => action(title, command, target));
}

function action(title: string, command: string, target: Target): vscode.CodeAction {
  return { title, kind: KIND, command: { title, command, arguments: [linkTo(target)] } };
}
