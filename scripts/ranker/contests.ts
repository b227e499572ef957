/** For each blind figure: its candidates' features, and how each compares with the author's caption. */
import { candidatesOf, modelProposals, type Proposal, ruleProposals } from '../../src/caption/candidates';
import { gatherEvidence } from '../../src/caption/evidence';
import { featureReader, type Features } from '../../src/caption/features';
import { rougeL } from '../../src/caption/overlap';
import { withoutCopies } from '../../src/caption/ranking';
import { supportOf } from '../../src/caption/support';
import type { Drafter } from '../../src/caption/types';
import { written } from '../../src/caption/writing';
import { readPaper } from '../../src/paper/read';
import { blindPasses } from '../../src/training/eval/blind';
import { judge, passCaptions } from '../../src/training/eval/scores';
import type { ListedPaper } from '../../src/training/papers/find';

export interface Entry {
  readonly features: Features;
  readonly rouge: number;
  readonly fits: boolean | null;
  readonly falseCopy: boolean;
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
      const evidence = await gatherEvidence(request, reader);
      const support = supportOf(evidence, pass.paper);
      const captions = passCaptions(pass, hidden);
      const entriesOf = (proposals: readonly Proposal[]): Entry[] => {
        const candidates = candidatesOf(proposals, evidence, support);
        const featuresOf = featureReader(request, evidence, candidates);
        return withoutCopies(candidates, request).map((candidate) => ({
          features: featuresOf(candidate),
          rouge: rougeL(candidate.text, captions.own),
          ...judge(candidate.text, captions),
        }));
      };
      const byRule = ruleProposals(evidence, support);
      const byModel = model ? modelProposals(await written({ model, reader }, evidence, support, {}), support) : [];
      yield { paper: name, withModel: entriesOf([...byModel, ...byRule]), rulesAlone: entriesOf(byRule) };
    }
  }
}
