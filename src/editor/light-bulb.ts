import * as vscode from 'vscode';
import { LATEX } from './papers';
import type { Services } from './services';
import { captionTarget, lacksCaption, linkTo, type Target, wholeFigure } from './target';

const KIND = vscode.CodeActionKind.RefactorRewrite.append('cutline');

export function registerLightBulb({ papers }: Services): vscode.Disposable {
  async function provideCodeActions(document: vscode.TextDocument, range: vscode.Range): Promise<vscode.CodeAction[]> {
    const place = await papers.placeAt(document, range.start);
    if (!place) return [];
    const { target } = place;
    const whole = wholeFigure(target);
    const suggestions = [action('Suggest caption', 'cutline.suggestCaption', whole)];
    if (target.panel) suggestions.push(action('Suggest panel caption', 'cutline.suggestCaption', target));
    if (captionTarget(place).panel) suggestions.reverse();
    return place.reference ? suggestions : [...suggestions, ...reworkActions(whole)];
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
