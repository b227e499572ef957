import * as vscode from 'vscode';
import type { Rework } from '../caption/rework/types';
import { Bookmark } from './bookmark';
import { chooseTarget } from './choose-target';
import { command, inform, withProgress } from './command';
import { applyEdits } from './edits';
import { captionPlace, reveal } from './reveal';
import { ReworkCard } from './rework-card';
import type { Services } from './services';
import { type Target, type TargetArgument, wholeFigure } from './target';

interface Reworker {
  readonly doing: string;
  readonly done: string;
  readonly work: (target: Target, signal: AbortSignal, services: Services) => Promise<Rework>;
}

const REWORKERS: Readonly<Record<string, Reworker>> = {
  'cutline.addTakeaway': {
    doing: 'Reading the chart',
    done: 'Added to the caption',
    async work({ paper, figure }, signal, { reader }) {
      const { addTakeaway } = await import('../caption/rework/takeaway');
      return addTakeaway(paper, figure, reader, { signal });
    },
  },
  'cutline.shortenCaption': {
    doing: 'Shortening the caption',
    done: 'The shortened caption',
    async work({ paper, figure }) {
      const { shortenCaption } = await import('../caption/rework/shorten');
      return shortenCaption(paper, figure);
    },
  },
  'cutline.addShortCaption': {
    doing: 'Making a short caption',
    done: 'Added for the list of figures',
    async work({ paper, figure }) {
      const { addShortCaption } = await import('../caption/rework/short-caption');
      return addShortCaption(paper, figure);
    },
  },
  'cutline.addAltText': {
    doing: 'Writing alt text',
    done: 'Added as alt text',
    async work({ paper, figure }, signal, { reader, models }) {
      const { addAltText } = await import('../caption/rework/alt-text');
      return addAltText(paper, figure, { reader, model: await models.openQuietly() }, { signal });
    },
  },
};

export function registerRework(services: Services): vscode.Disposable {
  const { papers, cards } = services;
  const card = new ReworkCard(cards);

  async function rework(argument: TargetArgument | undefined, { doing, done, work }: Reworker): Promise<void> {
    const chosen = await chooseTarget(papers, argument);
    if (!chosen) return;
    const whole = wholeFigure(chosen);
    const bookmark = new Bookmark(papers, whole);
    try {
      cards.close();
      await reveal(whole, captionPlace(whole));
      const result = await withProgress(doing, (signal) =>
        applied(bookmark, signal, (target) => work(target, signal, services)),
      );
      const target = result.edits.length > 0 && (await bookmark.find());
      if (target) card.show(target, done, result);
      else if (result.note) inform(result.note);
    } finally {
      bookmark.dispose();
    }
  }

  return vscode.Disposable.from(
    ...Object.entries(REWORKERS).map(([id, reworker]) =>
      command(services, id, (argument?: TargetArgument) => rework(argument, reworker)),
    ),
    command(services, 'cutline.undoRework', () => card.undo()),
  );
}

/** Edits fit only the text that they were made for, so typing meanwhile starts the work again. */
async function applied(
  bookmark: Bookmark,
  signal: AbortSignal,
  work: (target: Target) => Promise<Rework>,
): Promise<Rework> {
  for (let target = await bookmark.find(); target;) {
    const result = await work(target);
    signal.throwIfAborted();
    const { paper } = target;
    target = await bookmark.find();
    if (result.edits.some(({ file }) => target?.paper.sources.get(file) !== paper.sources.get(file))) continue;
    if (result.edits.length > 0) await applyEdits(paper, result.edits);
    return result;
  }
  return { edits: [], note: 'The figure is no longer in the paper, so nothing was changed.' };
}
