import { homedir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import type { PaperReader } from '../paper/read';
import type { Paper, Span } from '../paper/types';
import { logFailure } from './command';
import { contains, type Place } from './target';

/** VS Code's own language ids, then LaTeX Workshop's. */
const LANGUAGES = ['latex', 'tex', 'latex-expl3', 'rsweave', 'jlweave', 'pweave'];
const WATCHED_FILES = '**/*.{tex,sty,cls,tikz,pgf,pdf_tex,pdf,png,jpg,jpeg,svg,eps,csv,tsv,dat}';

export const LATEX: vscode.DocumentSelector = LANGUAGES.flatMap((language) =>
  ['file', 'untitled'].map((scheme) => ({ language, scheme })),
);

export function isLatex(document: vscode.TextDocument): boolean {
  return vscode.languages.match(LATEX, document) > 0;
}

/** The path by which a paper knows the document. An untitled one counts as lying in the first workspace folder. */
export function fileOf({ uri }: vscode.TextDocument): string {
  return pathOf(uri);
}

export function pathOf(uri: vscode.Uri): string {
  return path.resolve(workspaceFolders()[0] ?? homedir(), uri.fsPath);
}

export function uriOf(file: string): vscode.Uri {
  const untitled = vscode.workspace.textDocuments.find((document) => document.isUntitled && fileOf(document) === file);
  return untitled?.uri ?? vscode.Uri.file(file);
}

/** Works from the paper's own text, since the file need not be open. */
export function rangeOf(paper: Paper, { file, start, end, line }: Span): vscode.Range {
  const source = paper.sources.get(file) ?? '';
  const column = (offset: number): number => (offset === 0 ? 0 : offset - source.lastIndexOf('\n', offset - 1) - 1);
  const lineBreaks = source.slice(start, end).split('\n').length - 1;
  return new vscode.Range(line - 1, column(start), line - 1 + lineBreaks, column(end));
}

/** The only folders that may be read. Undefined in a trusted workspace. */
export function confinement(): string[] | undefined {
  return vscode.workspace.isTrusted ? undefined : workspaceFolders();
}

function workspaceFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
}

/** The papers as the author sees them: open documents win over the disk. */
export class Papers implements vscode.Disposable {
  readonly #log: vscode.LogOutputChannel;
  readonly #changed = new vscode.EventEmitter<void>();
  readonly #subscriptions: vscode.Disposable;
  readonly #versions = new WeakMap<Paper, number>();
  #reader: Promise<PaperReader> | undefined;
  #version = 0;
  #latestRoot: string | undefined;

  readonly onDidChange = this.#changed.event;

  constructor(log: vscode.LogOutputChannel) {
    this.#log = log;
    const watcher = vscode.workspace.createFileSystemWatcher(WATCHED_FILES);
    const change = (): void => {
      this.#version++;
      this.#changed.fire();
    };
    const reconfigure = (): void => {
      this.#reader = undefined;
      change();
    };
    this.#subscriptions = vscode.Disposable.from(
      this.#changed,
      watcher,
      watcher.onDidCreate(change),
      watcher.onDidChange(change),
      watcher.onDidDelete(change),
      vscode.workspace.onDidChangeTextDocument((event) => {
        if (event.contentChanges.length > 0 && isLatex(event.document)) change();
      }),
      vscode.workspace.onDidGrantWorkspaceTrust(reconfigure),
      vscode.workspace.onDidChangeWorkspaceFolders(reconfigure),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('latex-workshop.latex')) reconfigure();
      }),
    );
  }

  get latestRoot(): string | undefined {
    return this.#latestRoot;
  }

  /** Differs between two readings when a source or a figure file may have changed in between. */
  versionOf(paper: Paper): number | undefined {
    return this.#versions.get(paper);
  }

  /** The paper that the file belongs to. */
  async read(file: string): Promise<Paper> {
    const reader = await (this.#reader ??= createReader());
    // Saved documents too: VS Code evens out mixed line ends, which moves offsets.
    const open = vscode.workspace.textDocuments.filter(isLatex);
    const paper = reader.read(file, new Map(open.map((document) => [fileOf(document), document.getText()])));
    this.#versions.set(paper, this.#version);
    this.#latestRoot = paper.root;
    return paper;
  }

  /** The figure that a reference here names, else the one around this position. An unreadable file is only logged. */
  async placeAt(document: vscode.TextDocument, position: vscode.Position): Promise<Place | undefined> {
    const { locate } = await import('../paper/locate');
    const file = fileOf(document);
    const paper = await this.read(file).catch((error: unknown) => logFailure(this.#log, error));
    const offset = document.offsetAt(position);
    const location = paper && locate(paper, file, offset);
    if (!location) return undefined;
    const { figure, panel, reference } = location;
    return {
      target: panel ? { paper, figure, panel } : { paper, figure },
      reference,
      isIn: (span) => contains(span, file, offset),
    };
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }
}

async function createReader(): Promise<PaperReader> {
  const { PaperReader } = await import('../paper/read');
  const workspace = workspaceFolders();
  const texDirs = vscode.workspace.getConfiguration('latex-workshop').get<string[]>('latex.texDirs', []);
  const searchFolders = texDirs.map((folder) => path.resolve(workspace[0] ?? homedir(), folder));
  return new PaperReader({ workspace, searchFolders, confineTo: confinement() });
}
