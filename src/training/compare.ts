import path from 'node:path';
import type { FigureReader } from '../chart/types';
import type { LanguageModel } from '../model/types';
import type { DatasetExample } from './dataset/format';
import type { FigureResult } from './eval/drafts-file';
import { evaluateCaptions, scoreResults } from './eval/evaluate';
import type { Scores } from './eval/scores';
import type { ListedPaper } from './papers/find';
import { TRAIN, VAL } from './papers/splits';
import { counted, type ProgressOptions } from './progress';

/** What the editor and the command line lend to training. */
export interface Engines {
  readonly reader: FigureReader;
  /** Undefined opens the default model. */
  openModel(name: string | undefined): Promise<LanguageModel>;
}

interface CaptionComparison {
  readonly paper: string;
  readonly label: string | null;
  readonly author: string;
  readonly before: string;
  readonly after: string;
}

export interface Comparison {
  readonly figures: number;
  readonly before: Scores;
  readonly after: Scores;
  readonly outcome: 'better' | 'same' | 'worse';
  /** The outcome in plain words. */
  readonly summary: string;
  readonly captions: readonly CaptionComparison[];
}

const COMPARED_FIGURES = 40;
const SHOWN_CAPTIONS = 4;
/** Half of the last digit shown. */
const SAME_ROUGE = 0.0005;
/** Two runs on some tens of figures differ by this much by chance. */
const CHANCE_ROUGE = 0.03;

/** The val split where there is one, so that the test split stays unseen. */
export function heldOutPapers(examples: readonly DatasetExample[]): ListedPaper[] {
  const trained = new Set(examples.filter(({ split }) => split === TRAIN).map(({ paper }) => paper));
  const heldOut = examples.filter(({ paper }) => !trained.has(paper));
  const val = heldOut.filter(({ split }) => split === VAL);
  const papers = (val.length > 0 ? val : heldOut).map(({ paper, root, split }) => ({ name: paper, root, split }));
  return [...new Map(papers.map((paper) => [paper.name, paper])).values()];
}

export function compareResults(earlier: readonly FigureResult[], later: readonly FigureResult[]): Comparison {
  const [before, after] = [scoreResults(earlier, 'draft'), scoreResults(later, 'draft')];
  const gain = after.rougeL - before.rougeL;
  const outcome = Math.abs(gain) < SAME_ROUGE ? 'same' : gain > 0 ? 'better' : 'worse';
  const verdict = { better: 'The model got better', same: 'The model is no better', worse: 'The model got worse' };
  const change = `ROUGE-L went from ${before.rougeL.toFixed(3)} to ${after.rougeL.toFixed(3)}`;
  const doubt = outcome !== 'same' && Math.abs(gain) < CHANCE_ROUGE ? ' A difference this small may be chance.' : '';
  const byRule = later.some(({ source }) => source === 'model')
    ? ''
    : ' None of its drafts came first: rules made them.';
  // Spread evenly: the largest gains would flatter.
  const stride = Math.ceil(later.length / SHOWN_CAPTIONS);
  return {
    figures: later.length,
    before,
    after,
    outcome,
    summary: `${verdict[outcome]}: ${change} on ${counted(later.length, 'held-out figure')}.${doubt}${byRule}`,
    captions: later
      .map(({ paper, label, reference, draft }, index) => {
        return { paper, label, author: reference, before: earlier[index]?.draft.text ?? '', after: draft.text };
      })
      .filter((_, index) => index % stride === 0),
  };
}

/** Drafts the same held-out figures with both models. Drafts are kept in `work`, so that this resumes too. */
export async function compareModels(
  papers: readonly ListedPaper[],
  models: { readonly before: string | undefined; readonly after: string },
  work: string,
  engines: Engines,
  { signal, onProgress }: ProgressOptions,
): Promise<Comparison> {
  const draftWith = async (stage: 'before' | 'after'): Promise<FigureResult[]> =>
    evaluateCaptions(
      papers,
      { reader: engines.reader, model: await engines.openModel(models[stage]) },
      {
        signal,
        limit: COMPARED_FIGURES,
        drafts: path.join(work, `${stage}.jsonl`),
        onProgress: (text) => onProgress?.(`${text}, with the model from ${stage} training`),
      },
    );
  return compareResults(await draftWith('before'), await draftWith('after'));
}
