/** Claims in words that the figure's own evidence does not back: its looks, its panels, its settings, and a neighbour's subject. */
import { plainText } from '../paper/plain-text';
import { splitSentences } from '../paper/sentences';
import type { Brief } from './brief';
import { twinsOf } from './lending';
import { otherCaptions } from './neighbours';
import { contentWords, rougeL, wordsOf } from './overlap';
import type { Proposal } from './proposals';
import { supportedSentences } from './repair';
import { ownTexts, type Support } from './support';

/** From this chance on, a colour or a place is a convention of the series. */
const CONVENTION = 0.5;
/** Below this chance, a neighbour's word is in the author's own caption about one time in six. */
const UNLIKELY = 0.17;
const SAME_SENTENCE = 0.8;
const STYLES = new Set(
  wordsOf(`red blue green orange yellow purple violet pink brown cyan magenta black white grey gray
    dashed dotted solid shaded circles squares triangles diamonds crosses stars inset`),
);
const PLACES = new Set(wordsOf('left right top bottom middle upper lower'));
const PANEL_LETTER = /(?<![\p{L}\d)])\(?([a-l])(?:\)?[-–,]\s?\(?([a-l]))?\)/giu;

const SETTING = /(\p{L}[\p{L}\p{N}_]*)\s*=\s*(\d+(?:\.\d+)?)/gu;

function isOwn(word: string, { words }: Support): boolean {
  return contentWords(word).every((stem) => words.has(stem));
}

/** How many panels the letters in a text imply. */
function lettersIn(text: string): number {
  const letters = [...text.matchAll(PANEL_LETTER)].map(([, first = '', last = first]) => last.toLowerCase());
  return Math.max(0, ...letters.map((letter) => letter.charCodeAt(0) - 'a'.charCodeAt(0) + 1));
}

function knownPanels({ evidence, request }: Brief): number {
  const plots = evidence.readings.flatMap(({ chart }) => chart.panels).length;
  const printed = evidence.readings.flatMap(({ chart }) => chart.words);
  const named = lettersIn([...ownTexts(evidence, request.paper), ...printed, request.begun].join(' '));
  const most = Math.max(evidence.parts.length, evidence.pictureCount, request.figure.drawings.length, plots);
  // A text that speaks of panel (a) vouches for a (b).
  return Math.max(most > 1 ? most : 0, named === 1 ? 2 : named);
}

function settingsIn(text: string): { name: string; value: number }[] {
  return [...text.matchAll(SETTING)].map(([, name = '', value]) => ({ name, value: Number(value) }));
}

/** A small model fills every blank with the one number it has: from "β = 1.5" it also writes "Ω = 1.5". */
function misplacesValue({ evidence, request }: Brief): (text: string) => boolean {
  const known = settingsIn([...ownTexts(evidence, request.paper), request.begun].join('; '));
  return (text) =>
    settingsIn(text).some(({ name, value }) => {
      const owners = known.filter((setting) => setting.value === value);
      return owners.length > 0 && owners.every((owner) => owner.name !== name);
    });
}

/** Rules out colours, line styles, places and panels that only the picture could tell, and values under the wrong name. */
function withoutGuesses(brief: Brief): Support {
  const { support, forecast } = brief;
  const panels = knownPanels(brief);
  const isGuess = (word: string): boolean =>
    (STYLES.has(word) || (PLACES.has(word) && panels === 0)) &&
    !isOwn(word, support) &&
    forecast.chance(word) < CONVENTION;
  const isMisplaced = misplacesValue(brief);
  return { ...support, doubts: (text) => lettersIn(text) > panels || wordsOf(text).some(isGuess) || isMisplaced(text) };
}

/** Rules out, besides, the words of the neighbours' captions that this figure's is unlikely to share. */
export function withoutLoans(brief: Brief): Support {
  const { evidence, forecast } = brief;
  const support = withoutGuesses(brief);
  const loans = new Set(
    evidence.neighbours
      .flatMap(({ caption }) => wordsOf(caption.text))
      .filter((word) => word.length > 2 && !isOwn(word, support) && forecast.chance(word) < UNLIKELY),
  );
  return { ...support, doubts: (text) => support.doubts?.(text) || wordsOf(text).some((word) => loans.has(word)) };
}

/** A sentence from one other caption is that figure's own fact, unless the two figures are of one series. */
function isBorrowed({ evidence, request, support }: Brief): (latex: string) => boolean {
  const captions = otherCaptions(request).map(splitSentences);
  const series = twinsOf(evidence).flatMap(({ caption }) => splitSentences(caption.text));
  return (latex) => {
    const text = plainText(latex, support.paper.macros);
    const holds = (sentences: readonly string[]): boolean =>
      sentences.some((one) => rougeL(one, text) >= SAME_SENTENCE);
    return !holds(series) && captions.filter(holds).length === 1;
  };
}

/** Each proposal without guesses, and a second one that also lacks its loans. The ranker chooses between them. */
export function cautious(proposals: readonly Proposal[], brief: Brief): Proposal[] {
  const [unguessed, unlent] = [withoutGuesses(brief), withoutLoans(brief)];
  const borrowed = isBorrowed(brief);
  return proposals
    .map((proposal) => {
      const sentences = proposal.sentences.filter(
        (latex, index) => index === 0 || !proposal.answer || !borrowed(latex),
      );
      return { ...proposal, sentences };
    })
    .flatMap((proposal) => {
      const keeping = (support: Support): string[] => supportedSentences(proposal.sentences.join(' '), support);
      const whole = { ...proposal, sentences: proposal.answer?.hasSeen ? proposal.sentences : keeping(unguessed) };
      const trimmed = { ...proposal, sentences: keeping(unlent), isTrimmed: true };
      if (trimmed.sentences.join(' ') === whole.sentences.join(' ')) return [whole];
      return proposal.origin === 'twin' ? [trimmed] : [whole, trimmed];
    })
    .filter(({ sentences }) => sentences.length > 0);
}
