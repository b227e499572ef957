/** Orders the candidates, and picks three that differ. */
import weights from '../../models/ranker.json';
import type { Candidate } from './candidates';
import type { Evidence } from './evidence';
import { featureReader, type Features, isWritten, otherCaptions } from './features';
import { rougeL } from './overlap';
import type { DraftRequest } from './types';

const MOST_DRAFTS = 3;
const SAME_DRAFT = 0.85;

export function scoreOf(features: Features, byName: Features): number {
  return Object.entries(features).reduce((sum, [name, value]) => sum + value * (byName[name] ?? 0), 0);
}

export function withoutCopies(candidates: readonly Candidate[], request: DraftRequest): Candidate[] {
  const others = otherCaptions(request);
  return candidates.filter(({ text }) => others.every((other) => other !== text && rougeL(text, other) < 1));
}

export function ranked(candidates: readonly Candidate[], request: DraftRequest, evidence: Evidence): Candidate[] {
  const featuresOf = featureReader(request, evidence, candidates);
  const byName = candidates.some(({ proposal }) => isWritten(proposal)) ? weights.withModel : weights.rulesAlone;
  return withoutCopies(candidates, request)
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
    ({ added }) => added === 'takeaway',
    ({ sentenceCount }) => sentenceCount > 1,
  ];
  for (const wish of wishes) if (!picked.some(wish)) pick(wish);
  for (let more = 1; more < MOST_DRAFTS; more++)
    pick(({ proposal }) => picked.every((one) => one.proposal !== proposal));
  return inOrder.filter((candidate) => picked.includes(candidate));
}
