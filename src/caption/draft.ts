/** The way from a figure to its ranked drafts. */
import { messageOf } from '../system/errors';
import { asTyped, goingOn, vouchedFor } from './begun';
import { candidatesOf, modelProposals, type Proposal, ruleProposals } from './candidates';
import { type Evidence, gatherEvidence, pictureWords } from './evidence';
import { isWritten } from './features';
import { groundsOf } from './grounds';
import { chosen, ranked } from './ranking';
import { supportOf } from './support';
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

export async function draftCaptions(
  request: DraftRequest,
  { reader, model }: Drafter,
  options: DraftOptions = {},
): Promise<Drafts> {
  const { paper, begun = '' } = request;
  const { signal, onRuleDrafts } = options;
  const support = (evidence: Evidence): ReturnType<typeof supportOf> => vouchedFor(supportOf(evidence, paper), begun);

  function draftsOf(evidence: Evidence, fromModel: readonly Proposal[] = [], notes: readonly string[] = []): Drafts {
    const allowed = support(evidence);
    const byRule = hasWords(evidence) ? ruleProposals(evidence, allowed).map((one) => goingOn(one, begun)) : [];
    const candidates = candidatesOf([...fromModel, ...byRule], evidence, allowed).flatMap((candidate) => {
      const latex = asTyped(candidate.latex, begun);
      return latex === null ? [] : { ...candidate, latex };
    });
    const drafts = chosen(ranked(candidates, request, evidence)).map(({ latex, text, proposal }): Draft => ({
      latex,
      text,
      source: isWritten(proposal) ? 'model' : 'rule',
      grounds: groundsOf(text, evidence),
    }));
    const why = drafts.length > 0 ? [] : [hasWords(evidence) ? NO_DRAFT : NO_EVIDENCE];
    return { drafts, notes: [...evidence.notes, ...notes, ...why] };
  }

  // OCR takes seconds, so the first drafts do without it.
  if (onRuleDrafts) onRuleDrafts(draftsOf(await gatherEvidence(request, reader, { signal, ocr: false })));
  const evidence = await gatherEvidence(request, reader, { signal });
  if (!model || (!hasWords(evidence) && evidence.files.length === 0)) return draftsOf(evidence);
  try {
    const completions = await written({ model, reader }, evidence, support(evidence), { ...options, begun });
    return draftsOf(evidence, modelProposals(completions, support(evidence)));
  } catch (error) {
    signal?.throwIfAborted();
    return draftsOf(evidence, [], [`The model gave no draft. ${messageOf(error)}`]);
  }
}
