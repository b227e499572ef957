/** Captions as the rules and the model propose them, less what the evidence does not support. */
import type { Completion } from '../model/types';
import { escapeLatex } from '../paper/escape';
import { splitSentences } from '../paper/sentences';
import { withCommands } from './characters';
import type { Evidence } from './evidence';
import { lentCaption, twinsOf } from './lending';
import { nameWords } from './neighbours';
import { contentWords, rougeL, wordsOf } from './overlap';
import { panelLetter, THIS_FIGURE } from './passages';
import { supportedSentences } from './repair';
import { asSentence, printsFloat, rewrittenMention } from './rules/from-mention';
import { adaptedCaption } from './rules/from-neighbour';
import { fromAxes } from './rules/from-picture';
import type { Support } from './support';

const MOST_MENTIONS = 3;
const REPEATED_SENTENCE = 0.85;
const LOOP = /(?:^| )((?:\S+ ){2,12})\1\1|(?:^| )([a-z]{2,} )\2\2|([a-z]{2,8})\3{3}/;
const SYMBOL_AND_ITSELF = /(\$[^$]+\$|\\\([^ ]+\\\)) (?:and|or|versus|against) \1/;
/** The prompt's "this figure (b)", bracketed or not, is "(b)" in the figure's own caption. */
const OWN_PANEL = new RegExp(String.raw`\(${THIS_FIGURE} (\([a-z]\))\)|${THIS_FIGURE} (?=\()`, 'g');

export interface Answer extends Completion {
  /** `alone` was written without the neighbours in sight. */
  readonly origin: 'greedy' | 'sampled' | 'alone';
  /** True for a general model that was shown the picture, and so may speak of its colours and layout. */
  readonly hasSeen?: boolean;
}

type Origin = Answer['origin'] | 'subject' | 'finding' | 'axes' | 'neighbour' | 'twin' | 'name';

export interface Proposal {
  readonly origin: Origin;
  readonly sentences: readonly string[];
  /** Absent for a rule's. */
  readonly answer?: Answer;
  /** True once the words that it took from a neighbour, and that are unlikely to hold here, have been cut. */
  readonly isTrimmed?: boolean;
}

function hasLoop(sentence: string): boolean {
  const words = `${wordsOf(sentence).join(' ')} `;
  return LOOP.test(words) || SYMBOL_AND_ITSELF.test(sentence);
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

/**
 * A twin's subject must share a word with this figure's evidence. A caption that points at this figure says how its
 * own differs, and so is false here.
 */
function fromTwins(evidence: Evidence, support: Support): Proposal[] {
  if (evidence.sentences.some(({ inCaption }) => inCaption)) return [];
  // The short words of other languages are mostly grammar, which contentWords knows only in English.
  const isShared = (word: string): boolean => !/^[a-z]{1,3}$/.test(word) && support.words.has(word);
  return twinsOf(evidence)
    .flatMap((twin) => proposalOf('twin', lentCaption(twin, evidence, support, Infinity), support))
    .filter(({ sentences: [lead = ''] }) => contentWords(lead).some(isShared));
}

export function ruleProposals(evidence: Evidence, support: Support): Proposal[] {
  const mentions = evidence.sentences
    .filter(({ offset, inCaption }) => offset === 0 && !inCaption)
    .toSorted((a, b) => a.priority - b.priority)
    .flatMap(({ latex }) => rewrittenMention(latex) ?? [])
    .filter(({ latex }) => !printsFloat(latex, support.paper.macros))
    .flatMap(({ latex, presents }) => proposalOf(presents ? 'subject' : 'finding', latex, support));
  const proposals = [
    ...mentions.slice(0, MOST_MENTIONS),
    ...proposalOf('axes', fromAxes(evidence.readings) ?? fromParts(evidence), support),
    ...evidence.neighbours.flatMap((neighbour) =>
      proposalOf('neighbour', adaptedCaption(evidence, neighbour), support),
    ),
    ...fromTwins(evidence, support),
  ];
  return proposals.length > 0 ? proposals : proposalOf('name', fromName(evidence), support);
}

export function modelProposals(answers: readonly Answer[], support: Support): Proposal[] {
  return answers.flatMap((answer) => {
    const whole = answer.finished ? answer.text : splitSentences(answer.text).slice(0, -1).join(' ');
    const latex = whole.replace(/\s+/g, ' ').replace(OWN_PANEL, '$1').trim();
    return proposalOf(answer.origin, withCommands(latex, support.typed), support).map((kept) => ({ ...kept, answer }));
  });
}

export function isWritten({ answer }: Proposal): boolean {
  return answer !== undefined;
}
