/** What the extension puts on the screen, where VS Code has no API to read it back, and the author's answers. */
import * as vscode from 'vscode';

/** A button's or an item's label, or typed text. */
type Answer = string | RegExp;

export const screen = {
  messages: [] as string[],
  answers: [] as Answer[],
  card: undefined as vscode.CommentThread | undefined,
  cardHistory: [] as string[],
  status: undefined as vscode.StatusBarItem | undefined,
  figures: undefined as vscode.TreeDataProvider<vscode.TreeItem> | undefined,
  log: [] as string[],
};

/** Takes the next answer only if it is one of the choices. */
function pick<Choice extends string | { label: string }>(choices: readonly Choice[]): Choice | undefined {
  const [answer] = screen.answers;
  const labelOf = (choice: Choice): string => (typeof choice === 'string' ? choice : choice.label);
  const picked = choices.find((choice) =>
    answer instanceof RegExp ? answer.test(labelOf(choice)) : labelOf(choice) === answer,
  );
  if (picked) screen.answers.shift();
  return picked;
}

async function showMessage(message: string, ...rest: unknown[]): Promise<string | undefined> {
  screen.messages.push(message);
  return pick(rest.filter((choice) => typeof choice === 'string'));
}

const trustChanged = new vscode.EventEmitter<void>();

/** VS Code runs tests only in a trusted workspace, so its answer is replaced. */
export function setTrust(isTrusted: boolean): void {
  Object.defineProperty(vscode.workspace, 'isTrusted', { value: isTrusted, configurable: true });
  trustChanged.fire();
}

/** Must run before the extension is activated. */
export function watchScreen(): void {
  const { createStatusBarItem, createTreeView, createOutputChannel } = vscode.window;
  const { createCommentController } = vscode.comments;
  Object.assign(vscode.window, {
    showInformationMessage: showMessage,
    showWarningMessage: showMessage,
    showErrorMessage: showMessage,
    showQuickPick: async (items: Promise<vscode.QuickPickItem[]>) => pick(await items),
    showInputBox: async () => screen.answers.shift(),
    showOpenDialog: async () => screen.answers.splice(0, 1).map((answer) => vscode.Uri.file(String(answer))),
    createStatusBarItem: (id: string, side: vscode.StatusBarAlignment) =>
      (screen.status = createStatusBarItem(id, side)),
    createTreeView: (id: string, options: vscode.TreeViewOptions<vscode.TreeItem>) => {
      screen.figures = options.treeDataProvider;
      return createTreeView(id, options);
    },
    createOutputChannel: (name: string, options: { log: true }) => {
      const channel = createOutputChannel(name, options);
      const kept = (level: 'info' | 'warn' | 'error') => (message: string) => {
        screen.log.push(`${level}: ${message}`);
        channel[level](message);
      };
      return { ...channel, info: kept('info'), warn: kept('warn'), error: kept('error') };
    },
  });
  Object.assign(vscode.workspace, { onDidGrantWorkspaceTrust: trustChanged.event });
  Object.assign(vscode.comments, {
    createCommentController: (id: string, label: string) => {
      const controller = createCommentController(id, label);
      const createCommentThread: typeof controller.createCommentThread = (...args) =>
        (screen.card = new Proxy(controller.createCommentThread(...args), {
          set(thread, field, value) {
            const isSet = Reflect.set(thread, field, value);
            screen.cardHistory.push(...cardLines());
            return isSet;
          },
        }));
      return { createCommentThread, dispose: () => controller.dispose() };
    },
  });
}

/** Markdown as it reads: without its escapes. */
export function unescaped(content: string | { value: string }): string {
  return (typeof content === 'string' ? content : content.value).replace(/\\(.)/g, '$1');
}

/** The last card: each section's heading, then its paragraphs. */
export function cardLines(): string[] {
  return (screen.card?.comments ?? []).flatMap(({ author, body }) => [author.name, ...unescaped(body).split('\n\n')]);
}
