import * as vscode from 'vscode';

/** Text that stays text. `MarkdownString.appendText` would make its spaces unbreakable. */
export function plain(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

/** Notifications run `[text](command:…)` links, and have no way to escape them. */
export function plainNotice(text: string): string {
  return text.replaceAll('](', '] (');
}

export function commandLink(title: string, id: string, ...args: unknown[]): string {
  const query = encodeURIComponent(JSON.stringify(args)).replaceAll('(', '%28').replaceAll(')', '%29');
  return `[${plain(title)}](command:${id}?${query})`;
}

/** Paragraphs in which links may run the given commands and no others. */
export function markdown(paragraphs: readonly string[], enabledCommands: string[] = []): vscode.MarkdownString {
  const result = new vscode.MarkdownString(paragraphs.filter(Boolean).join('\n\n'));
  result.isTrusted = { enabledCommands };
  return result;
}
