import path from 'node:path';
import * as vscode from 'vscode';
import type { Finding } from '../caption/review/types';
import type { Figure, Paper, Span } from '../paper/types';
import { rangeOf, uriOf } from './papers';
import type { Reviews } from './reviews';
import { lacksCaption, linkTo, nameOf, type Target, type TargetLink } from './target';

interface Row extends vscode.TreeItem {
  /** What the row's actions work on. */
  readonly link?: TargetLink;
  readonly children?: readonly Row[];
}

const WARNING_COLOUR = new vscode.ThemeColor('list.warningForeground');
const ICONS = {
  missing: new vscode.ThemeIcon('circle-large-outline', WARNING_COLOUR),
  warning: new vscode.ThemeIcon('warning', WARNING_COLOUR),
  hint: new vscode.ThemeIcon('lightbulb'),
  fine: new vscode.ThemeIcon('check'),
  mention: new vscode.ThemeIcon('quote'),
};

export function registerFiguresView(reviews: Reviews): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  let rows: readonly Row[] = [];
  const view = vscode.window.createTreeView<Row>('cutline.figures', {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: (row) => row,
      getChildren: (row) => [...(row ? (row.children ?? []) : rows)],
    },
  });

  const subscription = reviews.onDidReview(({ paper, findings }) => {
    rows = [
      ...paper.figures.map((figure, index) => figureRow(paper, figure, index, findings)),
      ...paper.problems.map(({ file, line, message }) => problemRow(paper, { file, line, start: 0, end: 0 }, message)),
    ];
    const missing = paper.figures.filter((figure) => lacksCaption({ paper, figure })).length;
    view.description = path.basename(paper.root) + (missing > 0 ? `, ${missing} to caption` : '');
    void vscode.commands.executeCommand('setContext', 'cutline.hasPaper', true);
    changed.fire();
  });
  return vscode.Disposable.from(view, changed, subscription);
}

function figureRow(paper: Paper, figure: Figure, index: number, all: readonly Finding[]): Row {
  const findings = all.filter((finding) => finding.figure === figure);
  const warnings = findings.filter(({ severity }) => severity === 'warning').length;
  const children: Row[] = [
    ...figure.panels.map((panel) => captionRow({ paper, figure, panel })),
    ...findings.map(({ message, severity, span }) => textRow(paper, span, message, ICONS[severity])),
    ...figure.mentions.map(({ text, span }) => textRow(paper, span, text, ICONS.mention)),
  ];
  const row = captionRow({ paper, figure });
  const warned = warnings > 0 && !lacksCaption({ paper, figure });
  const { Collapsed, None } = vscode.TreeItemCollapsibleState;
  return {
    ...row,
    ...(warned && { iconPath: ICONS.warning, description: warnings === 1 ? '1 warning' : `${warnings} warnings` }),
    id: `${paper.root}#${index}`,
    collapsibleState: children.length > 0 ? Collapsed : None,
    children,
  };
}

function captionRow(target: Target): Row {
  const { caption, span } = target.panel ?? target.figure;
  const description = caption?.text || caption?.latex || 'No caption';
  return {
    label: nameOf(target),
    description,
    tooltip: description,
    iconPath: lacksCaption(target) ? ICONS.missing : ICONS.fine,
    contextValue: target.panel ? 'panel' : 'figure',
    command: goTo(target.paper, caption?.body ?? span),
    link: linkTo(target),
  };
}

function textRow(paper: Paper, span: Span, text: string, iconPath: vscode.ThemeIcon): Row {
  return { label: text, tooltip: text, iconPath, command: goTo(paper, span) };
}

function problemRow(paper: Paper, span: Span, message: string): Row {
  return { ...textRow(paper, span, message, ICONS.warning), description: `${path.basename(span.file)}:${span.line}` };
}

function goTo(paper: Paper, span: Span): vscode.Command {
  const { start } = rangeOf(paper, { ...span, end: span.start });
  const options = { selection: new vscode.Range(start, start) };
  return { title: 'Go to', command: 'vscode.open', arguments: [uriOf(span.file), options] };
}
