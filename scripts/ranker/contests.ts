/** For each blind figure: its candidates' features, and how each compares with the author's caption. */
import { briefOf } from '../../src/caption/brief';
import { candidatesOf } from '../../src/caption/candidates';
import { gatherEvidence } from '../../src/caption/evidence';
import { featureReader, leadOf } from '../../src/caption/features';
import type { Features } from '../../src/caption/linear';
import { contentWords, rougeL } from '../../src/caption/overlap';
import { modelProposals, type Proposal, ruleProposals } from '../../src/caption/proposals';
import { withoutCopies } from '../../src/caption/ranking';
import type { Drafter } from '../../src/caption/types';
import { written } from '../../src/caption/writing';
import { readPaper } from '../../src/paper/read';
import { blindPasses } from '../../src/training/eval/blind';
import { judge, passCaptions } from '../../src/training/eval/scores';
import type { ListedPaper } from '../../src/training/papers/find';

export interface Entry {
  readonly features: Features;
  readonly rouge: number;
  /** Words that neither the evidence nor the author's caption holds. They stand in for false statements. */
  readonly strays: number;
  readonly fits: boolean | null;
  readonly falseCopy: boolean;
  /** Its first sentence is a false copy of another caption's, and so names the wrong subject. */
  readonly falseLead: boolean;
}

export interface Contest {
  readonly paper: string;
  readonly withModel: readonly Entry[];
  readonly rulesAlone: readonly Entry[];
}

export async function* contestsOf({ name, root }: ListedPaper, { reader, model }: Drafter): AsyncGenerator<Contest> {
  for (const pass of blindPasses(readPaper(root))) {
    for (const hidden of pass.hidden) {
      const request = { paper: pass.paper, figure: hidden.figure };
      const brief = briefOf(request, await gatherEvidence(request, reader));
      const { evidence, support } = brief;
      const captions = passCaptions(pass, hidden);
      const leads = { own: leadOf(captions.own), otherHidden: [], remaining: captions.remaining.map(leadOf) };
      const backed = new Set([...support.words, ...contentWords(captions.own)]);
      const entriesOf = (proposals: readonly Proposal[]): Entry[] => {
        const candidates = candidatesOf(proposals, brief);
        const featuresOf = featureReader(brief, candidates);
        return withoutCopies(candidates, request).map((candidate) => ({
          features: featuresOf(candidate),
          rouge: rougeL(candidate.text, captions.own),
          strays: new Set(contentWords(candidate.text).filter((word) => !backed.has(word))).size,
          falseLead: judge(leadOf(candidate.text), leads).falseCopy,
          ...judge(candidate.text, captions),
        }));
      };
      const byRule = ruleProposals(evidence, support);
      const byModel = model ? modelProposals(await written({ model, reader }, evidence, support, {}), support) : [];
      yield { paper: name, withModel: entriesOf([...byModel, ...byRule]), rulesAlone: entriesOf(byRule) };
    }
  }
}
