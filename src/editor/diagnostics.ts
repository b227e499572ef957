import * as vscode from 'vscode';
import type { Finding } from '../caption/review/types';
import type { Paper } from '../paper/types';
import { command } from './command';
import { toWorkspaceEdit } from './edits';
import { fileOf, LATEX, rangeOf, uriOf } from './papers';
import type { Reviews } from './reviews';
import type { Services } from './services';
import { linkTo } from './target';

const SUGGEST = { title: 'Draft a caption', command: 'cutline.suggestCaption' };

/** Findings that no fixed edit mends, but a command does. */
const MENDING_COMMANDS: Partial<Record<Finding['rule'], { title: string; command: string }>> = {
  'missing-caption': SUGGEST,
  'placeholder-caption': SUGGEST,
  'duplicate-caption': SUGGEST,
  'no-takeaway': { title: 'Add the chart’s takeaway', command: 'cutline.addTakeaway' },
};

export function registerDiagnostics(services: Services, reviews: Reviews): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('cutline');
  const byFile = new Map<string, { paper: Paper; findings: readonly Finding[] }>();

  function publish(paper: Paper, all: readonly Finding[]): void {
    for (const [file, shown] of byFile) {
      if (shown.paper.root === paper.root && !paper.sources.has(file)) forget(file);
    }
    for (const file of paper.sources.keys()) {
      const findings = all.filter(({ span }) => span.file === file);
      if (findings.length === 0) forget(file);
      else {
        byFile.set(file, { paper, findings });
        collection.set(
          uriOf(file),
          findings.map((finding) => diagnosticOf(paper, finding)),
        );
      }
    }
  }

  function forget(file: string): void {
    if (byFile.delete(file)) collection.delete(uriOf(file));
  }

  async function provideCodeActions(document: vscode.TextDocument, range: vscode.Range): Promise<vscode.CodeAction[]> {
    const shown = byFile.get(fileOf(document));
    // A fix fits only the text that was checked. The next check follows in a moment.
    if (!shown || shown.paper.sources.get(fileOf(document)) !== document.getText()) return [];
    const here = shown.findings.filter(({ span }) => rangeOf(shown.paper, span).intersection(range));
    return (await Promise.all(here.map((finding) => quickFixes(shown.paper, finding)))).flat();
  }

  return vscode.Disposable.from(
    collection,
    reviews.onDidReview(({ paper, findings }) => publish(paper, findings)),
    vscode.workspace.onDidCloseTextDocument((document) => document.isUntitled && collection.delete(document.uri)),
    vscode.languages.registerCodeActionsProvider(
      LATEX,
      { provideCodeActions },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
    command(services, 'cutline.turnOffCheck', turnOff),
  );
}

function diagnosticOf(paper: Paper, { rule, severity, message, span }: Finding): vscode.Diagnostic {
  const { Warning, Hint } = vscode.DiagnosticSeverity;
  const diagnostic = new vscode.Diagnostic(rangeOf(paper, span), message, severity === 'warning' ? Warning : Hint);
  return Object.assign(diagnostic, { source: 'Cutline', code: rule });
}

async function quickFixes(paper: Paper, finding: Finding): Promise<vscode.CodeAction[]> {
  const { rule, figure, fixes } = finding;
  const shared = { kind: vscode.CodeActionKind.QuickFix, diagnostics: [diagnosticOf(paper, finding)] };
  const actions: vscode.CodeAction[] = [];
  for (const { title, edits } of fixes) actions.push({ ...shared, title, edit: await toWorkspaceEdit(paper, edits) });
  const mending = MENDING_COMMANDS[rule];
  if (mending) {
    actions.push({ ...shared, title: mending.title, command: { ...mending, arguments: [linkTo({ paper, figure })] } });
  }
  const title = `Turn off the check “${rule}”`;
  return [...actions, { ...shared, title, command: { title, command: 'cutline.turnOffCheck', arguments: [rule] } }];
}

/** For this workspace where there is one, since the checks suit one paper better than another. */
async function turnOff(rule: string): Promise<void> {
  const settings = vscode.workspace.getConfiguration('cutline');
  const { Workspace, Global } = vscode.ConfigurationTarget;
  const off = new Set([...settings.get<string[]>('checks.off', []), rule]);
  await settings.update('checks.off', [...off], vscode.workspace.workspaceFolders ? Workspace : Global);
}
