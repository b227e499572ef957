import type { ChartReading, FigureReader } from '../../chart/types';
import type { Figure, Paper } from '../../paper/types';
import { InputError } from '../../system/errors';
import { duplicateCaption, missingCaption, placeholderCaption } from './caption-rules';
import { noTakeaway, unexplainedSeries } from './chart-hints';
import { chartContradiction } from './contradiction';
import { missingGraphic } from './graphic-rule';
import { labelBeforeCaption } from './label-rule';
import { unmentionedFigure } from './mention-rule';
import { missingPanel, missingPanelInPicture, unexplainedPanels } from './panel-rules';
import { type RuleId, SEVERITIES } from './rules';
import type { ChartRule, Finding, Pictured, Remark, TextRule } from './types';

export interface ReviewOptions {
  /** The rules to leave out. */
  readonly off?: readonly string[];
  readonly signal?: AbortSignal;
}

const TEXT_RULES: [RuleId, TextRule][] = [
  ['missing-caption', missingCaption],
  ['placeholder-caption', placeholderCaption],
  ['duplicate-caption', duplicateCaption],
  ['missing-graphic', missingGraphic],
  ['unmentioned-figure', unmentionedFigure],
  ['label-before-caption', labelBeforeCaption],
  ['missing-panel', missingPanel],
  ['unexplained-panels', unexplainedPanels],
];

const CHART_RULES: [RuleId, ChartRule][] = [
  ['missing-panel', missingPanelInPicture],
  ['chart-contradiction', chartContradiction],
  ['no-takeaway', noTakeaway],
  ['unexplained-series', unexplainedSeries],
];

const MAX_PICTURES = 12;

/** The findings that need only the source, figure by figure. */
export function reviewText(paper: Paper, { off = [] }: ReviewOptions = {}): Finding[] {
  const rules = TEXT_RULES.filter(([id]) => !off.includes(id)).map(([id, rule]) => [id, rule(paper)] as const);
  return paper.figures.flatMap((figure) => rules.flatMap(([id, rule]) => findings(id, figure, rule(figure))));
}

/** All findings, figure by figure. */
export async function reviewPaper(paper: Paper, reader: FigureReader, options: ReviewOptions = {}): Promise<Finding[]> {
  const all = reviewText(paper, options);
  const rules = CHART_RULES.filter(([id]) => !options.off?.includes(id));
  for (const figure of rules.length > 0 ? paper.figures : []) {
    options.signal?.throwIfAborted();
    if (!figure.caption?.text && figure.mentions.length === 0) continue;
    const pictured = await readPictures(figure, reader, options.signal);
    all.push(...rules.flatMap(([id, rule]) => findings(id, figure, rule(paper, figure, pictured))));
  }
  const order = new Map(paper.figures.map((figure, index) => [figure, index]));
  return all.sort((a, b) => (order.get(a.figure) ?? 0) - (order.get(b.figure) ?? 0));
}

function findings(rule: RuleId, figure: Figure, remarks: readonly Remark[]): Finding[] {
  return remarks.map((remark) => ({ rule, severity: SEVERITIES[rule], figure, ...remark, fixes: remark.fixes ?? [] }));
}

/** Bitmaps are left unread: OCR takes seconds, and its numbers are too rough to contradict an author. */
async function readPictures(
  { graphics, drawings }: Figure,
  reader: FigureReader,
  signal?: AbortSignal,
): Promise<Pictured> {
  // A drawing that comes from a file is listed as a graphic too.
  const files = graphics.filter(({ file }) => !file || !drawings.some(({ span }) => span.file === file.path));
  const pictures = [...files.map(({ file }) => file), ...drawings];
  const readings: ChartReading[] = [];
  for (const picture of pictures.slice(0, MAX_PICTURES)) {
    try {
      if (picture) readings.push(await reader.read(picture, { signal, ocr: false }));
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof InputError)) throw error;
    }
  }
  return { readings, complete: readings.length === pictures.length };
}
