/** Has the model write about the evidence. */
import type { FigureReader } from '../chart/types';
import type { Completion, Image, LanguageModel, Try } from '../model/types';
import { InputError } from '../system/errors';
import type { Evidence } from './evidence';
import { generalPrompt, unwrappedAnswer } from './general-prompt';
import { type CaptionPrompt, captionPrompt, PROMPT_VERSION, SHEET_EDGE } from './prompt';
import type { Support } from './support';
import type { DraftOptions } from './types';

const MOST_TOKENS = 96;
const SAMPLING = { temperature: 0.6, topP: 0.9 } as const;
/** Fixed, so that the same figure gets the same drafts. */
const SEEDS = [1, 2];

function promptFor({ name, promptVersion }: LanguageModel, evidence: Evidence, support: Support): CaptionPrompt {
  if (promptVersion === null) return generalPrompt(evidence);
  if (promptVersion === PROMPT_VERSION) return captionPrompt(evidence, support);
  throw new InputError(`${name} was trained on prompt version ${promptVersion}. Update Cutline to use it.`);
}

/** TikZ source can be read but not drawn; the model then works from the text. */
async function sheetOf(
  graphics: CaptionPrompt['graphics'],
  reader: FigureReader,
  signal?: AbortSignal,
): Promise<Image | undefined> {
  try {
    return graphics.length > 0 ? await reader.sheet(graphics, SHEET_EDGE, { signal }) : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The greedy answer, then the sampled ones. */
export async function written(
  { model, reader }: { readonly model: LanguageModel; readonly reader: FigureReader },
  evidence: Evidence,
  support: Support,
  { begun, signal, onText }: DraftOptions & { readonly begun?: string },
): Promise<Completion[]> {
  const { text, graphics } = promptFor(model, evidence, support);
  const image = await sheetOf(graphics, reader, signal);
  const greedy: Try = { start: begun?.trimEnd(), maxTokens: MOST_TOKENS };
  const tries = [greedy, ...SEEDS.map((seed) => ({ ...greedy, sampling: { ...SAMPLING, seed } }))];
  const completions = await model.generate({ text, image }, tries, { signal, onText });
  if (model.promptVersion !== null) return completions;
  return completions.map((completion) => ({ ...completion, text: unwrappedAnswer(completion.text) }));
}
