/** Has a MetaSciCap model write. It reads and writes plain text, and samples as in Cao and Liu's paper. */
import type { FigureReader } from '../../chart/types';
import type { Completion, LanguageModel, Try } from '../../model/types';
import { escapeLatex } from '../../paper/escape';
import { plainText } from '../../paper/plain-text';
import type { Figure, Panel, Paper, Span } from '../../paper/types';
import { InputError } from '../../system/errors';
import type { Answer } from '../proposals';
import { sheetOf } from '../sheet';
import type { DraftOptions, DraftRequest } from '../types';
import { figureContext, filesOf, METASCICAP_PROMPT_VERSION, metaSciCapPrompt } from './prompt';

const MOST_TOKENS = 64;
const SEEDS = [1, 2];
const ASIDE = /\s*\[BRACKET\]/g;
/** A placeholder of a normalized model, also one that it spelled wrongly or broke off. */
const PLACEHOLDER = /\[\s*[A-Z]{2,}\b\]?|\[?(?:NUM|EQUATION|BRACKET)(?![A-Za-z])\]?|\[(?:num|equation|bracket)\]/;
/** No draft may hold this, so the checks cut the phrase around it, or drop the sentence. */
const BLANK = '#';

interface Writer {
  readonly model: LanguageModel;
  readonly reader: FigureReader;
}

export function sampledTry(seed: number): Try {
  return { maxTokens: MOST_TOKENS, sampling: { temperature: 1, topP: 0.9, seed } };
}

/** What the model writes, unchecked. */
export async function metaSciCapCompletions(
  { model, reader }: Writer,
  { paper, figure, panel }: DraftRequest,
  tries: readonly Try[],
  { signal, onText }: DraftOptions,
): Promise<Completion[]> {
  if (model.promptVersion !== METASCICAP_PROMPT_VERSION) {
    throw new InputError(
      `${model.name} was trained on prompt version ${model.promptVersion}. Update Cutline to use it.`,
    );
  }
  const text = metaSciCapPrompt(figureContext(paper, figure, panel));
  const image = await sheetOf(filesOf(panel ?? figure), reader, signal);
  return model.generate({ text, image }, tries, { signal, onText });
}

function requestAt(paper: Paper, { file, start, end }: Span): DraftRequest {
  const isIt = ({ span }: Figure | Panel): boolean => span.file === file && span.start === start && span.end === end;
  const figure = paper.figures.find((one) => isIt(one) || one.panels.some(isIt));
  if (!figure) throw new Error('The figure is not among those of its paper.');
  return { paper, figure, panel: figure.panels.find(isIt) };
}

function asLatex(text: string): string {
  return text.replace(ASIDE, '').split(PLACEHOLDER).map(escapeLatex).join(BLANK);
}

/** For the figure or panel at `span`, as LaTeX that has yet to pass the checks. */
export async function metaSciCapAnswers(
  writer: Writer,
  paper: Paper,
  span: Span,
  { begun = '', ...options }: DraftOptions & { readonly begun?: string },
): Promise<Answer[]> {
  const start = plainText(begun, paper.macros);
  const tries = [{ maxTokens: MOST_TOKENS }, ...SEEDS.map(sampledTry)].map((one) => ({ ...one, start }));
  const completions = await metaSciCapCompletions(writer, requestAt(paper, span), tries, options);
  return completions.map((completion, index) => ({
    ...completion,
    origin: index === 0 ? 'greedy' : 'sampled',
    text: begun.trimEnd() + asLatex(completion.text.slice(start.length)),
  }));
}
