import { chartTraits } from '../../model/chart-traits';
import type { LanguageModel } from '../../model/types';
import type { Drawing, GraphicFile } from '../../paper/types';
import { ChartModel, CUT_SHORT } from '../by-model/chart-model';
import type { Chart, FigureReader } from '../types';
import { answerFromChart, answerByPlan } from './answer';

export interface Asker {
  readonly reader: FigureReader;
  /** Called only when the table cannot answer. Null leaves such questions unanswered. */
  readonly openModel: (() => Promise<LanguageModel>) | null;
  /** A model that was chosen to read charts, in place of the reader and of the other model. */
  readonly chartModel?: ChartModel;
}

export interface Answer {
  /** A bare number, a label, `Yes` or `No`. Null when there is none; the working then says why. */
  readonly answer: string | null;
  /** One step a line. */
  readonly working: string;
  /** An answer from the `model`, or from its table or its plan, is unverified. */
  readonly source: 'table' | 'model' | null;
}

/** For the model called `name`. One that was made for charts is opened at once, and any other when it is needed. */
export async function askerFor(
  name: string | undefined,
  reader: FigureReader,
  open: (name: string | undefined) => Promise<LanguageModel>,
): Promise<Asker> {
  if (name === 'none') return { reader, openModel: null };
  if (!(await chartTraits(name))) return { reader, openModel: () => open(name) };
  return { reader, openModel: null, chartModel: await ChartModel.of(await open(name), reader) };
}

function unanswered(...reasons: string[]): Answer {
  return { answer: null, working: `Cannot answer. ${reasons.join('\n')}`, source: null };
}

function unverified(answer: string, model: ChartModel, deed: string, ...steps: string[]): Answer {
  return { answer, working: [...steps, `Unverified: ${model.name} ${deed}. Check it.`].join('\n'), source: 'model' };
}

async function askPicture(
  model: ChartModel,
  file: GraphicFile,
  question: string,
  reasons: readonly string[],
  signal: AbortSignal | undefined,
): Promise<Answer> {
  const answer = await model.answer({ text: question, file }, signal);
  return answer === ''
    ? unanswered(...reasons, `${model.name} gave no answer.`)
    : unverified(answer, model, 'read this answer from the picture', ...reasons);
}

/** Calculating comes before guessing: by rule, then by the model's plan. */
async function askTable(
  chart: Chart,
  question: string,
  model: ChartModel | undefined,
  signal: AbortSignal | undefined,
): Promise<Answer> {
  const { answer, working } = answerFromChart(chart, question);
  if (answer !== null) {
    const isModels = model && chart.source === 'model';
    return isModels ? unverified(answer, model, 'wrote the table', working) : { answer, working, source: 'table' };
  }
  const planned = model?.can('plan') && (await answerByPlan(chart, question, (request) => model.plan(request, signal)));
  if (!planned || !model) return { answer, working, source: null };
  if (planned.answer === null) return { answer, working: `${working}\n${planned.working}`, source: null };
  const deed = chart.source === 'model' ? 'wrote the table and the plan' : 'wrote the plan';
  return unverified(planned.answer, model, deed, planned.working);
}

/** Answers from the chart's table where a plan can be made, and else from the model's look at the picture. */
export async function askChart(
  picture: GraphicFile | Drawing,
  question: string,
  { reader, openModel, chartModel }: Asker,
  { signal }: { readonly signal?: AbortSignal } = {},
): Promise<Answer> {
  const file = 'path' in picture ? picture : null;
  if (file && chartModel?.can('answer') && !chartModel.can('table') && !chartModel.can('plan')) {
    return askPicture(chartModel, file, question, [], signal);
  }
  const { chart, isCut } =
    file && chartModel?.can('table')
      ? await chartModel.table(file, signal)
      : { ...(await reader.read(picture, { signal })), isCut: false };
  const calculated = await askTable(chart, question, chartModel, signal);
  const working = isCut ? `${CUT_SHORT}\n${calculated.working}` : calculated.working;
  if (calculated.answer !== null) return { ...calculated, working };

  if (file && chartModel?.can('answer')) return askPicture(chartModel, file, question, [working], signal);
  if (!file || !openModel) return unanswered(working);
  return askPicture(await ChartModel.of(await openModel(), reader), file, question, [working], signal);
}
