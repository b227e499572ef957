/** Takes out of a caption what its evidence does not support, cutting as little as grammar allows. */
import { splitSentences } from '../paper/sentences';
import { isValidLatex } from '../paper/validate';
import { atomsOf } from './atoms';
import { isFunctionWord } from './overlap';
import { isSupported, type Support } from './support';

/** In words. A lead names the subject and survives the loss of a phrase; a later sentence has to keep more. */
const SHORTEST_HEAD = { lead: 3, later: 6 } as const;
const OPENS_PHRASE =
  /^(with|for|at|after|over|using|when|where|which|while|from|on|under|in|during|across|as|and|but|averaged|trained|given|computed|obtained|assuming|compared|see)$/;
// A sentence cannot end on one of these: what was cut completed it.
const NEEDS_MORE =
  /^(\w+ed|set|shown|given|drawn|taken|run|correspond(s|ing)?|depend(s|ing)?|function|between|respect|only|about|same|equal|up|versus|vs\.?|rises?|falls?|peaks?|ranges?|varies|goes|off|lies?|represents?|indicates?|denotes?|uses?|\W*)$/i;
const PANEL_LABEL = /^(\\text\w+\{|\\emph\{|\{\\\w+ )?\(?[a-z]\)?[.}]+$/i;
const STYLED = /^(\\(?:textbf|textit|emph|textsc)\{|\{\\(?:bf|it|em|bfseries)\s+)(.*)\}([.:]?)$/s;

// What is left of "as described in \cite{x}." once the citation is gone.
const DANGLING = /(?:^| )(?:of|from|by|in|at|and|for|the|to|with|see|is|are|[-–]+)\.$/;

function isSound(latex: string, support: Support): boolean {
  return !DANGLING.test(latex) && isSupported(latex, support);
}

function balance(text: string): number {
  return text.split('(').length - text.split(')').length;
}

function isComplete(head: string): boolean {
  return balance(head) === 0 && !/\b(between|both)\b(?!.*\band\b)/.test(head);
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

/** "At 10, 20 and 30 K" must not become "At 10". */
function isInsideList(atoms: readonly string[], cut: number): boolean {
  const [before = '', ...after] = atoms.slice(cut - 1, cut + 2);
  const next = /^(and|or)$/.test(after[0] ?? '') ? after[1] : after[0];
  return /\d/.test(before) && /^\W*\d/.test(next ?? '');
}

/** The sentence up to the phrase that holds atom `at`. */
function withoutTail(atoms: readonly string[], at: number, shortest: number): string[] | null {
  for (let cut = at; cut >= shortest; cut--) {
    const last = atoms[cut - 1] ?? '';
    const word = last.replace(/[,;:]$/, '');
    const head = [...atoms.slice(0, cut - 1), `${word}.`];
    const atBreak = (word !== last || OPENS_PHRASE.test(atoms[cut] ?? '')) && !isInsideList(atoms, cut);
    const leadsIn = /^(for|in|when|if|as|at|with|while|after|although|since|here|note)$/i.test(atoms[0] ?? '');
    if (atBreak && !leadsIn && !NEEDS_MORE.test(word) && !isFunctionWord(word) && isComplete(head.join(' '))) {
      return head;
    }
  }
  return null;
}

function repairedSentence(sentence: string, support: Support, shortest: number): string | null {
  if (isSound(sentence, support)) return isValidLatex(sentence, support.paper.macros) ? sentence : null;
  const atoms = atomsOf(sentence);
  const [, opening, inner, stop = ''] = (atoms.length === 1 && STYLED.exec(sentence)) || [];
  if (opening && inner) {
    const repaired = repairedSentence(inner, support, shortest);
    return repaired && `${opening}${stop ? repaired.replace(/\.$/, '') : repaired}}${stop}`;
  }
  const at = atoms.findIndex((atom) => !isSound(atom, support));
  const shorter =
    at < 0 ? null : (withoutBrackets(atoms, at) ?? withoutCount(atoms, at) ?? withoutTail(atoms, at, shortest));
  return shorter && repairedSentence(shorter.join(' '), support, shortest);
}

/** A panel's label, such as "A.", is no sentence: it stays or goes with the one after it. */
function labelledSentences(latex: string): string[] {
  let label = '';
  return splitSentences(latex).flatMap((sentence) => {
    const joined = label + sentence;
    label = PANEL_LABEL.test(sentence) ? `${joined} ` : '';
    return label ? [] : joined;
  });
}

/** Those after the first that can stay. */
export function laterSentences(latex: string, support: Support): string[] {
  return labelledSentences(latex)
    .slice(1)
    .flatMap((sentence) => repairedSentence(sentence, support, SHORTEST_HEAD.later) ?? []);
}

/** The sentences that can stay; none when the first cannot, since the rest lean on it. */
export function supportedSentences(latex: string, support: Support): string[] {
  const lead = repairedSentence(labelledSentences(latex)[0] ?? '', support, SHORTEST_HEAD.lead);
  return lead ? [lead, ...laterSentences(latex, support)] : [];
}
