import * as vscode from 'vscode';
import type { Rework } from '../caption/rework/types';
import { Bookmark } from './bookmark';
import { chooseTarget } from './choose-target';
import { command, inform, withProgress } from './command';
import { applyEdits } from './edits';
import { captionPlace, reveal } from './reveal';
import type { Services } from './services';
import { type Target, type TargetArgument, wholeFigure } from './target';

type Reworker = (target: Target, signal: AbortSignal) => Promise<Rework>;

export function registerRework(services: Services): vscode.Disposable {
  const { reader, models } = services;
  const register = (id: string, title: string, reworker: Reworker): vscode.Disposable =>
    command(services, id, (argument?: TargetArgument) => rework(services, argument, title, reworker));

  return vscode.Disposable.from(
    register('cutline.addTakeaway', 'Reading the chart', async ({ paper, figure }, signal) => {
      const { addTakeaway } = await import('../caption/rework/takeaway');
      return addTakeaway(paper, figure, reader, { signal });
    }),
    register('cutline.shortenCaption', 'Shortening the caption', async ({ paper, figure }) => {
      const { shortenCaption } = await import('../caption/rework/shorten');
      return shortenCaption(paper, figure);
    }),
    register('cutline.addShortCaption', 'Making a short caption', async ({ paper, figure }) => {
      const { addShortCaption } = await import('../caption/rework/short-caption');
      return addShortCaption(paper, figure);
    }),
    register('cutline.addAltText', 'Writing alt text', async ({ paper, figure }, signal) => {
      const { addAltText } = await import('../caption/rework/alt-text');
      return addAltText(paper, figure, { reader, model: await models.openQuietly() }, { signal });
    }),
  );
}

async function rework(
  { papers }: Services,
  argument: TargetArgument | undefined,
  title: string,
  reworker: Reworker,
): Promise<void> {
  const chosen = await chooseTarget(papers, argument);
  if (!chosen) return;
  const whole = wholeFigure(chosen);
  const bookmark = new Bookmark(papers, whole);
  try {
    await reveal(whole, captionPlace(whole));
    await withProgress(title, async (signal) => {
      // Edits fit only the text that they were made for, so typing meanwhile starts the work again.
      for (let target = await bookmark.find(); target;) {
        const { edits, note } = await reworker(target, signal);
        signal.throwIfAborted();
        const { paper } = target;
        target = await bookmark.find();
        if (edits.some(({ file }) => target?.paper.sources.get(file) !== paper.sources.get(file))) continue;
        if (edits.length > 0) await applyEdits(paper, edits);
        if (note) inform(note);
        return;
      }
      inform('The figure is no longer in the paper, so nothing was changed.');
    });
  } finally {
    bookmark.dispose();
  }
}
