/** A caption from the same series of figures, with the words that tell the two figures apart exchanged. */
import { escapeLatex } from '../../paper/escape';
import { type Evidence, type Neighbour, pictureWords } from '../evidence';
import { jaccard } from '../overlap';
import { withoutAsides } from '../passages';
import { asSentence } from './from-mention';

const MOST_CHANGES = 2;
/** Only in pictures this alike does a label's place tell which label it replaces. */
const TWIN_PICTURES = 0.5;

function pieces(name: string): string[] {
  return name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').match(/\p{L}+|\d+(?:\.\d+)?/gu) ?? [];
}

/** What has to be exchanged to turn one name into another of the same build. */
function changes(theirs: string, ours: string): [from: string, to: string][] {
  const [from, to] = [pieces(theirs), pieces(ours)];
  const changed = from.flatMap((piece, index): [string, string][] => {
    const other = to[index] ?? '';
    return piece.toLowerCase() !== other.toLowerCase() && /\d/.test(piece) === /\d/.test(other) ? [[piece, other]] : [];
  });
  return from.length === to.length && changed.length <= Math.min(MOST_CHANGES, from.length - 1) ? changed : [];
}

function wholeWord(word: string): RegExp {
  return new RegExp(String.raw`(?<![\p{L}\d\\.:_])${word.replace('.', '\\.')}(?![\p{L}\d]|\.\d)`, 'giu');
}

/** Null when the caption holds none of the words that differ. */
export function adaptedCaption(evidence: Evidence, neighbour: Neighbour): string | null {
  const words = pictureWords(evidence.readings);
  const ownText = [...evidence.sentences.map(({ text }) => text), ...words].join(' ');
  const paired = (theirs: readonly string[], ours: readonly string[]): [string, string][] =>
    theirs.flatMap((name, index) => (ours.includes(name) ? [] : changes(name, ours[index] ?? '')));
  const isTwin = jaccard(words, neighbour.words) >= TWIN_PICTURES;
  const exchanges = new Map([
    ...(isTwin ? paired(neighbour.words, words) : []),
    ...paired(neighbour.names, evidence.names),
  ]);
  const caption = withoutAsides(neighbour.caption.latex);
  let adapted = caption;
  for (const [from, to] of exchanges) {
    // A file name's piece may be a serial number or a clipped word: the paper or the picture has to spell it too.
    const spelled = wholeWord(to).exec(ownText)?.[0];
    if (!spelled || /^\d$/.test(from) || wholeWord(to).test(caption)) continue;
    adapted = adapted.replace(wholeWord(from), () => escapeLatex(spelled));
  }
  return adapted === caption ? null : asSentence(adapted);
}
