/** A neighbour's caption with its own facts blanked out, so that the model can borrow its style and nothing else. */
import { splitSentences } from '../paper/sentences';
import { clipped } from './atoms';
import { type Evidence, type Neighbour, pictureWords } from './evidence';
import { nameWords } from './neighbours';
import { NUMBER, numbersIn } from './numbers';
import { contentWords } from './overlap';
import { withoutAsides } from './passages';
import { POINTER, type Support } from './support';

/** From this likeness on, two figures mostly belong to one series and share much of their captions. */
export const SAME_SERIES = 0.9;
/** LaTeX takes no bare `#`, so a blank that the model copies can never pass the checks. */
const BLANK = '#';
const PIECE = new RegExp(String.raw`${POINTER.source}|\\[a-zA-Z]+|${NUMBER.source}|\p{L}+`, 'giu');

/** File names hold these whatever the figure shows. */
const COMMON_NAMES = new Set([
  'image',
  'plot',
  'result',
  'example',
  'diagram',
  'comparison',
  'graph',
  'vs',
  'data',
  'model',
  'time',
]);

export function twinsOf({ neighbours }: Evidence): Neighbour[] {
  return neighbours.filter(({ likeness }) => likeness > SAME_SERIES);
}

/** Words of the neighbour's names, and of a picture much like this one, that this figure's evidence lacks. */
function theirWords({ names, words }: Neighbour, evidence: Evidence, support: Support): Set<string> {
  const own = new Set(pictureWords(evidence.readings));
  const differing = words.some((word) => own.has(word)) ? words.filter((word) => !own.has(word)) : [];
  return new Set(
    nameWords([...names, ...differing]).filter(
      (word) => word.length > 1 && !COMMON_NAMES.has(word) && !support.words.has(word),
    ),
  );
}

function wholeSentences(latex: string, room: number): string {
  const sentences = splitSentences(latex);
  const fitting = sentences.filter((_, index) => sentences.slice(0, index + 1).join(' ').length <= room);
  return fitting.join(' ') || clipped(latex, room);
}

export function lentCaption(neighbour: Neighbour, evidence: Evidence, support: Support, room: number): string {
  const theirs = theirWords(neighbour, evidence, support);
  const isTheirs = (piece: string): boolean => {
    const [number] = numbersIn(piece);
    return number === undefined ? theirs.has(contentWords(piece)[0] ?? '') : !support.numbers.has(number);
  };
  return wholeSentences(withoutAsides(neighbour.caption.latex), room).replace(PIECE, (piece) =>
    !piece.startsWith('\\') && isTheirs(piece) ? BLANK : piece,
  );
}
