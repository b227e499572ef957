/** The way from a figure to its ranked drafts. */
import { messageOf } from '../system/errors';
import { asTyped, goingOn } from './begun';
import { type Brief, briefOf } from './brief';
import { candidatesOf } from './candidates';
import { type Evidence, gatherEvidence, pictureWords } from './evidence';
import { groundsOf } from './grounds';
import { isWritten, modelProposals, type Proposal, ruleProposals } from './proposals';
import { chosen, ranked } from './ranking';
import type { Draft, Drafter, DraftOptions, DraftRequest, Drafts } from './types';
import { written } from './writing';

const NO_EVIDENCE =
  'Nothing tells what this figure shows: no sentence mentions it, and no words could be read from it. ' +
  'Mention it in the text with \\ref, then try again.';
const NO_DRAFT =
  'No draft could be made that the evidence supports. Say in a sentence with \\ref what the figure shows.';

function hasWords(evidence: Evidence): boolean {
  const isMentioned = evidence.sentences.some(({ offset }) => offset === 0);
  return isMentioned || evidence.parts.some(Boolean) || pictureWords(evidence.readings).length > 0;
}

function draftsOf(brief: Brief, fromModel: readonly Proposal[] = [], notes: readonly string[] = []): Drafts {
  const { evidence, support } = brief;
  const { begun = '' } = brief.request;
  const byRule = hasWords(evidence) ? ruleProposals(evidence, support).map((one) => goingOn(one, begun)) : [];
  const candidates = candidatesOf([...fromModel, ...byRule], brief).flatMap((candidate) => {
    const latex = asTyped(candidate.latex, begun);
    return latex === null ? [] : { ...candidate, latex };
  });
  const drafts = chosen(ranked(candidates, brief)).map(({ latex, text, proposal }): Draft => ({
    latex,
    text,
    source: isWritten(proposal) ? 'model' : 'rule',
    grounds: groundsOf(text, evidence),
  }));
  const why = drafts.length > 0 ? [] : [hasWords(evidence) ? NO_DRAFT : NO_EVIDENCE];
  return { drafts, notes: [...evidence.notes, ...notes, ...why] };
}

export async function draftCaptions(
  request: DraftRequest,
  { reader, model }: Drafter,
  options: DraftOptions = {},
): Promise<Drafts> {
  const { signal, onRuleDrafts } = options;
  const briefed = async (ocr: boolean): Promise<Brief> =>
    briefOf(request, await gatherEvidence(request, reader, { signal, ocr }));
  // OCR takes seconds, so the first drafts do without it.
  if (onRuleDrafts) onRuleDrafts(draftsOf(await briefed(false)));
  const brief = await briefed(true);
  const { evidence, support } = brief;
  if (!model || (!hasWords(evidence) && evidence.files.length === 0)) return draftsOf(brief);
  try {
    const answers = await written({ model, reader }, evidence, support, { ...options, begun: request.begun });
    return draftsOf(brief, modelProposals(answers, support));
  } catch (error) {
    signal?.throwIfAborted();
    return draftsOf(brief, [], [`The model gave no draft. ${messageOf(error)}`]);
  }
}
