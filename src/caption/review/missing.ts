import type { Paper } from '../../paper/types';
import type { DraftRequest } from '../types';
import { holdsOnlyPlaceholder, missingCaption } from './caption-rules';

/**
 * Whether a caption is still to write, as the checks see it: a listing with its own caption needs none.
 * Nor does a panel with no `\caption` at all, since one would add a letter under it.
 */
export function awaitsCaption({ paper, figure, panel }: DraftRequest): boolean {
  if (panel) return panel.caption?.latex === '';
  return missingCaption(paper)(figure).length > 0 || holdsOnlyPlaceholder(figure);
}

/** Each such figure, followed by its panels. */
export function missingCaptions(paper: Paper): DraftRequest[] {
  return paper.figures
    .flatMap((figure) => [{ paper, figure }, ...figure.panels.map((panel) => ({ paper, figure, panel }))])
    .filter(awaitsCaption);
}
