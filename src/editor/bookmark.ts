import * as vscode from 'vscode';
import type { Paper } from '../paper/types';
import { fileOf, isLatex, type Papers, uriOf } from './papers';
import { follow, linkTo, type Target, type TargetLink, targetsIn } from './target';

/** Keeps hold of a figure or panel while the author types. */
export class Bookmark implements vscode.Disposable {
  readonly #papers: Papers;
  readonly #label: string | undefined;
  readonly #subscription: vscode.Disposable;
  #link: TargetLink;
  #overwritten = false;

  constructor(papers: Papers, target: Target) {
    this.#papers = papers;
    this.#label = (target.panel ?? target.figure).label?.name;
    this.#link = linkTo(target);
    this.#subscription = vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (!isLatex(document) || fileOf(document) !== this.#link.file) return;
      for (const change of contentChanges) this.#shift(change);
    });
  }

  /** The target in the paper as it now stands, with its file open. Undefined when it is gone. */
  async find(): Promise<Target | undefined> {
    await this.openFile();
    return this.findIn(await this.#papers.read(this.#link.root));
  }

  /** An edit is made for the text of the open document, which can differ from the disk's in its line ends. */
  async openFile(): Promise<void> {
    await vscode.workspace.openTextDocument(uriOf(this.#link.file));
  }

  findIn(paper: Paper): Target | undefined {
    const inPlace = this.#overwritten ? undefined : follow(paper, this.#link);
    const hasLabel = ({ figure, panel }: Target): boolean => (panel ?? figure).label?.name === this.#label;
    if (this.#label === undefined || (inPlace && hasLabel(inPlace))) return inPlace;

    // A formatter, or cut and paste, loses the place but keeps the label. Renaming does the opposite.
    const labelled = targetsIn(paper).filter(hasLabel);
    return labelled.length === 1 ? labelled[0] : this.#link.panel === undefined ? inPlace : undefined;
  }

  dispose(): void {
    this.#subscription.dispose();
  }

  #shift({ rangeOffset, rangeLength, text }: vscode.TextDocumentContentChangeEvent): void {
    const { offset } = this.#link;
    if (rangeOffset >= offset) return;
    if (rangeOffset + rangeLength > offset) this.#overwritten = true;
    else this.#link = { ...this.#link, offset: offset + text.length - rangeLength };
  }
}
