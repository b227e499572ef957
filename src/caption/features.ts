/** What the ranker knows of a candidate. */
import type { Paper } from '../paper/types';
import type { Candidate, Proposal } from './candidates';
import { type Evidence, pictureWords } from './evidence';
import { nameWords, writtenCaption } from './neighbours';
import { contentWords, rougeL, shareIn, wordsOf } from './overlap';
import { supportOf } from './support';
import type { DraftRequest } from './types';

const USUAL_CAPTION_WORDS = 30;
export const NEAR_COPY = 0.9;

export type Features = Readonly<Record<string, number>>;

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length);
}

/** The captions that a draft must not copy. */
export function otherCaptions({ paper, figure, panel }: DraftRequest): string[] {
  const others = panel ? [figure, ...figure.panels] : paper.figures;
  return others.flatMap((other) => (other === (panel ?? figure) ? [] : (writtenCaption(other)?.text ?? [])));
}

/** The length that this paper's captions have, drawn towards the usual one where there are few. */
function expectedLength(evidence: Evidence, others: readonly string[]): number {
  const logLength = (text: string): number => Math.log(1 + wordsOf(text).length);
  const near = evidence.neighbours.map(({ caption }) => logLength(caption.text));
  return Math.exp(
    mean([...near, ...(others.length > 0 ? [mean(others.map(logLength))] : []), Math.log(USUAL_CAPTION_WORDS)]),
  );
}

/** The mentions of the figures that have no caption yet: a draft should not suit those better than its own. */
function rivalTexts({ figures }: Paper, request: DraftRequest): string[] {
  return figures
    .filter((other) => other !== request.figure && !writtenCaption(other))
    .map(({ mentions }) =>
      mentions
        .slice(0, 2)
        .map(({ text }) => text)
        .join(' '),
    );
}

export function featureReader(
  request: DraftRequest,
  evidence: Evidence,
  candidates: readonly Candidate[],
): (candidate: Candidate) => Features {
  const others = otherCaptions(request);
  const length = expectedLength(evidence, others);
  const own = supportOf(evidence, request.paper).words;
  const [likest, second] = evidence.neighbours;
  const likeness = Math.min(1.5, likest?.likeness ?? 0);
  const lent = new Set(evidence.neighbours.flatMap(({ caption }) => contentWords(caption.text)));
  const foreign = new Set(evidence.neighbours.flatMap(({ names, words }) => nameWords([...names, ...words])));
  const mentions = evidence.sentences.filter(({ offset }) => offset === 0).map(({ text }) => text);
  const names = [...new Set(nameWords(evidence.names))];
  const pictured = new Set(contentWords(pictureWords(evidence.readings).join(' ')));
  const rivals = rivalTexts(request.paper, request);
  const written = candidates.filter(({ isWhole, added, proposal }) => isWhole && !added && isWritten(proposal));

  return ({ text, proposal, added, isWhole }) => {
    const words = contentWords(text);
    const count = wordsOf(text).length;
    const stretch = Math.log((1 + count) / length);
    // The part of an F1 score that these words would earn if the author's caption held them.
    const worth = (holds: (word: string) => boolean): number =>
      (2 * new Set(words.filter(holds)).size) / (count + length);
    const likeLikest = rougeL(text, likest?.caption.text ?? '');
    const copied = Math.max(0, ...others.map((other) => rougeL(text, other)));
    return {
      [proposal.origin]: 1,
      whole: Number(isWhole),
      addedText: Number(added === 'text'),
      addedTakeaway: Number(added === 'takeaway'),
      confidence: proposal.confidence === undefined ? 0 : Math.exp(proposal.confidence),
      shorter: Math.max(0, -stretch),
      longer: Math.max(0, stretch),
      agreement: mean(written.filter((other) => other.proposal !== proposal).map((other) => rougeL(text, other.text))),
      likeLikest,
      likeLikestIfAlike: likeLikest * likeness,
      likeSecond: rougeL(text, second?.caption.text ?? ''),
      likeMention: Math.max(0, ...mentions.map((mention) => rougeL(text, mention))),
      likeRival: Math.max(0, ...rivals.map((rival) => rougeL(text, rival))),
      nearCopy: Number(copied >= NEAR_COPY),
      ownWords: worth((word) => own.has(word) && !lent.has(word)),
      sharedWords: worth((word) => own.has(word) && lent.has(word)),
      foreignWords: worth((word) => foreign.has(word) && !own.has(word)),
      inventedWords: worth((word) => !own.has(word) && !lent.has(word)),
      picturedWords: worth((word) => pictured.has(word)),
      named: shareIn(names, new Set(words)),
    };
  };
}

export function isWritten({ origin }: Proposal): boolean {
  return origin === 'greedy' || origin === 'sampled';
}
