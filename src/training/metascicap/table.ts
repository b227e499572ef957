/** One table for MetaSciCap's variants and any other model, scored as in Cao and Liu's paper: on first sentences. */
import path from 'node:path';
import { METASCICAP_RECIPE } from '../../caption/metascicap/prompt';
import { metaSciCapCompletions, sampledTry } from '../../caption/metascicap/writing';
import type { draftCaptions } from '../../caption/draft';
import { rougeL } from '../../caption/overlap';
import { mean } from '../../chart/lists';
import { readTrainedModel } from '../../model/trained-model';
import type { LanguageModel } from '../../model/types';
import { escapeLatex } from '../../paper/escape';
import { InputError } from '../../system/errors';
import { stableChance } from '../chance';
import type { Engines } from '../compare';
import { sacreBleu } from '../eval/bleu';
import type { FigureResult } from '../eval/drafts-file';
import { evaluateCaptions } from '../eval/evaluate';
import type { ListedPaper } from '../papers/find';
import type { ProgressOptions } from '../progress';
import { firstSentence, normalized } from './targets';

interface Score {
  readonly bleu: number;
  readonly rougeL: number | null;
}

export interface TableRow {
  readonly method: string;
  readonly model: string | null;
  readonly measured: Score | null;
  /** On SciCap's test set. */
  readonly published: Score | null;
}

export interface TableOptions extends ProgressOptions {
  readonly normalize?: boolean;
  readonly limit?: number;
  /** A folder with a file of results for each model. */
  readonly drafts?: string;
}

const BASELINE = 'First reference sentence';
const CNN_LSTM = "SciCap's CNN+LSTM";
const METHODS = {
  image: 'MetaSciCap, image only',
  'image-text': 'MetaSciCap, image and text',
  text: 'MetaSciCap, text only',
  none: 'Cutline without a model',
  default: "Cutline's default",
} as const;

/** From "Figuring out Figures". */
const PUBLISHED: Readonly<Record<'original' | 'normalized', Readonly<Record<string, Score>>>> = {
  original: {
    [BASELINE]: { bleu: 1.38, rougeL: 0.1 },
    [METHODS.image]: { bleu: 1.02, rougeL: 0.13 },
    [METHODS['image-text']]: { bleu: 4.92, rougeL: 0.26 },
    [METHODS.text]: { bleu: 6.71, rougeL: 0.3 },
    [CNN_LSTM]: { bleu: 2.59, rougeL: null },
  },
  normalized: {
    [BASELINE]: { bleu: 1.59, rougeL: 0.09 },
    [METHODS['image-text']]: { bleu: 2.21, rougeL: 0.18 },
    [CNN_LSTM]: { bleu: 2.19, rougeL: null },
  },
};

async function methodOf(name: string, { normalize }: TableOptions): Promise<string> {
  if (name === 'none' || name === 'default') return METHODS[name];
  const trained = await readTrainedModel(path.resolve(name));
  if (trained?.recipe !== METASCICAP_RECIPE) return name;
  if (trained.normalized && !normalize) throw new InputError(`${name} writes normalized captions. Add --normalize.`);
  const { image, text } = trained.base;
  return METHODS[image ? (text ? 'image-text' : 'image') : 'text'];
}

/** One sample, as the model wrote it: Cutline's checks and rules would hide what the model itself can do. */
function sampleOf(model: LanguageModel): typeof draftCaptions {
  return async ({ paper, figure }, { reader }, options = {}) => {
    const seed = Math.floor(stableChance(paper.title?.text, paper.figures.indexOf(figure)) * 2 ** 31);
    const [sample] = await metaSciCapCompletions({ model, reader }, { paper, figure }, [sampledTry(seed)], options);
    const text = sample?.text.replace(/\s+/g, ' ').trim() ?? '';
    return { drafts: [{ latex: escapeLatex(text), text, source: 'model', grounds: [] }], notes: [] };
  };
}

async function resultsOf(
  name: string,
  papers: readonly ListedPaper[],
  engines: Engines,
  { signal, onNote, onProgress, limit, drafts }: TableOptions,
): Promise<FigureResult[]> {
  const model = name === 'none' ? null : await engines.openModel(name);
  const isSampled = model?.recipe === METASCICAP_RECIPE;
  const file = `${path.basename(name).replace(/[^\w.-]/g, '-')}${isSampled ? '.sampled' : ''}.jsonl`;
  return evaluateCaptions(
    papers,
    { reader: engines.reader, model },
    {
      signal,
      onNote,
      onProgress: (text) => onProgress?.(`${name}: ${text}`),
      limit,
      drafts: drafts && path.join(drafts, file),
      draft: isSampled ? sampleOf(model) : undefined,
    },
  );
}

function scoreOf(
  results: readonly FigureResult[],
  attempt: 'draft' | 'firstMention',
  { normalize }: TableOptions,
): Score {
  const scored = (text: string): string => (normalize ? normalized(firstSentence(text)) : firstSentence(text));
  const texts = results.map((result) => scored(result[attempt].text));
  const references = results.map(({ reference }) => scored(reference));
  return {
    bleu: sacreBleu(texts, references),
    rougeL: mean(texts.map((text, at) => rougeL(text, references[at] ?? ''))),
  };
}

export async function comparisonTable(
  papers: readonly ListedPaper[],
  models: readonly string[],
  engines: Engines,
  options: TableOptions,
): Promise<{ figures: number; rows: TableRow[] }> {
  const published = PUBLISHED[options.normalize ? 'normalized' : 'original'];
  const row = (method: string, model: string | null, measured: Score | null): TableRow => {
    return { method, model, measured, published: published[method] ?? null };
  };
  const entrants = await Promise.all(models.map(async (name) => ({ name, method: await methodOf(name, options) })));
  const rows: TableRow[] = [];
  let results: FigureResult[] = [];
  for (const { name, method } of entrants) {
    results = await resultsOf(name, papers, engines, options);
    rows.push(row(method, name, scoreOf(results, 'draft', options)));
  }
  const baseline = row(BASELINE, null, scoreOf(results, 'firstMention', options));
  return { figures: results.length, rows: [baseline, ...rows, row(CNN_LSTM, null, null)] };
}
