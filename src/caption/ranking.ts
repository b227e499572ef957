/** Orders the candidates, and picks three that differ. */
import weights from '../../models/ranker.json';
import type { Brief } from './brief';
import type { Candidate } from './candidates';
import { featureReader } from './features';
import { scoreOf } from './linear';
import { otherCaptions } from './neighbours';
import { rougeL } from './overlap';
import { isWritten } from './proposals';
import type { DraftRequest } from './types';

const MOST_DRAFTS = 3;
const SAME_DRAFT = 0.85;

export function withoutCopies(candidates: readonly Candidate[], request: DraftRequest): Candidate[] {
  const others = otherCaptions(request);
  return candidates.filter(({ text }) => others.every((other) => other !== text && rougeL(text, other) < 1));
}

export function ranked(candidates: readonly Candidate[], brief: Brief): Candidate[] {
  const featuresOf = featureReader(brief, candidates);
  const byName = candidates.some(({ proposal }) => isWritten(proposal)) ? weights.withModel : weights.rulesAlone;
  return withoutCopies(candidates, brief.request)
    .map((candidate) => ({ candidate, score: scoreOf(featuresOf(candidate), byName) }))
    .sort((a, b) => b.score - a.score)
    .map(({ candidate }) => candidate);
}

/** The best; then, where it is not that already, a one-sentence draft and a fuller one with the takeaway. */
export function chosen(inOrder: readonly Candidate[]): Candidate[] {
  const picked = inOrder.slice(0, 1);
  const pick = (suits: (candidate: Candidate) => boolean): void => {
    const next = inOrder.find(
      (candidate) =>
        suits(candidate) && picked.every((one) => one !== candidate && rougeL(one.text, candidate.text) < SAME_DRAFT),
    );
    if (next && picked.length < MOST_DRAFTS) picked.push(next);
  };
  const wishes: ((candidate: Candidate) => boolean)[] = [
    ({ sentenceCount }) => sentenceCount === 1,
    ({ added }) => added.some(({ kind }) => kind === 'takeaway'),
    ({ sentenceCount }) => sentenceCount > 1,
  ];
  for (const wish of wishes) if (!picked.some(wish)) pick(wish);
  for (let more = 1; more < MOST_DRAFTS; more++)
    pick(({ proposal }) => picked.every((one) => one.proposal !== proposal));
  return inOrder.filter((candidate) => picked.includes(candidate));
}
