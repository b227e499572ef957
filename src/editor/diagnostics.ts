import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { Finding } from '../caption/review/types';
import type { Paper } from '../paper/types';
import { command } from './command';
import { toWorkspaceEdit } from './edits';
import { fileOf, LATEX, pathOf, rangeOf, uriOf } from './papers';
import type { Reviews } from './reviews';
import type { Services } from './services';

export const DIAGNOSTIC_SOURCE = 'Cutline';

interface Shown {
  readonly paper: Paper;
  readonly findings: readonly Finding[];
}

export function registerDiagnostics(services: Services, reviews: Reviews): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('cutline');
  const byFile = new Map<string, Shown>();
  let latest: Paper | undefined;

  function publish(paper: Paper, all: readonly Finding[]): void {
    latest = paper;
    forgetClosed();
    for (const [file, shown] of byFile) {
      if (shown.paper.root === paper.root && !paper.sources.has(file)) forget(file);
    }
    for (const file of paper.sources.keys()) {
      const findings = all.filter(({ span }) => span.file === file);
      if (findings.length === 0) forget(file);
      else show(file, { paper, findings });
    }
  }

  /** Setting diagnostics cancels a light bulb that is opening, so the same ones are not set again. */
  function show(file: string, shown: Shown): void {
    const diagnosticsOf = ({ paper, findings }: Shown): vscode.Diagnostic[] =>
      findings.map((finding) => diagnosticOf(paper, finding));
    const before = byFile.get(file);
    byFile.set(file, shown);
    const isSameText = before && before.paper.sources.get(file) === shown.paper.sources.get(file);
    const diagnostics = diagnosticsOf(shown);
    if (isSameText && isDeepStrictEqual(diagnosticsOf(before), diagnostics)) return;
    collection.set(uriOf(file), diagnostics);
  }

  /** Only the latest paper is checked again, so the findings of another go with its last tab. */
  function forgetClosed(): void {
    const open = vscode.window.tabGroups.all
      .flatMap(({ tabs }) => tabs)
      .flatMap(({ input }) => (input instanceof vscode.TabInputText ? pathOf(input.uri) : []));
    for (const [file, { paper }] of byFile) {
      if (paper.root !== latest?.root && !open.some((one) => paper.sources.has(one))) forget(file);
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
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => closed.length > 0 && forgetClosed()),
    vscode.workspace.onDidCloseTextDocument((document) => {
      if (document.isUntitled && byFile.delete(fileOf(document))) collection.delete(document.uri);
    }),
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
  return Object.assign(diagnostic, { source: DIAGNOSTIC_SOURCE, code: rule });
}

async function quickFixes(paper: Paper, finding: Finding): Promise<vscode.CodeAction[]> {
  const { rule, fixes } = finding;
  const shared = { kind: vscode.CodeActionKind.QuickFix, diagnostics: [diagnosticOf(paper, finding)] };
  const actions: vscode.CodeAction[] = [];
  for (const { title, edits } of fixes) actions.push({ ...shared, title, edit: await toWorkspaceEdit(paper, edits) });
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
