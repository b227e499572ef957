import * as vscode from 'vscode';
import type { Finding } from '../caption/review/types';
import { DIAGNOSTIC_SOURCE } from './diagnostics';
import { LATEX } from './papers';
import type { Services } from './services';
import { captionTarget, linkTo, type Target, wholeFigure } from './target';

const { QuickFix, RefactorRewrite } = vscode.CodeActionKind;
const KIND = RefactorRewrite.append('cutline');

/** Findings that no fixed edit mends, but a command does. */
const MENDS: Readonly<Record<string, readonly Finding['rule'][]>> = {
  'cutline.suggestCaption': ['missing-caption', 'placeholder-caption', 'duplicate-caption'],
  'cutline.addTakeaway': ['no-takeaway'],
};

export function registerLightBulb({ papers }: Services): vscode.Disposable {
  async function provideCodeActions(
    document: vscode.TextDocument,
    range: vscode.Range,
    context: vscode.CodeActionContext,
  ): Promise<vscode.CodeAction[]> {
    const place = await papers.placeAt(document, range.start);
    if (!place) return [];
    const { target } = place;
    const whole = wholeFigure(target);
    const suggestion = action('Suggest caption', 'cutline.suggestCaption', whole);
    const suggestions = [place.reference ? suggestion : asFix(suggestion, context)];
    if (target.panel) suggestions.push(action('Suggest panel caption', 'cutline.suggestCaption', target));
    if (captionTarget(place).panel) suggestions.reverse();
    if (place.reference) return suggestions;
    return [...suggestions, ...(await reworkActions(whole)).map((one) => asFix(one, context))];
  }
  return vscode.languages.registerCodeActionsProvider(
    LATEX,
    { provideCodeActions },
    { providedCodeActionKinds: [KIND, QuickFix] },
  );
}

/** An action that mends a finding here is its quick fix, and is not listed a second time. */
function asFix(offer: vscode.CodeAction, { diagnostics: all, only }: vscode.CodeActionContext): vscode.CodeAction {
  const rules = MENDS[offer.command?.command ?? ''] ?? [];
  const diagnostics = all.filter(
    ({ source, code }) => source === DIAGNOSTIC_SOURCE && rules.some((rule) => rule === code),
  );
  const isFix = diagnostics.length > 0 && (only?.contains(QuickFix) ?? true);
  return isFix ? { ...offer, kind: QuickFix, diagnostics, isPreferred: true } : offer;
}

async function reworkActions(target: Target): Promise<vscode.CodeAction[]> {
  const { awaitsCaption } = await import('../caption/review/missing');
  const { caption, graphics, drawings, panels } = target.figure;
  const written = caption !== null && !awaitsCaption(target);
  const pictures = graphics.length + drawings.length;
  // Of several pictures, a takeaway can name only a panel.
  const nameable = pictures === 1 || panels.length > 0;
  const offers: [offered: boolean, title: string, command: string][] = [
    [written && nameable, 'Add the chart’s takeaway', 'cutline.addTakeaway'],
    [written, 'Shorten caption', 'cutline.shortenCaption'],
    [written && !caption?.short, 'Add short caption for the list of figures', 'cutline.addShortCaption'],
    [pictures > 0, 'Add alt text', 'cutline.addAltText'],
  ];
  return offers.filter(([offered]) => offered).map(([, title, command]) => action(title, command, target));
}

function action(title: string, command: string, target: Target): vscode.CodeAction {
  return { title, kind: KIND, command: { title, command, arguments: [linkTo(target)] } };
}
