import * as vscode from 'vscode';
import type { Span } from '../paper/types';
import { fileOf, rangeOf, uriOf } from './papers';
import { contains, type Target } from './target';

/** About the height of a card. */
const CARD_LINES = 12;

/** Where the caption stands or will stand: a new one follows the last picture. */
export function captionPlace({ figure, panel }: Target): Span {
  const owner = panel ?? figure;
  const inside = panel ? panel.graphics : [...figure.graphics, ...figure.drawings, ...figure.panels];
  const last = inside
    .map(({ span }) => span)
    .filter((span) => span.file === owner.span.file)
    .sort((one, other) => one.end - other.end)
    .at(-1);
  return owner.caption?.span ?? last ?? owner.span;
}

/** Shows the end of the span with room below it, and brings the cursor there unless it is in the figure already. */
export async function reveal(
  { paper, figure }: Target,
  span: Span,
): Promise<{ editor: vscode.TextEditor; line: number }> {
  const uri = uriOf(span.file);
  const visible = vscode.window.visibleTextEditors.find(({ document }) => fileOf(document) === span.file);
  const editor = await vscode.window.showTextDocument(uri, { viewColumn: visible?.viewColumn });
  const { end } = rangeOf(paper, span);
  if (!contains(figure.span, span.file, editor.document.offsetAt(editor.selection.active))) {
    editor.selection = new vscode.Selection(end, end);
  }
  const linesBelow = (editor.visibleRanges.at(-1)?.end.line ?? 0) - end.line;
  const { InCenter, InCenterIfOutsideViewport } = vscode.TextEditorRevealType;
  // The line's start, or a long caption would scroll the figure off to the left.
  editor.revealRange(
    new vscode.Range(end.line, 0, end.line, 0),
    linesBelow < CARD_LINES ? InCenter : InCenterIfOutsideViewport,
  );
  return { editor, line: end.line };
}
