import * as vscode from 'vscode';

export interface CardSection {
  readonly heading: string;
  readonly body: vscode.MarkdownString;
}

export interface CardContent {
  readonly title: string;
  readonly sections: readonly CardSection[];
}

export interface Card {
  /** Aborts when the card closes, or when another takes its place. */
  readonly signal: AbortSignal;
  show(content: CardContent): void;
}

/**
 * A box between the lines of a document, one at a time. It is a comment thread: no other widget
 * wraps a long text, stays while the author types, and leaves the document as it is.
 */
export class Cards implements vscode.Disposable {
  #controller: vscode.CommentController | undefined;
  #shown: { readonly thread: vscode.CommentThread; readonly closed: AbortController } | undefined;

  get isOpen(): boolean {
    return this.#shown !== undefined;
  }

  /** True when the author has folded the card away, of which VS Code sends no event. */
  get isFolded(): boolean {
    return this.#shown?.thread.collapsibleState === vscode.CommentThreadCollapsibleState.Collapsed;
  }

  /** Opens a card under the line. */
  open(uri: vscode.Uri, line: number): Card {
    this.close();
    this.#controller ??= vscode.comments.createCommentController('cutline', 'Cutline');
    const thread = this.#controller.createCommentThread(uri, new vscode.Range(line, 0, line, 0), []);
    thread.canReply = false;
    thread.collapsibleState = vscode.CommentThreadCollapsibleState.Expanded;
    const closed = new AbortController();
    this.#shown = { thread, closed };
    void vscode.commands.executeCommand('setContext', 'cutline.cardOpen', true);
    const show = ({ title, sections }: CardContent): void => {
      if (closed.signal.aborted) return;
      thread.label = title;
      thread.comments = sections.map(({ heading, body }) => ({
        author: { name: heading },
        body,
        mode: vscode.CommentMode.Preview,
      }));
    };
    return { signal: closed.signal, show };
  }

  close(): void {
    const shown = this.#shown;
    if (!shown) return;
    this.#shown = undefined;
    shown.thread.dispose();
    shown.closed.abort();
    void vscode.commands.executeCommand('setContext', 'cutline.cardOpen', false);
  }

  dispose(): void {
    this.close();
    this.#controller?.dispose();
  }
}
