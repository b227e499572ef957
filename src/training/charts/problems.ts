import type { ChartModel } from '../../chart/by-model/chart-model';
import { problemRequest } from '../../chart/by-model/prompts';
import { parseCell } from '../../chart/by-model/table-text';
import { InputError } from '../../system/errors';
import { shownPath } from '../../system/places';
import type { ProgressOptions } from '../progress';
import { evenSample } from './evaluate';
import { PROBLEM_SETS, type ProblemSet } from './problem-sets';
import type { SetScores } from './scores';
import type { Split } from './types';

/** As DROP compares answers: without case, articles or stops, and numbers by their value. */
function normalised(answer: string): string {
  const words = answer.toLowerCase().split(/\s+|(?<=\w)-(?=\p{L})/u);
  return words
    .map((word) => word.replace(/^["'(]+|["').,;:!?]+$/g, ''))
    .filter((word) => !['', 'a', 'an', 'the'].includes(word) || words.length === 1)
    .map((word) => String(parseCell(word) ?? word))
    .join(' ');
}

/** Draws each problem as a picture, and counts the model's exact answers. */
export async function scoreProblems(
  folder: string,
  set: ProblemSet,
  openModel: () => Promise<ChartModel>,
  { split, limit, signal, onProgress }: ProgressOptions & { readonly split: Split; readonly limit?: number },
): Promise<SetScores> {
  const problems = evenSample(PROBLEM_SETS[set](folder, split), limit);
  if (problems.length === 0) {
    throw new InputError(`${shownPath(folder) || '.'} holds no ${split} split of ${set}, in its published layout.`);
  }
  const model = await openModel();
  let right = 0;
  for (const [index, { text, answers }] of problems.entries()) {
    onProgress?.(`Answering ${index + 1} of ${problems.length} questions`);
    const given = normalised(await model.answer(problemRequest(text), signal));
    if (answers.some((answer) => normalised(answer) === given)) right++;
  }
  const score = { name: 'exact match', value: (100 * right) / problems.length, of: `${problems.length} questions` };
  return { set, split, charts: 0, scores: [score], problems: [] };
}
