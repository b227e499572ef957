/** Has the model write about the evidence. */
import type { FigureReader } from '../chart/types';
import { MATCHA_RECIPE } from '../model/chart-traits';
import type { LanguageModel, Try } from '../model/types';
import { InputError } from '../system/errors';
import type { Answer } from './proposals';
import type { Evidence } from './evidence';
import { generalPrompt, unwrappedAnswer } from './general-prompt';
import { METASCICAP_RECIPE } from './metascicap/prompt';
import { metaSciCapAnswers } from './metascicap/writing';
import { type CaptionPrompt, captionPrompt, PROMPT_VERSION } from './prompt';
import { sheetOf } from './sheet';
import type { Support } from './support';
import type { DraftOptions } from './types';

const MOST_TOKENS = 96;
const MOST_TRIES = 3;
const ALONE_TOKENS = 36;
const SAMPLING = { temperature: 0.6, topP: 0.9 } as const;
/** Fixed, so that the same figure gets the same drafts. */
const SEEDS = [1, 2];

type Attempt = Try & Pick<Answer, 'origin'>;

function promptFor(
  { name, recipe, promptVersion }: LanguageModel,
  evidence: Evidence,
  support: Support,
): CaptionPrompt {
  if (recipe === MATCHA_RECIPE) throw new InputError(`${name} was trained to read charts, and writes no captions.`);
  if (promptVersion === null) return generalPrompt(evidence);
  if (promptVersion === PROMPT_VERSION) return captionPrompt(evidence, support);
  throw new InputError(`${name} was trained on prompt version ${promptVersion}. Update Cutline to use it.`);
}

export async function written(
  { model, reader }: { readonly model: LanguageModel; readonly reader: FigureReader },
  evidence: Evidence,
  support: Support,
  { begun, signal, onText }: DraftOptions & { readonly begun?: string },
): Promise<Answer[]> {
  if (model.recipe === METASCICAP_RECIPE) {
    return metaSciCapAnswers({ model, reader }, support.paper, evidence.span, { begun, signal, onText });
  }
  const { text, graphics, lent } = promptFor(model, evidence, support);
  const image = await sheetOf(graphics, reader, signal);
  const isTrained = model.promptVersion !== null;
  const greedy: Attempt = { origin: 'greedy', start: begun?.trimEnd(), maxTokens: MOST_TOKENS };
  // Once a caption has begun as its neighbour's does, the model copies on, whatever the figure shows.
  const alone: Attempt[] = lent && !begun ? [{ origin: 'alone', unseen: lent, maxTokens: ALONE_TOKENS }] : [];
  const sampled = SEEDS.map((seed): Attempt => ({ ...greedy, origin: 'sampled', sampling: { ...SAMPLING, seed } }));
  const attempts = [...[greedy, ...sampled].slice(0, MOST_TRIES - alone.length), ...alone];
  const completions = await model.generate({ text, image }, attempts, { signal, onText });
  return completions.map((completion, index): Answer => ({
    ...completion,
    origin: attempts[index]?.origin ?? 'sampled',
    text: isTrained ? completion.text : unwrappedAnswer(completion.text),
    hasSeen: !isTrained && image !== undefined,
  }));
}
