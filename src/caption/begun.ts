/** Drafts that go on from what the author has typed. */
import type { Figure } from '../paper/types';
import type { Proposal } from './proposals';
import { writtenCaption } from './neighbours';
import { numbersIn } from './numbers';
import { contentWords } from './overlap';
import { asSentence } from './rules/from-mention';
import { keysIn, type Support } from './support';

/** The author vouches for the words, numbers and references that they typed. */
export function vouchedFor(support: Support, begun: string): Support {
  return {
    ...support,
    numbers: new Set([...support.numbers, ...numbersIn(begun)]),
    words: new Set([...support.words, ...contentWords(begun)]),
    keys: new Set([...support.keys, ...keysIn(begun)]),
    typed: `${support.typed} ${begun}`,
  };
}

/** A rule's caption can follow a finished sentence, or complete one that it happens to start with. */
export function goingOn(proposal: Proposal, begun: string): Proposal {
  const typed = begun.trim();
  const follows =
    typed !== '' && asSentence(typed).length === typed.length && !proposal.sentences[0]?.startsWith(typed);
  return follows ? { ...proposal, sentences: [typed, ...proposal.sentences] } : proposal;
}

/** The draft with its start spelled exactly as typed; null if it starts otherwise or adds nothing. */
export function asTyped(latex: string, begun: string): string | null {
  const typed = begun.replace(/\s+/g, ' ').trimStart();
  return latex.startsWith(typed) && latex.length > typed.length ? begun + latex.slice(typed.length) : null;
}

/** The caption so far, if it plainly breaks off: on a comma, a colon, dots, or a word such as "of". */
export function brokenOff({ caption }: Pick<Figure, 'caption'>): string | undefined {
  const latex = writtenCaption({ caption })?.latex ?? '';
  const typed = latex.replace(/\s*(\.\.\.|…|\\l?dots(\{\})?)$/, '');
  const endsOpen = /[,:]$|\s(of|the|an|for|and|with|to|in|on|by|versus|vs\.?|between|shows|that)$/.test(latex);
  return typed !== latex || endsOpen ? typed : undefined;
}
