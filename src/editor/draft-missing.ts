import * as vscode from 'vscode';
import type { Draft } from '../caption/types';
import { unrepeated } from '../caption/unrepeated';
import type { LanguageModel } from '../model/types';
import type { Paper } from '../paper/types';
import { messageOf } from '../system/errors';
import { Bookmark } from './bookmark';
import { currentPaper } from './choose-target';
import { command, inform, isCancellation, withProgress } from './command';
import { originOf } from './draft-card';
import { toWorkspaceEdit } from './edits';
import { fileOf } from './papers';
import { captionPlace, reveal } from './reveal';
import type { Services } from './services';
import { nameOf, type Target } from './target';

interface Gap {
  readonly target: Target;
  readonly bookmark: Bookmark;
}

export function registerDraftMissing(services: Services): vscode.Disposable {
  return command(services, 'cutline.draftMissingCaptions', async () => {
    const { missingCaptions } = await import('../caption/review/missing');
    const paper = await currentPaper(services.papers);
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

/** Cancelling keeps the drafts made so far. */
async function draftAll(
  { drafting, log }: Services,
  gaps: readonly Gap[],
  model: LanguageModel | null,
): Promise<Map<Gap, Draft>> {
  const drafted = new Map<Gap, Draft>();
  const remarks = new Set<string>();
  const undrafted: string[] = [];
  await withProgress('Drafting captions', async (signal, report) => {
    for (const [index, gap] of gaps.entries()) {
      const { target } = gap;
      report(`${nameOf(target)} (${index + 1} of ${gaps.length})`, index / gaps.length);
      const { drafts, notes } = await (model
        ? drafting.byModel(target, model, signal)
        : drafting.byRule(target, { signal }));
      signal.throwIfAborted();
      for (const note of notes) remarks.add(`${nameOf(target)}: ${note}`);
      const [draft] = unrepeated(drafts, drafted.values());
      if (draft) drafted.set(gap, draft);
      else undrafted.push(nameOf(target));
    }
  }).catch((error: unknown) => {
    if (!isCancellation(error)) throw error;
  });

  for (const remark of remarks) log.warn(remark);
  const [first, ...rest] = remarks;
  if (first && rest.length === 0) inform(first);
  else if (first) {
    const lead = undrafted.length > 0 ? `No draft could be made for ${undrafted.join(', ')}.` : first;
    inform(`${lead} The log has ${remarks.size} notes.`, log);
  }
  return drafted;
}

async function review({ papers }: Services, root: string, drafted: ReadonlyMap<Gap, Draft>): Promise<void> {
  const { captionEdits } = await import('../caption/edit/caption-edit');
  const { awaitsCaption } = await import('../caption/review/missing');
  await Promise.all([...drafted.keys()].map(({ bookmark }) => bookmark.openFile()));
  const paper = await papers.read(root);
  const edits = [...drafted].flatMap(([{ bookmark }, draft]) => {
    const target = bookmark.findIn(paper);
    // The author may have written this caption meanwhile.
    if (!target || !awaitsCaption(target)) return [];
    const metadata = { label: nameOf(target), description: originOf(draft), needsConfirmation: false };
    try {
      return captionEdits(paper, target.figure, draft.latex, target.panel).map((edit) => ({ ...edit, metadata }));
    } catch (error) {
      inform(messageOf(error));
      return [];
    }
  });
  const file = edits
    .map((edit) => edit.file)
    .sort()
    .at(-1);
  if (!file) return;
  // Only an edit that needs confirming opens the preview, and it starts unticked. An empty one spares the drafts that.
  // At the end of the last file, its row comes last and shows no text.
  const end = paper.sources.get(file)?.length ?? 0;
  const metadata = { label: 'Nothing else changes', needsConfirmation: true };
  const opener = { file, start: end, end, text: '', metadata };
  if (await vscode.workspace.applyEdit(await toWorkspaceEdit(paper, [...edits, opener]))) {
    const edited = await papers.read(root);
    await showChange(
      paper,
      [...drafted.keys()].flatMap(({ bookmark }) => bookmark.findIn(edited) ?? []),
    );
  }
}

/** Undo works only in a file that changed, and a paper's root often holds no figure. */
async function showChange(before: Paper, targets: readonly Target[]): Promise<void> {
  const changed = targets.filter(
    ({ paper, figure: { span } }) => paper.sources.get(span.file) !== before.sources.get(span.file),
  );
  const active = vscode.window.activeTextEditor?.document;
  const isShown = active && changed.some(({ figure }) => figure.span.file === fileOf(active));
  if (changed[0] && !isShown) await reveal(changed[0], captionPlace(changed[0]));
}
