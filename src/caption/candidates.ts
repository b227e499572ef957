/** Everything that could become a draft, checked against the evidence. */
import type { Completion } from '../model/types';
import { escapeLatex } from '../paper/escape';
import { plainText } from '../paper/plain-text';
import { splitSentences } from '../paper/sentences';
import type { Evidence } from './evidence';
import { nameWords } from './neighbours';
import { contentWords, rougeL, shareIn, wordsOf } from './overlap';
import { panelLetter, THIS_FIGURE } from './passages';
import { supportedSentences } from './repair';
import { asSentence, rewrittenMention, standingAlone } from './rules/from-mention';
import { adaptedCaption } from './rules/from-neighbour';
import { fromAxes, mainFacts } from './rules/from-picture';
import type { Support } from './support';

const MOST_MENTIONS = 3;
const MOST_WORDS = 110;
const REPEATED_SENTENCE = 0.85;
/** A sentence with this share of its words already in the caption adds nothing to it. */
const ALREADY_SAID = 0.6;

export type Origin = 'greedy' | 'sampled' | 'subject' | 'finding' | 'axes' | 'neighbour' | 'name';

/** A caption as its maker wrote it, less what the evidence does not support. */
export interface Proposal {
  readonly origin: Origin;
  readonly sentences: readonly string[];
  /** The model's mean log-probability a token. */
  readonly confidence?: number;
}

/** The first sentences of a proposal, perhaps with one more from the paper or the chart. */
export interface Candidate {
  readonly proposal: Proposal;
  readonly latex: string;
  readonly text: string;
  readonly sentenceCount: number;
  readonly isWhole: boolean;
  readonly added: 'text' | 'takeaway' | null;
}

function hasLoop(sentence: string): boolean {
  return /(?:^| )((?:\S+ ){2,12})\1\1|(?:^| )([a-z]{2,} )\2\2/.test(`${wordsOf(sentence).join(' ')} `);
}

function proposalOf(origin: Origin, latex: string | null | undefined, support: Support): Proposal[] {
  const sentences = supportedSentences(latex ?? '', support);
  const looping = sentences.findIndex(
    (sentence, index) =>
      hasLoop(sentence) || sentences.slice(0, index).some((earlier) => rougeL(earlier, sentence) > REPEATED_SENTENCE),
  );
  const kept = looping < 0 ? sentences : sentences.slice(0, looping);
  return kept.length > 0 ? [{ origin, sentences: kept }] : [];
}

function fromParts({ panel, parts }: Evidence): string | null {
  if (panel || parts.length === 0 || parts.includes('')) return null;
  return parts.map((part, index) => `${panelLetter(index)} ${asSentence(part)}`).join(' ');
}

function fromName({ names }: Evidence): string | null {
  const spelled = names.map((name) => name.replace(/(?<=\p{Ll})(?=\p{Lu})|[\s_:.-]+/gu, ' ').toLowerCase());
  const name = spelled.find((words) => nameWords([words]).filter((word) => /^\p{L}{4,}$/u.test(word)).length > 1);
  return name ? asSentence(escapeLatex(name)) : null;
}

export function ruleProposals(evidence: Evidence, support: Support): Proposal[] {
  const mentions = evidence.sentences
    .filter(({ offset }) => offset === 0)
    .toSorted((a, b) => a.priority - b.priority)
    .flatMap(({ latex }) => rewrittenMention(latex) ?? [])
    .flatMap(({ latex, presents }) => proposalOf(presents ? 'subject' : 'finding', latex, support));
  const proposals = [
    ...mentions.slice(0, MOST_MENTIONS),
    ...proposalOf('axes', fromAxes(evidence.readings) ?? fromParts(evidence), support),
    ...evidence.neighbours.flatMap((neighbour) =>
      proposalOf('neighbour', adaptedCaption(evidence, neighbour), support),
    ),
  ];
  return proposals.length > 0 ? proposals : proposalOf('name', fromName(evidence), support);
}

/** What a completion holds before it was cut off. */
export function finishedText({ text, finished }: Completion): string {
  return (finished ? text : splitSentences(text).slice(0, -1).join(' ')).replace(/\s+/g, ' ').trim();
}

export function modelProposals(completions: readonly Completion[], support: Support): Proposal[] {
  return completions.flatMap((completion, index) => {
    const { tokens } = completion;
    const confidence = tokens.reduce((sum, { logProbability }) => sum + logProbability, 0) / Math.max(1, tokens.length);
    const proposals = proposalOf(index === 0 ? 'greedy' : 'sampled', finishedText(completion), support);
    return proposals.map((proposal) => ({ ...proposal, confidence }));
  });
}

/** Sentences that can follow any lead: the findings beside a mention, and the chart's main point. */
function additions(evidence: Evidence, support: Support): { added: Candidate['added']; latex: string }[] {
  const fromText = evidence.sentences
    .filter(({ offset }) => offset === 0 || offset === 1)
    .toSorted((a, b) => a.priority - b.priority)
    .slice(0, MOST_MENTIONS)
    .map(({ latex, offset }) => (offset === 0 ? rewrittenMention(latex)?.latex : standingAlone(latex)))
    .filter((latex) => !latex?.includes(THIS_FIGURE) && !/\b(fig(ure)?s?|table)\b|\\\w*ref\b/i.test(latex ?? ''));
  const all = [
    ...fromText.map((latex) => ({ added: 'text' as const, latex })),
    { added: 'takeaway' as const, latex: escapeLatex(mainFacts(evidence.readings)[0] ?? '') },
  ];
  return all.flatMap(({ added, latex }) =>
    supportedSentences(latex ?? '', support).map((kept) => ({ added, latex: kept })),
  );
}

export function candidatesOf(proposals: readonly Proposal[], evidence: Evidence, support: Support): Candidate[] {
  const extras = additions(evidence, support);
  const candidates = new Map<string, Candidate>();
  const offer = (proposal: Proposal, sentences: readonly string[], added: Candidate['added']): void => {
    const latex = sentences.join(' ');
    const text = plainText(latex, support.paper.macros);
    const isWhole = sentences.length - (added ? 1 : 0) === proposal.sentences.length;
    const fits = sentences.length === 1 || wordsOf(text).length <= MOST_WORDS;
    if (fits && /\p{L}/u.test(text) && !candidates.has(latex)) {
      candidates.set(latex, { proposal, latex, text, sentenceCount: sentences.length, isWhole, added });
    }
  };
  for (const proposal of proposals) {
    proposal.sentences.forEach((last, index) => {
      const kept = proposal.sentences.slice(0, index + 1);
      offer(proposal, kept, null);
      if (index > 0 && kept.length < proposal.sentences.length) return;
      const said = new Set(contentWords(kept.join(' ')));
      for (const { added, latex } of extras.filter(
        (extra) => shareIn(contentWords(extra.latex), said) < ALREADY_SAID,
      )) {
        offer(proposal, [...kept.slice(0, -1), asSentence(last), latex], added);
      }
    });
  }
  return [...candidates.values()];
}
