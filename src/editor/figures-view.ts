import path from 'node:path';
import * as vscode from 'vscode';
import type { Finding } from '../caption/review/types';
import type { Paper, Span } from '../paper/types';
import { counted } from '../training/progress';
import { rangeOf, uriOf } from './papers';
import type { Reviews } from './reviews';
import { linkTo, nameOf, type Target, type TargetLink } from './target';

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

  const subscription = reviews.onDidReview(({ paper, findings, missing }) => {
    rows = [
      ...paper.figures.map((figure) => figureRow({ paper, figure }, findings, missing)),
      ...paper.problems.map(({ file, line, message }) => problemRow(paper, { file, line, start: 0, end: 0 }, message)),
    ];
    view.description = path.basename(paper.root) + (missing.length > 0 ? `, ${missing.length} to caption` : '');
    void vscode.commands.executeCommand('setContext', 'cutline.hasPaper', true);
    changed.fire();
  });
  return vscode.Disposable.from(view, changed, subscription);
}

function figureRow(target: Target, all: readonly Finding[], missing: readonly Target[]): Row {
  const { paper, figure } = target;
  const findings = all.filter((finding) => finding.figure === figure);
  const gaps = missing.filter((gap) => gap.figure === figure);
  const panels = figure.panels.map((panel, index) => ({
    ...captionRow({ paper, figure, panel }, gaps),
    label: panel.label?.name ?? `Panel ${index + 1}`,
  }));
  const children: Row[] = [
    ...panels,
    // The figure's own row says that already.
    ...findings
      .filter(({ rule }) => rule !== 'missing-caption')
      .map(({ message, severity, span }) => textRow(paper, span, message, ICONS[severity])),
    ...figure.mentions.map(({ text, span }) => textRow(paper, span, text, ICONS.mention)),
  ];
  const warnings = findings.filter(({ severity }) => severity === 'warning').length;
  const { Collapsed, None } = vscode.TreeItemCollapsibleState;
  return {
    ...captionRow(target, gaps),
    ...(gaps.every(({ panel }) => panel) && unfinished(warnings, gaps.length)),
    id: `${paper.root}#${paper.figures.indexOf(figure)}`,
    collapsibleState: children.length > 0 ? Collapsed : None,
    children,
  };
}

/** What a figure that has its caption still needs. */
function unfinished(warnings: number, emptyPanels: number): Row {
  if (warnings > 0) return { iconPath: ICONS.warning, description: counted(warnings, 'warning') };
  return emptyPanels > 0 ? { iconPath: ICONS.missing, description: `${counted(emptyPanels, 'panel')} to caption` } : {};
}

function captionRow(target: Target, gaps: readonly Target[]): Row {
  const { caption, span } = target.panel ?? target.figure;
  const isMissing = gaps.some(({ panel }) => panel === target.panel);
  const description = caption?.text || caption?.latex || (isMissing ? 'No caption' : 'Needs no caption');
  return {
    label: nameOf(target),
    description,
    tooltip: `${nameOf(target)}: ${description}`,
    iconPath: isMissing ? ICONS.missing : ICONS.fine,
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
