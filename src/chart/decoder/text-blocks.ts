import type { SceneText } from '../../graphics/types';
import { sortBy } from '../lists';
import { gap, union } from './geometry';

/** The space between two lines of one label, in text heights. OCR gives the boxes of the ink, so it varies with the letters. */
const LINE_GAP = 0.65;

/** Joins the lines of wrapped labels that OCR has read one by one, where `mayJoin` allows it. */
export function blocksOfLines(
  lines: readonly SceneText[],
  mayJoin: (line: SceneText, next: SceneText) => boolean,
): SceneText[] {
  const blocks: SceneText[][] = [];
  for (const next of sortBy(lines, ({ box }) => box.top)) {
    const block = blocks.find((candidate) => {
      const line = candidate.at(-1);
      return (
        line &&
        gap(line.box, next.box, 'x') < 0 &&
        gap(line.box, next.box, 'y') < LINE_GAP * Math.max(line.size, next.size) &&
        mayJoin(line, next)
      );
    });
    if (block) block.push(next);
    else blocks.push([next]);
  }
  return blocks.flatMap((block) =>
    block[0]
      ? { ...block[0], text: block.map(({ text }) => text).join(' '), box: union(block.map(({ box }) => box)) }
      : [],
  );
}
