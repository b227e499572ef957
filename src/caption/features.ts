/** What the ranker knows of a candidate. */
import type { Candidate, Proposal } from './candidates';
import { type Evidence, pictureWords } from './evidence';
import { namesOf, nameWords, writtenCaption } from './neighbours';
import { contentWords, rougeL, shareIn, wordsOf } from './overlap';
import { supportOf } from './support';
import type { DraftRequest } from './types';

const USUAL_CAPTION_WORDS = 30;
const NEAR_COPY = 0.9;
const HABIT = 0.3;
const LEAD_WORDS = 8;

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

/** What is said of the other figures that lack a caption: a draft should not suit those better than its own. */
function rivalTexts({ paper, figure }: DraftRequest): string[] {
  return paper.figures
    .filter((other) => other !== figure && !writtenCaption(other))
    .map((other) => [...other.mentions.slice(0, 2).map(({ text }) => text), ...nameWords(namesOf(other))].join(' '));
}

/** The words that this paper's captions keep coming back to. */
function habitsOf(captions: readonly string[]): Set<string> {
  const counts = new Map<string, number>();
  for (const word of captions.flatMap((caption) => [...new Set(contentWords(caption))])) {
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return new Set(
    [...counts].filter(([, count]) => count > 1 && count >= HABIT * captions.length).map(([word]) => word),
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
  const rivals = rivalTexts(request);
  const habits = habitsOf(others);
  const elsewhere = new Set(contentWords([...others, ...rivals].join(' ')));
  const mentioned = new Set(contentWords(mentions.join(' ')));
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
      ...(added && { [`added ${added}`]: 1 }),
      confidence: proposal.answer
        ? Math.exp(mean(proposal.answer.tokens.map(({ logProbability }) => logProbability)))
        : 0,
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
      mentionedWords: worth((word) => mentioned.has(word)),
      telltaleWords: worth((word) => own.has(word) && !elsewhere.has(word)),
      habitualWords: worth((word) => habits.has(word)),
      ownLead: shareIn(words.slice(0, LEAD_WORDS), own),
      repeated: 1 - new Set(words).size / Math.max(1, words.length),
      copiedBlank: Number(/(?<!\\)#/.test(proposal.answer?.text ?? '')),
      named: shareIn(names, new Set(words)),
    };
  };
}

export function isWritten({ answer }: Proposal): boolean {
  return answer !== undefined;
}
