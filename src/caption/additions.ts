/** The sentences that can be put after the start of a proposal to make a fuller caption. */
import { escapeLatex } from '../paper/escape';
import { plainText } from '../paper/plain-text';
import type { Brief } from './brief';
import { withoutLoans } from './doubts';
import { lentCaption, twinsOf } from './lending';
import { contentWords } from './overlap';
import type { Proposal } from './proposals';
import { laterSentences, supportedSentences } from './repair';
import { asSentence, printsFloat, rewrittenMention, standingAlone } from './rules/from-mention';
import { fromAxes, mainFacts } from './rules/from-picture';

const MOST_FINDINGS = 6;
/** What a twin says of one of its panels is a fact of its own. */
const NAMES_PANEL = /^\(?[a-z]([-–,][a-z])?[).:]|^\(?(top|bottom|left|right|middle)[\w ]{0,12}[):]/i;
const FEWEST_WORDS = 3;

export interface Addition {
  /** A finding is a mention; its context is a sentence beside one. A convention comes from a figure of the same series. */
  readonly kind: 'finding' | 'context' | 'takeaway' | 'axes' | 'convention' | 'subject';
  readonly latex: string;
  readonly text: string;
}

type Sentence = Pick<Addition, 'kind' | 'latex'>;

function findings({ evidence, support }: Brief): Sentence[] {
  return evidence.sentences
    .filter(({ offset, inCaption }) => offset !== null && offset >= -1 && !inCaption)
    .toSorted((a, b) => a.priority - b.priority)
    .flatMap(({ latex, offset }): Sentence[] => {
      const alone = offset === 0 ? rewrittenMention(latex)?.latex : standingAlone(latex);
      return alone ? [{ kind: offset === 0 ? 'finding' : 'context', latex: alone }] : [];
    })
    .filter(({ latex }) => !printsFloat(latex, support.paper.macros))
    .slice(0, MOST_FINDINGS);
}

/** The figures of a series share what their colours, lines and error bars mean. */
function conventions(brief: Brief): Sentence[] {
  const { evidence, support } = brief;
  return twinsOf(evidence)
    .flatMap((twin) => laterSentences(lentCaption(twin, evidence, support, Infinity), withoutLoans(brief)))
    .filter((latex) => !NAMES_PANEL.test(plainText(latex, support.paper.macros)))
    .map((latex) => ({ kind: 'convention', latex }));
}

export function additionsOf(proposals: readonly Proposal[], brief: Brief): Addition[] {
  const { evidence, support } = brief;
  const subjects = proposals.filter(({ origin }) => origin === 'alone');
  const sentences: Sentence[] = [
    ...findings(brief),
    { kind: 'takeaway', latex: escapeLatex(mainFacts(evidence.readings)[0] ?? '') },
    { kind: 'axes', latex: fromAxes(evidence.readings) ?? '' },
    ...conventions(brief),
    ...subjects.map(({ sentences: [lead = ''] }): Sentence => ({ kind: 'subject', latex: asSentence(lead) })),
  ];
  return sentences
    .map(({ kind, latex: proposed }) => {
      const latex = supportedSentences(proposed, support).join(' ');
      return { kind, latex, text: plainText(latex, support.paper.macros) };
    })
    .filter(({ text }) => contentWords(text).length >= FEWEST_WORDS);
}
