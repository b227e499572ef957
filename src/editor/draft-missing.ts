import * as vscode from 'vscode';
import type { Draft } from '../caption/types';
import type { LanguageModel } from '../model/types';
import type { Paper } from '../paper/types';
import { messageOf } from '../system/errors';
import { Bookmark } from './bookmark';
import { activeLatexEditor } from './choose-target';
import { command, inform, isCancellation, withProgress } from './command';
import { toWorkspaceEdit } from './edits';
import { fileOf } from './papers';
import type { Services } from './services';
import { lacksCaption, nameOf, type Target, targetsIn } from './target';

interface Gap {
  readonly target: Target;
  readonly bookmark: Bookmark;
}

export function registerDraftMissing(services: Services): vscode.Disposable {
  return command(services, 'cutline.draftMissingCaptions', async () => {
    const paper = await services.papers.read(fileOf(activeLatexEditor().document));
    const gaps = missingCaptions(paper).map((target) => ({ target, bookmark: new Bookmark(services.papers, target) }));
    if (gaps.length === 0) return inform('No caption is missing.');
    try {
      const { model, note } = await services.models.openOrExplain();
      if (note) inform(note);
      await review(services, paper.root, await draftAll(services, gaps, model));
    } finally {
      for (const { bookmark } of gaps) bookmark.dispose();
    }
  });
}

/** A panel with no `\caption` at all is left alone: one would add a letter under it. */
function missingCaptions(paper: Paper): Target[] {
  return targetsIn(paper).filter((target) => lacksCaption(target) && target.panel?.caption !== null);
}

/** Cancelling keeps the drafts made so far. */
async function draftAll(
  { drafting, log }: Services,
  gaps: readonly Gap[],
  model: LanguageModel | null,
): Promise<Map<Gap, Draft>> {
  const drafted = new Map<Gap, Draft>();
  const remarks = new Set<string>();
  await withProgress('Drafting captions', async (signal, report) => {
    for (const [index, gap] of gaps.entries()) {
      const { target } = gap;
      report(`${nameOf(target)} (${index + 1} of ${gaps.length})`, index / gaps.length);
      const { drafts, notes } = await (model
        ? drafting.byModel(target, model, signal)
        : drafting.byRule(target, { signal }));
      signal.throwIfAborted();
      for (const note of notes) remarks.add(`${nameOf(target)}: ${note}`);
      if (drafts[0]) drafted.set(gap, drafts[0]);
    }
  }).catch((error: unknown) => {
    if (!isCancellation(error)) throw error;
  });

  for (const remark of remarks) log.warn(remark);
  const [first, ...rest] = remarks;
  if (first) inform(rest.length > 0 ? `${first} “Cutline: Show Log” has ${rest.length} more.` : first);
  return drafted;
}

async function review({ papers }: Services, root: string, drafted: ReadonlyMap<Gap, Draft>): Promise<void> {
  const { captionEdits } = await import('../caption/edit/caption-edit');
  await Promise.all([...drafted.keys()].map(({ bookmark }) => bookmark.openFile()));
  const paper = await papers.read(root);
  const edits = [...drafted].flatMap(([{ bookmark }, draft]) => {
    const target = bookmark.findIn(paper);
    // The author may have written this caption meanwhile.
    if (!target || !lacksCaption(target)) return [];
    const metadata = { label: 'Drafts', description: 'Untick those that you do not want', needsConfirmation: false };
    try {
      return captionEdits(paper, target.figure, draft.latex, target.panel).map((edit) => ({ ...edit, metadata }));
    } catch (error) {
      inform(messageOf(error));
      return [];
    }
  });
  if (!edits[0]) return;
  // Only an edit that needs confirming opens the preview, and it starts unticked. An empty one spares the drafts that.
  const metadata = { label: 'Nothing else changes', needsConfirmation: true };
  const opener = { file: edits[0].file, start: 0, end: 0, text: '', metadata };
  await vscode.workspace.applyEdit(await toWorkspaceEdit(paper, [...edits, opener]));
}
