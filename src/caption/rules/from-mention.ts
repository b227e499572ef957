/** A sentence that mentions a figure, rewritten as its caption. */
import type { Macros } from '../../paper/macros';
import { plainText } from '../../paper/plain-text';
import { isFunctionWord } from '../overlap';
import { THIS_FIGURE } from '../passages';

const PANEL = String.raw`(?: ?\((?:[a-z](?:[,–-]+ ?[a-z])*|(?:top|bottom|left|right|middle|upper|lower)[\w -]{0,12})\)(?:[,–-]+[a-z]\b)*)?`;
const HERE = String.raw`(?:the (?:\w+ ){1,3}(?:of|in) )?${THIS_FIGURE}${PANEL}`;
const ADVERB = String.raw`(?:(?:\w+ly|also|then|now|first|further|below|above) )?`;
const SHOWS = String.raw`(?:show|plot|illustrate|depict|present|display|summari[sz]e|visuali[sz]e|report|give|provide|contain|demonstrate|describe|sketch|outline|highlight|indicate|reveal|represent|confirm|suggest|list|detail|see|observe|note|find)`;
const SHOWN = String.raw`(?:shown|plotted|illustrated|depicted|presented|displayed|summari[sz]ed|visuali[sz]ed|reported|given|provided|demonstrated|described|sketched|outlined|highlighted|represented|listed|detailed|seen|found|observed|drawn|compared|schemati[sz]ed|exemplified|pictured|visible|evident|indicated)`;
const CONNECTIVE =
  /^(?:(?:however|finally|further(?:more)?|moreover|additionally|in (?:addition|contrast|particular|fact)|for (?:example|instance|comparison)|as (?:an example|expected)|similarly|next|first(?:ly)?|second(?:ly)?|last(?:ly)?|also|then|thus|hence|therefore|indeed|here|note that|specifically|interestingly|in other words|consequently|nevertheless|on the other hand)\b[,:]?\s+)+/i;

function pattern(source: string): RegExp {
  return new RegExp(source, 'i');
}

/** Each leaves the figure's subject. */
const PRESENTING: readonly (readonly [RegExp, string])[] = [
  [pattern(String.raw`^.*${HERE},? (?:which|where we) ${ADVERB}${SHOWS}s? (?:that )?(.+)`), '$1'],
  [pattern(String.raw`^(?:in )?${HERE},? (?:we )?${ADVERB}compares? (.+)`), 'Comparison of $1'],
  [
    pattern(
      String.raw`^(?:[^,]+, )?(?:(?:in|from) )?${HERE},? (?:(?:we|I|one) (?:can |have )?)?${ADVERB}${SHOWS}(?:s|n|d|ed|ted)?,? (?:that )?(.+)`,
    ),
    '$1',
  ],
  [
    pattern(String.raw`^(?:we|I) ${ADVERB}${SHOWS} (?:that )?(?:in ${HERE},? (?:that )?(.+)|(.+?),? in ${HERE}(.*))`),
    '$1$2$3',
  ],
  [
    pattern(
      String.raw`^(.+?)(?<!\b(?:as|which|that|this|these|it|they|and)),? (?:is|are|can be) ${ADVERB}${SHOWN} ${ADVERB}(?:in|on|by) ${HERE}(.*)`,
    ),
    '$1$2',
  ],
  [pattern(String.raw`^in ${HERE},? (.+?) (?:is|are) ${ADVERB}${SHOWN}\b(.*)`), '$1$2'],
  [pattern(String.raw`^${HERE} is (an? .+|the .+)`), '$1'],
  [pattern(String.raw`^(?:let us |we )?consider (.+?),? (?:as )?${SHOWN} in ${HERE}(.*)`), '$1$2'],
];

/** Each mends what a second verb leaves behind once the first is gone. */
const SECOND_VERBS: readonly (readonly [RegExp, string])[] = [
  [
    pattern(
      String.raw`(?<=${SHOWN} ${ADVERB}(?:in|on|by) ${HERE}),? and (?:(?:is |are )?${ADVERB}\w+ed|the|all|we|its?|their)\b.*`,
    ),
    '.',
  ],
  [pattern(String.raw`(?<=^${HERE} ${ADVERB}${SHOWS}s .+ and )${ADVERB}${SHOWS}s (?=the |an? )`), ''],
];
/** "We plot the loss and find that it falls" has lost its "we". */
const SECOND_CLAUSE = pattern(
  String.raw`,? and ${ADVERB}(?:find|found|show(?:ed)?|see|saw|observed?|noted?|confirm(?:ed)?) (?:that|how|an?|the|no) .*`,
);
/** Such a sentence needs the one before it, which a caption lacks. */
const LEANS_BACK = new RegExp(
  [
    String.raw`^(?:This|These|That|Those|It|They|Such|Both|But|And|So|Again|Instead|Let|Consider|Otherwise|Yet|Recall|Hereafter)\b`,
    String.raw`^The (?:former|latter|other)\b|^\W*\w[).]`,
    String.raw`^(?:Since|Because|As|Although|While|When|If) (?:it|they|this|these)\b`,
    String.raw`^(?:To \w+|In|For|With|From|By|Using|Given|Despite|Under|Based on) (?:this|these|that|those|such)\b`,
  ].join('|'),
);
/** It leads into a list, says nothing without the text before it, or lost a word that it needed. */
const HOLLOW = pattern(
  String.raw`\bthe following\b|^(?:the|this|these|our) (?:results?|comparison|data|analysis)(?: of (?:this|these) \w+)?\W*$|^(?:this|these|it|they) (?:is|are|can be)(?: ${SHOWN})?,? (?:which|where)\b`,
);

/** Each leaves a statement that the figure bears out. */
const POINTING: readonly RegExp[] = [
  pattern(String.raw` ?[([][^()]*${HERE}[^()]*[)\]]`),
  pattern(
    String.raw`^(?:(?:as (?:(?:is|(?:we |one )?can(?: be)?) )?)?(?:${SHOWN}|see) )?(?:in|from|by|according to|looking at) ${HERE},? `,
  ),
  pattern(
    String.raw`[,;]? (?:(?:as|which) (?:(?:is|are|we|(?:we |one )?can(?: be)?) )?)?${ADVERB}(?:(?:${SHOWN}|${SHOWS}) )?(?:in|from) ${HERE},?`,
  ),
  pattern(String.raw`^as ${HERE} ${ADVERB}${SHOWS}s,? |,? as ${HERE} ${ADVERB}${SHOWS}s\b,?`),
  pattern(String.raw`[,;]? (?:see|cf\.) ${HERE}`),
];

export function asSentence(latex: string): string {
  const trimmed = latex
    .replace(/^[\s,;:]+|[\s,;:]+$/g, '')
    .replace(/\s+([.,])(?!\d)/g, '$1')
    .replace(/,\./, '.');
  // A name such as "pH" or "k-means" keeps its case.
  const opened = trimmed.replace(/^\p{Ll}(?=\p{Ll}| )/u, (letter) => letter.toUpperCase());
  return /[.!?。][}'"’”]*$/.test(opened) ? opened : `${opened}.`;
}

/** Such a sentence is about two floats at once, or about another one. */
function pointsAtFloat(latex: string): boolean {
  return latex.includes(THIS_FIGURE) || /\b(fig(ure)?s?|tables?)\b\.?[~ ]*\\|\\\w*ref\*?\{(fig|tab)/i.test(latex);
}

/** The same for a reference that a macro of the paper makes. */
export function printsFloat(latex: string, macros: Macros): boolean {
  return /\b(Fig(ure)?s?|Tables?)\b/.test(plainText(latex, macros));
}

/** The rest of a sentence that an equation broke. */
function isFragment(latex: string): boolean {
  return /^\p{Ll}+\b/u.test(latex) && !latex.startsWith(THIS_FIGURE);
}

/** What a figure shows is "this system" in the text, and "the system" in its caption. */
function withArticle(subject: string): string {
  return subject.replace(/^(?:this|these) (\p{L}+)/iu, (all, next: string) =>
    isFunctionWord(next) ? all : `the ${next}`,
  );
}

export interface Rewritten {
  readonly latex: string;
  /** True when it names what the figure shows, rather than a finding. */
  readonly presents: boolean;
}

/** Null when the reference cannot be taken out. */
export function rewrittenMention(latex: string): Rewritten | null {
  const sentence = SECOND_VERBS.reduce((text, mend) => text.replace(...mend), latex.replace(CONNECTIVE, ''));
  const presenting = PRESENTING.find(([form]) => form.test(sentence));
  const rest = POINTING.reduce(
    (text, form) => text.replace(form, ''),
    presenting ? sentence.replace(...presenting).replace(SECOND_CLAUSE, '.') : sentence,
  );
  if (isFragment(latex) || pointsAtFloat(rest) || HOLLOW.test(rest) || !/\p{L}/u.test(rest)) return null;
  const caption = asSentence(presenting ? withArticle(rest) : rest);
  return LEANS_BACK.test(caption) ? null : { latex: caption, presents: !!presenting };
}

/** A sentence beside a mention, less the word that ties it to its paragraph. */
export function standingAlone(latex: string): string | null {
  const leadsOn = !/[.!?。]\W*$/.test(latex) || HOLLOW.test(latex);
  const alone = asSentence(latex.replace(CONNECTIVE, ''));
  return pointsAtFloat(latex) || isFragment(latex) || leadsOn || LEANS_BACK.test(alone) ? null : alone;
}
