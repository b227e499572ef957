/** Takes out of a caption what its evidence does not support, cutting as little as grammar allows. */
import { splitSentences } from '../paper/sentences';
import { isValidLatex } from '../paper/validate';
import { atomsOf } from './atoms';
import { isFunctionWord } from './overlap';
import { isSupported, type Support } from './support';

const SHORTEST_HEAD = 3;
const OPENS_PHRASE =
  /^(with|for|at|after|over|using|when|where|which|while|from|on|under|in|during|across|as|and|but|averaged|trained|given|computed|obtained|assuming|compared|see)$/;
// A sentence cannot end on one of these: what was cut completed it.
const NEEDS_MORE =
  /^(\w+ed|set|shown|given|drawn|taken|run|correspond(s|ing)?|depend(s|ing)?|function|between|respect|only|about|same|equal|up|versus|vs\.?|rises?|falls?|peaks?|ranges?|varies|goes|off|lies?|represents?|indicates?|denotes?|uses?|\W*)$/i;
const STYLED = /^(\\(?:textbf|textit|emph|textsc)\{|\{\\(?:bf|it|em|bfseries)\s+)(.*)\}([.:]?)$/s;

function balance(text: string): number {
  return text.split('(').length - text.split(')').length;
}

/** The atoms without the bracketed aside that holds atom `at`; null if there is none. */
function withoutBrackets(atoms: readonly string[], at: number): string[] | null {
  const open = atoms.findLastIndex((atom, index) => index <= at && atom.startsWith('('));
  const close = atoms.findIndex((_, index) => index >= open && balance(atoms.slice(open, index + 1).join('')) <= 0);
  const ending = /\)([.,;:]*)$/.exec(atoms[close] ?? '');
  if (open < 1 || close < at || !ending) return null;
  return [...atoms.slice(0, open - 1), `${atoms[open - 1] ?? ''}${ending[1] ?? ''}`, ...atoms.slice(close + 1)];
}

/** "The mean over 10 runs" still holds as "the mean over runs". */
function withoutCount(atoms: readonly string[], at: number): string[] | null {
  const [before = '', count = '', ...after] = atoms.slice(Math.max(0, at - 1), at + 3);
  const isCount = /^(the|over|across|all|for|of)$/i.test(before) && /^\$?(\d+|[a-z]+)\$?$/.test(count);
  const counted =
    /^(\w+ )?(runs|seeds|trials|models|methods|algorithms|datasets|tasks|cases|experiments|samples|\w+(ions|ures|ies))\b/;
  return isCount && counted.test(after.join(' ')) ? atoms.toSpliced(at, 1) : null;
}

/** The sentence up to the phrase that holds atom `at`. */
function withoutTail(atoms: readonly string[], at: number): string[] | null {
  for (let cut = at; cut >= SHORTEST_HEAD; cut--) {
    const last = atoms[cut - 1] ?? '';
    const word = last.replace(/[,;:]$/, '');
    const head = [...atoms.slice(0, cut - 1), `${word}.`];
    const atBreak = word !== last || OPENS_PHRASE.test(atoms[cut] ?? '');
    const leadsIn = /^(for|in|when|if|as|at|with|while|after|although|since|here|note)$/i.test(atoms[0] ?? '');
    if (atBreak && !leadsIn && !NEEDS_MORE.test(word) && !isFunctionWord(word) && balance(head.join('')) === 0) {
      return head;
    }
  }
  return null;
}

function repairedSentence(sentence: string, support: Support, isLead: boolean): string | null {
  if (isSupported(sentence, support)) return isValidLatex(sentence, support.paper.macros) ? sentence : null;
  const atoms = atomsOf(sentence);
  const [, opening, inner, stop = ''] = (atoms.length === 1 && STYLED.exec(sentence)) || [];
  if (opening && inner) {
    const repaired = repairedSentence(inner, support, isLead);
    return repaired && `${opening}${stop ? repaired.replace(/\.$/, '') : repaired}}${stop}`;
  }
  const at = atoms.findIndex((atom) => !isSupported(atom, support));
  // A lead names the subject and survives the loss of a phrase; a later sentence is usually there for its number.
  const shorter =
    at < 0 ? null : (withoutBrackets(atoms, at) ?? withoutCount(atoms, at) ?? (isLead ? withoutTail(atoms, at) : null));
  return shorter && repairedSentence(shorter.join(' '), support, isLead);
}

/** The sentences that can stay; none when the first cannot, since the rest lean on it. */
export function supportedSentences(latex: string, support: Support): string[] {
  const sentences = splitSentences(latex).map((sentence, index) => repairedSentence(sentence, support, index === 0));
  return sentences[0] ? sentences.filter((sentence) => sentence !== null) : [];
}
