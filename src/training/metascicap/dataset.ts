import path from 'node:path';
import { writtenCaption } from '../../caption/neighbours';
import {
  figureContext,
  filesOf,
  METASCICAP_PROMPT_VERSION,
  METASCICAP_RECIPE,
  metaSciCapPrompt,
  type FigureContext,
} from '../../caption/metascicap/prompt';
import type { FigureReader } from '../../chart/types';
import type { Figure } from '../../paper/types';
import { InputError } from '../../system/errors';
import { examplesOfPapers, makeDataset, writeSheet, type DatasetOptions } from '../dataset/build';
import type { DatasetExample } from '../dataset/format';
import { withoutCopies } from '../masking';
import { openPaper, type ListedPaper } from '../papers/find';
import { splitProjects, TRAIN } from '../papers/splits';
import { sciCapReader, type SciCapFigure } from './scicap';
import { firstSentence, normalized } from './targets';

export interface DatasetFlags {
  /** Targets have `[NUM]`, `[EQUATION]` and `[BRACKET]`. */
  readonly normalize?: boolean;
  /** Leaves out figures with panels. */
  readonly singlePanel?: boolean;
}

type Options = DatasetOptions & DatasetFlags;
type Lesson = Pick<DatasetExample, 'recipe' | 'promptVersion' | 'prompt' | 'target' | 'normalized'>;

/** One picture may hold several panels, which only its caption tells. */
const PANEL_PAIRS = [
  [/(?:^|[\s(])a\)/i, /(?:^|[\s(])b\)/i],
  [/\bleft(?:[:)]| panel| plot)/i, /\bright\b/i],
  [/\b(?:top|upper)(?:[:)]| panel| plot| row)/i, /\b(?:bottom|lower)\b/i],
] as const;

function hasPanels({ panels, graphics, drawings }: Figure): boolean {
  return panels.length > 0 || graphics.length + drawings.length > 1;
}

function lessonOf(context: FigureContext, caption: string, { normalize, singlePanel }: Options): Lesson | null {
  const lead = firstSentence(caption);
  const namesPanels = PANEL_PAIRS.some((pair) => pair.every((name) => name.test(caption)));
  if (!/\p{L}/u.test(lead) || (singlePanel && namesPanels)) return null;
  const masked = (text: string): string => {
    const rest = withoutCopies(withoutCopies(text, caption), lead);
    return rest === text ? text : ` ${rest} `;
  };
  const mentions = context.mentions.map((one) => ({ ...one, before: masked(one.before), after: masked(one.after) }));
  return {
    recipe: METASCICAP_RECIPE,
    promptVersion: METASCICAP_PROMPT_VERSION,
    prompt: metaSciCapPrompt({ ...context, mentions }),
    target: normalize ? normalized(lead) : lead,
    normalized: Boolean(normalize),
  };
}

async function paperExamples(
  { name, root, split }: ListedPaper,
  images: string,
  reader: FigureReader,
  options: Options,
): Promise<DatasetExample[]> {
  const paper = await openPaper(name, root, options);
  if (!paper) return [];
  const examples: DatasetExample[] = [];
  for (const figure of paper.figures.filter((one) => !options.singlePanel || !hasPanels(one))) {
    const lesson = lessonOf(figureContext(paper, figure), writtenCaption(figure)?.text ?? '', options);
    if (!lesson) continue;
    const image = await writeSheet(filesOf(figure), images, reader, options);
    const place = { paper: name, root, split, documentClass: paper.documentClass, label: figure.label?.name ?? null };
    examples.push({ ...lesson, ...place, hasPicture: image !== null, image });
  }
  return examples;
}

function sciCapExamples(source: string, figures: readonly SciCapFigure[], options: Options): DatasetExample[] {
  const counts = new Map<string, number>();
  for (const { paper } of figures) counts.set(paper, (counts.get(paper) ?? 0) + 1);
  const splits = splitProjects(counts);
  const examples = figures.flatMap(({ paper, label, caption, ...context }) => {
    const split = splits.get(paper) ?? TRAIN;
    const lesson = split === (options.split?.toLowerCase() ?? split) && lessonOf(context, caption, options);
    const place = { paper, root: path.resolve(source), split, documentClass: null, label };
    return lesson ? { ...lesson, ...place, hasPicture: false, image: null } : [];
  });
  if (examples.length === 0) throw new InputError(`No figure in ${source} has a caption that these options keep.`);
  return examples;
}

/** From LaTeX papers, or from a file of SciCap. */
export function buildMetaSciCapDataset(
  source: string,
  file: string,
  reader: FigureReader,
  options: Options,
): Promise<DatasetExample[]> {
  return makeDataset(file, async (images) => {
    const read = await sciCapReader(source);
    if (read) return sciCapExamples(source, await read(source), options);
    return examplesOfPapers(source, (paper) => paperExamples(paper, images, reader, options), options);
  });
}
