import type { LanguageModel } from '../../model/types';
import type { Drawing, GraphicFile } from '../../paper/types';
import type { FigureReader } from '../types';
import { answerFromChart } from './answer';

/** The default model answered 21 of 40 ChartQA questions at this size, and 13 at half of it. */
const IMAGE_EDGE = 1024;
const ANSWER_TOKENS = 24;

export interface Asker {
  readonly reader: FigureReader;
  /** Called only when the table cannot answer. Null leaves such questions unanswered. */
  readonly openModel: (() => Promise<LanguageModel>) | null;
}

export interface Answer {
  /** A bare number, a label, `Yes` or `No`. Null when there is none; the working then says why. */
  readonly answer: string | null;
  /** One step a line. */
  readonly working: string;
  /** An answer from the `model` is unverified. */
  readonly source: 'table' | 'model' | null;
}

async function askModel(
  model: LanguageModel,
  file: GraphicFile,
  question: string,
  reader: FigureReader,
  signal: AbortSignal | undefined,
): Promise<string> {
  const image = await reader.sheet([file], IMAGE_EDGE, { signal });
  const text = `${question}\nGive a very brief answer.`;
  const [completion] = await model.generate(
    { text, image, adapter: false, needsImage: true },
    [{ maxTokens: ANSWER_TOKENS }],
    {
      signal,
    },
  );
  return (completion?.text ?? '').trim().replace(/^answer:\s*|\.$/gi, '');
}

/** Answers from the chart's table where a plan can be made, and else from the model's look at the picture. */
export async function askChart(
  picture: GraphicFile | Drawing,
  question: string,
  { reader, openModel }: Asker,
  { signal }: { readonly signal?: AbortSignal } = {},
): Promise<Answer> {
  const { chart } = await reader.read(picture, { signal });
  const { answer, working } = answerFromChart(chart, question);
  if (answer !== null) return { answer, working, source: 'table' };
  if (!openModel || !('path' in picture)) return { answer, working: `Cannot answer. ${working}`, source: null };

  const model = await openModel();
  const guess = await askModel(model, picture, question, reader, signal);
  return guess === ''
    ? { answer: null, working: `Cannot answer. ${working}\n${model.name} gave no answer.`, source: null }
    : {
        answer: guess,
        working: `${working}\nUnverified: ${model.name} read this answer from the picture. Check it.`,
        source: 'model',
      };
}
