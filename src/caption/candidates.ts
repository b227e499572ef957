/** Everything that could become a draft, checked against the evidence. */
import type { Completion } from '../model/types';
import { escapeLatex } from '../paper/escape';
import { plainText } from '../paper/plain-text';
import { splitSentences } from '../paper/sentences';
import { type Addition, additionsOf } from './additions';
import type { Evidence } from './evidence';
import { nameWords } from './neighbours';
import { contentWords, rougeL, shareIn, wordsOf } from './overlap';
import { panelLetter, THIS_FIGURE } from './passages';
import { supportedSentences } from './repair';
import { asSentence, rewrittenMention } from './rules/from-mention';
import { adaptedCaption } from './rules/from-neighbour';
import { fromAxes } from './rules/from-picture';
import type { Support } from './support';

const MOST_MENTIONS = 3;
const MOST_WORDS = 130;
const REPEATED_SENTENCE = 0.85;
/** A sentence with this share of its words already in the caption adds nothing to it. */
const ALREADY_SAID = 0.6;

/** What the model wrote: greedily, by sampling, or on from the opening that it wrote without neighbours. */
export interface Answer extends Completion {
  readonly origin: 'greedy' | 'sampled' | 'alone';
}

type Origin = Answer['origin'] | 'subject' | 'finding' | 'axes' | 'neighbour' | 'name';

/** A caption as its maker wrote it, less what the evidence does not support. */
export interface Proposal {
  readonly origin: Origin;
  readonly sentences: readonly string[];
  /** Absent for a rule's. */
  readonly answer?: Answer;
}

/** The first sentences of a proposal, perhaps with one more from the paper or the chart. */
export interface Candidate {
  readonly proposal: Proposal;
  readonly latex: string;
  readonly text: string;
  readonly sentenceCount: number;
  readonly isWhole: boolean;
  readonly added: Addition['kind'] | null;
}

function hasLoop(sentence: string): boolean {
  return /(?:^| )((?:\S+ ){2,12})\1\1|(?:^| )([a-z]{2,} )\2\2|([a-z]{2,8})\3{3}/.test(
    `${wordsOf(sentence).join(' ')} `,
  );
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
    .filter(({ offset, inCaption }) => offset === 0 && !inCaption)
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

export function modelProposals(answers: readonly Answer[], support: Support): Proposal[] {
  return answers.flatMap((answer) => {
    const whole = answer.finished ? answer.text : splitSentences(answer.text).slice(0, -1).join(' ');
    return proposalOf(
      answer.origin,
      whole.replace(/\s+/g, ' ').replaceAll(`${THIS_FIGURE} (`, '(').trim(),
      support,
    ).map((kept) => ({ ...kept, answer }));
  });
}

export function candidatesOf(proposals: readonly Proposal[], evidence: Evidence, support: Support): Candidate[] {
  const extras = additionsOf(evidence, support);
  const candidates = new Map<string, Candidate>();
  const offer = (proposal: Proposal, kept: readonly string[], addition?: Addition): void => {
    const said = new Set(contentWords(kept.join(' ')));
    const more = addition?.sentences.filter((one) => shareIn(contentWords(one), said) < ALREADY_SAID) ?? [];
    const sentences = more.length > 0 ? [...kept.map(asSentence), ...more] : kept;
    const latex = sentences.join(' ');
    if (candidates.has(latex)) return;
    const text = plainText(latex, support.paper.macros);
    const fits = sentences.length === 1 || wordsOf(text).length <= MOST_WORDS;
    if (!fits || isLopsided(text) || !/\p{L}/u.test(text)) return;
    const isWhole = kept.length === proposal.sentences.length;
    candidates.set(latex, {
      proposal,
      latex,
      text,
      sentenceCount: sentences.length,
      isWhole,
      added: addition?.kind ?? null,
    });
  };
  for (const proposal of proposals) {
    const starts = proposal.sentences.map((_, index) => proposal.sentences.slice(0, index + 1));
    for (const kept of starts) offer(proposal, kept);
    for (const addition of extras) {
      offer(proposal, proposal.sentences.slice(0, 1), addition);
      offer(proposal, proposal.sentences, addition);
    }
  }
  return [...candidates.values()];
}
