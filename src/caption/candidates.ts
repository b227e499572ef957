/** Everything that could become a draft: the start of a proposal, and what can follow it. */
import { plainText } from '../paper/plain-text';
import { type Addition, additionsOf } from './additions';
import type { Brief } from './brief';
import { cautious } from './doubts';
import { expectedOverlap } from './forecast/forecast';
import { contentWords, shareIn, wordsOf } from './overlap';
import type { Proposal } from './proposals';
import { asSentence } from './rules/from-mention';

const MOST_WORDS = 130;
const MOST_ADDITIONS = 4;
/** More sentences of the running text score a little better, but read as a paragraph and not as a caption. */
const MOST_FROM_TEXT = 2;
/** A sentence with this share of its words already in the caption adds nothing to it. */
const ALREADY_SAID = 0.6;

export interface Candidate {
  readonly proposal: Proposal;
  readonly latex: string;
  readonly text: string;
  readonly sentenceCount: number;
  /** True when it holds all of the proposal. */
  readonly isWhole: boolean;
  readonly added: readonly Addition[];
}

/** Each names a first panel, and the one that then has to follow. */
const PAIRED_PANELS = [
  [/(^|[.:] )\(?a[).:] /i, /\bb[).:,-]|-[b-l]\)/i],
  [/(^|[.:] )(left:|\(left\))/i, /\bright\b/i],
  [/(^|[.:] )(top:|\(top\))/i, /\bbottom\b/i],
] as const;

function isLopsided(text: string): boolean {
  return PAIRED_PANELS.some(([first, second]) => first.test(text) && !second.test(text));
}

function isFromText({ kind }: Addition): boolean {
  return kind === 'finding' || kind === 'context';
}

/** "Tea in cups." is not followed by "Tea in each cup over an hour." */
function restates({ text }: Addition, start: Candidate): boolean {
  const said = contentWords(start.text);
  const added = contentWords(text);
  return added[0] === said[0] || shareIn(said, new Set(added.slice(0, said.length))) === 1;
}

function followedBy(start: Candidate, addition: Addition): Candidate {
  return {
    ...start,
    latex: `${asSentence(start.latex)} ${addition.latex}`,
    text: `${asSentence(start.text)} ${addition.text}`,
    sentenceCount: start.sentenceCount + 1,
    added: [...start.added, addition],
  };
}

/** The start with each addition, and then with one more at a time for as long as that promises a closer caption. */
function fuller(start: Candidate, additions: readonly Addition[], { forecast }: Brief): Candidate[] {
  const found: Candidate[] = [];
  let last = { candidate: start, promise: 0 };
  while (last.candidate.added.length < MOST_ADDITIONS) {
    const said = new Set(contentWords(last.candidate.text));
    const hasRoom = last.candidate.added.filter(isFromText).length < MOST_FROM_TEXT;
    const longer = additions
      .filter((addition) => hasRoom || !isFromText(addition))
      .filter((addition) => shareIn(contentWords(addition.text), said) < ALREADY_SAID && !restates(addition, start))
      .map((addition) => followedBy(last.candidate, addition))
      .filter(({ text }) => wordsOf(text).length <= MOST_WORDS)
      .map((candidate) => ({ candidate, promise: expectedOverlap(candidate.text, forecast) }))
      .sort((a, b) => b.promise - a.promise);
    const [best] = longer;
    if (!best || best.promise <= last.promise) break;
    found.push(...(last.candidate === start ? longer : [best]).map(({ candidate }) => candidate));
    last = best;
  }
  return found;
}

function startsOf(proposal: Proposal, { support }: Brief): Candidate[] {
  return proposal.sentences
    .map((_, index): Candidate => {
      const latex = proposal.sentences.slice(0, index + 1).join(' ');
      const [text, isWhole] = [plainText(latex, support.paper.macros), index === proposal.sentences.length - 1];
      return { proposal, latex, text, sentenceCount: index + 1, isWhole, added: [] };
    })
    .filter(
      ({ text, sentenceCount }) => /\p{L}/u.test(text) && (sentenceCount === 1 || wordsOf(text).length <= MOST_WORDS),
    );
}

export function candidatesOf(proposed: readonly Proposal[], brief: Brief): Candidate[] {
  const checked = cautious(proposed, brief);
  // A file's name is the last resort.
  const worded = checked.filter(({ origin }) => origin !== 'name');
  const proposals = worded.length > 0 ? worded : checked;
  const additions = additionsOf(proposals, brief);
  const candidates = new Map<string, Candidate>();
  for (const start of proposals.flatMap((proposal) => startsOf(proposal, brief))) {
    if (candidates.has(start.latex)) continue;
    const grows = start.sentenceCount === 1 || start.isWhole;
    for (const candidate of [start, ...(grows ? fuller(start, additions, brief) : [])]) {
      if (!candidates.has(candidate.latex) && !isLopsided(candidate.text)) candidates.set(candidate.latex, candidate);
    }
  }
  return [...candidates.values()];
}
