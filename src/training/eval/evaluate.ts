import { draftCaptions } from '../../caption/draft';
import { gatherEvidence } from '../../caption/evidence';
import { likestCaption } from '../../caption/neighbours';
import { supportOf, unsupportedNumbers } from '../../caption/support';
import type { Drafter } from '../../caption/types';
import type { Paper, Prose } from '../../paper/types';
import { InputError } from '../../system/errors';
import { stableChance } from '../chance';
import { openPaper, type ListedPaper } from '../papers/find';
import { formatDuration, type ProgressOptions } from '../progress';
import { blindPasses, type BlindPass, type HiddenCaption } from './blind';
import { readResults, saveResult, type FigureResult } from './drafts-file';
import { judge, passCaptions, scoresOf, type Scores, type Verdict } from './scores';

interface EvalOptions extends ProgressOptions {
  /** The most figures. They are picked by chance, and are the same for every model. */
  readonly limit?: number;
  /** Results are saved here as they come, and those already here are not drafted again. */
  readonly drafts?: string;
  /** Makes the drafts, in place of Cutline's own way. */
  readonly draft?: typeof draftCaptions;
}

interface Sample {
  readonly name: string;
  readonly paper: Paper;
  readonly figures: ReadonlySet<number>;
}

async function sampleFigures(papers: readonly ListedPaper[], options: EvalOptions): Promise<Sample[]> {
  const opened: { name: string; paper: Paper }[] = [];
  for (const { name, root } of papers) {
    const paper = await openPaper(name, root, options);
    if (paper) opened.push({ name, paper });
  }
  const chosen = opened
    .flatMap(({ name, paper }) =>
      paper.figures.flatMap(({ caption }, index) =>
        caption?.text ? [{ paper, index, chance: stableChance(name, index) }] : [],
      ),
    )
    .sort((a, b) => a.chance - b.chance)
    .slice(0, options.limit);
  if (chosen.length === 0) throw new InputError('None of these papers has a caption to measure drafts against.');
  return opened
    .map(({ name, paper }) => {
      const figures = new Set(chosen.filter((pick) => pick.paper === paper).map(({ index }) => index));
      return { name, paper, figures };
    })
    .filter(({ figures }) => figures.size > 0);
}

async function draftBlind(
  pass: BlindPass,
  hidden: HiddenCaption,
  drafter: Drafter,
  { signal, onNote, draft = draftCaptions }: EvalOptions,
): Promise<Omit<FigureResult, 'model' | 'paper'>> {
  const { paper } = pass;
  const { index, figure, caption } = hidden;
  const { drafts, notes } = await draft({ paper, figure }, drafter, { signal });
  signal?.throwIfAborted();
  for (const note of notes) onNote?.(note);
  const support = supportOf(await gatherEvidence({ paper, figure }, drafter.reader, { signal }), paper);
  const captions = passCaptions(pass, hidden);
  const verdict = (attempt?: Prose | null): Verdict => ({
    ...judge(attempt?.text ?? '', captions),
    unsupportedNumbers: unsupportedNumbers(attempt?.latex ?? '', support),
  });
  return {
    figure: index,
    label: figure.label?.name ?? null,
    reference: caption.text,
    latex: drafts[0]?.latex ?? '',
    source: drafts[0]?.source ?? null,
    draft: verdict(drafts[0]),
    firstMention: verdict(figure.mentions[0]),
    likestCaption: verdict(likestCaption(paper, figure)?.caption),
  };
}

/** Drafts the papers' captions by the blind protocol, and judges each first draft and both baselines. */
export async function evaluateCaptions(
  papers: readonly ListedPaper[],
  drafter: Drafter,
  options: EvalOptions = {},
): Promise<FigureResult[]> {
  const model = drafter.model?.name ?? 'none';
  const saved = options.drafts ? await readResults(options.drafts, model) : [];
  const samples = await sampleFigures(papers, options);
  const all = samples.reduce((sum, { figures }) => sum + figures.size, 0);
  const results: FigureResult[] = [];
  const began = Date.now();
  let drafted = 0;
  for (const { name, paper, figures } of samples) {
    for (const pass of blindPasses(paper)) {
      for (const hidden of pass.hidden.filter(({ index }) => figures.has(index))) {
        let result = saved.find(
          (old) => old.paper === name && old.figure === hidden.index && old.reference === hidden.caption.text,
        );
        if (!result) {
          const secondsLeft = ((Date.now() - began) / 1000 / drafted) * (all - results.length);
          const left = drafted++ > 0 ? `, ${formatDuration(secondsLeft)} left` : '';
          options.onProgress?.(`Drafting caption ${results.length + 1} of ${all}${left}`);
          result = { model, paper: name, ...(await draftBlind(pass, hidden, drafter, options)) };
          if (options.drafts) await saveResult(options.drafts, result);
        }
        results.push(result);
      }
    }
  }
  return results;
}

export function scoreResults(
  results: readonly FigureResult[],
  attempt: 'draft' | 'firstMention' | 'likestCaption',
): Scores {
  return scoresOf(results.map((result) => ({ ...result[attempt], reference: result.reference })));
}
