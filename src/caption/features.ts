/** What the ranker knows of a candidate. */
import { splitSentences } from '../paper/sentences';
import type { Brief } from './brief';
import type { Candidate } from './candidates';
import { pictureWords } from './evidence';
import { expectedOverlap } from './forecast/forecast';
import { type Features, meanOf } from './linear';
import { cappedLikeness, namesOf, nameWords, otherCaptions, writtenCaption } from './neighbours';
import { contentWords, isFunctionWord, rougeL, shareIn, wordsOf } from './overlap';
import { isWritten } from './proposals';
import type { DraftRequest } from './types';

const NEAR_COPY = 0.9;
const LEAD_WORDS = 8;

/** What is said of the other figures that lack a caption: a draft should not suit those better than its own. */
function rivalTexts({ paper, figure }: DraftRequest): string[] {
  return paper.figures
    .filter((other) => other !== figure && !writtenCaption(other))
    .map((other) => [...other.mentions.slice(0, 2).map(({ text }) => text), ...nameWords(namesOf(other))].join(' '));
}

/** A caption's first sentence names its subject. */
export function leadOf(text: string): string {
  return splitSentences(text)[0] ?? '';
}

function makeUp({ proposal, added, isWhole }: Candidate): Features {
  const { origin, answer, isTrimmed } = proposal;
  const kinds = added.map(({ kind }) => kind);
  return {
    [origin]: 1,
    whole: Number(isWhole),
    trimmed: Number(!!isTrimmed),
    ...Object.fromEntries(kinds.map((kind) => [`added ${kind}`, kinds.filter((other) => other === kind).length])),
    confidence: answer ? Math.exp(meanOf(answer.tokens.map(({ logProbability }) => logProbability))) : 0,
    copiedBlank: Number(/(?<!\\)#/.test(answer?.text ?? '')),
  };
}

export function featureReader(
  { request, evidence, support, forecast }: Brief,
  candidates: readonly Candidate[],
): (candidate: Candidate) => Features {
  const others = otherCaptions(request);
  const [likest, second] = evidence.neighbours;
  const stemsOf = (texts: readonly string[]): Set<string> => new Set(contentWords(texts.join(' ')));
  const lent = stemsOf(evidence.neighbours.map(({ caption }) => caption.text));
  const foreign = new Set(evidence.neighbours.flatMap(({ names, words }) => nameWords([...names, ...words])));
  const mentions = evidence.sentences.filter(({ offset }) => offset === 0).map(({ text }) => text);
  const names = [...new Set(nameWords(evidence.names))];
  const rivals = rivalTexts(request);
  const elsewhere = stemsOf([...others, ...rivals]);
  const theirLeads = others.map(leadOf);
  const told = stemsOf([...mentions, ...names, ...pictureWords(evidence.readings)]);
  const written = candidates.filter(
    ({ isWhole, added, proposal }) => isWhole && added.length === 0 && isWritten(proposal) && !proposal.isTrimmed,
  );

  return (candidate) => {
    const { text, proposal } = candidate;
    const spelled = wordsOf(text);
    const telling = spelled.filter((word) => !isFunctionWord(word));
    const words = [...new Set(telling)].map((word) => {
      const [stem = word] = contentWords(word);
      return { stem, chance: forecast.chance(word), isOwn: support.words.has(stem), isLent: lent.has(stem) };
    });
    // The part of an F1 score that these words would earn if the author's caption held them.
    const worth = (valueOf: (word: (typeof words)[number]) => number | boolean): number =>
      (2 * words.reduce((sum, word) => sum + Number(valueOf(word)), 0)) / (spelled.length + forecast.length);
    const closest = (texts: readonly string[]): number => Math.max(0, ...texts.map((other) => rougeL(text, other)));
    const stretch = Math.log((1 + spelled.length) / (1 + forecast.length));
    const [likeLikest = 0, likeSecond = 0] = evidence.neighbours.map(({ caption }) => rougeL(text, caption.text));
    const lead = words.slice(0, LEAD_WORDS);
    const subject = leadOf(text);
    const likeLeads = theirLeads.map((other) => rougeL(subject, other)).sort((a, b) => b - a);
    const [lentLead = 0, twiceLent = 0] = likeLeads.map((likeness) => Math.max(0, 2 * likeness - 1));
    const toldShare = shareIn(contentWords(subject), told);
    return {
      ...makeUp(candidate),
      expected: expectedOverlap(text, forecast),
      shorter: Math.max(0, -stretch),
      longer: Math.max(0, stretch),
      agreement: meanOf(
        written.filter((other) => other.proposal.answer !== proposal.answer).map((other) => rougeL(text, other.text)),
      ),
      likeLikest,
      likeLikestIfAlike: likeLikest * cappedLikeness(likest),
      likeSecondIfAlike: likeSecond * cappedLikeness(second),
      likeMention: closest(mentions),
      likeRival: closest(rivals),
      nearCopy: Number(closest(others) >= NEAR_COPY),
      ownWords: worth(({ isOwn, isLent, chance }) => isOwn && !isLent && chance),
      sharedWords: worth(({ isOwn, isLent }) => isOwn && isLent),
      foreignWords: worth(({ isOwn, stem }) => !isOwn && foreign.has(stem)),
      inventedWords: worth(({ isOwn, isLent }) => !isOwn && !isLent),
      telltaleWords: worth(({ stem, chance }) => !elsewhere.has(stem) && chance),
      strayWords: Math.sqrt(words.reduce((sum, { isOwn, chance }) => sum + (isOwn ? 0 : 1 - chance), 0)),
      likelyLead: meanOf(lead.map(({ chance }) => chance)),
      ownLead: meanOf(lead.map(({ isOwn }) => Number(isOwn))),
      toldLead: toldShare,
      lentLead,
      lentLeadIfAlike: lentLead * cappedLikeness(likest),
      lentLeadIfTold: lentLead * toldShare,
      habitualLead: twiceLent,
      repeated: 1 - words.length / Math.max(1, telling.length),
      named: shareIn(names, new Set(words.map(({ stem }) => stem))),
    };
  };
}
