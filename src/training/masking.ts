/** Smith-Waterman local alignment, to take copies of a caption out of the evidence that it is learned from. */
import { atomsOf } from '../caption/atoms';
import { wordsOf } from '../caption/overlap';

const MATCH = 2;
const MISMATCH = -1;
const GAP = -1;
/** The share of a perfect score from which a passage counts as a copy. */
const COPY = 0.8;
/** Shorter captions only name their subject, and the text has to name it too. */
const SHORTEST_COPY = 6;

interface Alignment {
  readonly score: number;
  readonly start: number;
  readonly end: number;
}

function bestAlignment(passage: readonly string[], caption: readonly string[]): Alignment {
  let best: Alignment = { score: 0, start: 0, end: 0 };
  let previous: Alignment[] = [];
  passage.forEach((word, index) => {
    const fresh: Alignment = { score: 0, start: index, end: index };
    const row: Alignment[] = [];
    caption.forEach((other, column) => {
      const extended = (from: Alignment | undefined, gain: number): Alignment => {
        const { score, start } = from?.score ? from : fresh;
        return { score: score + gain, start, end: index + 1 };
      };
      const cell = [
        extended(previous[column - 1], word === other ? MATCH : MISMATCH),
        extended(previous[column], GAP),
        extended(row[column - 1], GAP),
      ].reduce((a, b) => (b.score > a.score ? b : a), fresh);
      row.push(cell);
      if (cell.score > best.score) best = cell;
    });
    previous = row;
  });
  return best;
}

export function withoutCopies(passage: string, caption: string): string {
  const spelled = (atoms: readonly string[]): string[] => atoms.map((atom) => wordsOf(atom).join('') || atom);
  const [atoms, target] = [atomsOf(passage), spelled(atomsOf(caption))];
  if (target.length < SHORTEST_COPY) return passage;
  const { score, start, end } = bestAlignment(spelled(atoms), target);
  if (score < COPY * MATCH * target.length) return passage;
  return withoutCopies(atoms.toSpliced(start, end - start).join(' '), caption);
}
