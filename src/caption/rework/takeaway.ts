import type { FigureReader, ReadOptions } from '../../chart/types';
import { escapeLatex } from '../../paper/escape';
import { mask } from '../../paper/mask';
import type { Figure, Paper } from '../../paper/types';
import { writtenCaption } from '../neighbours';
import { isFinding } from '../rules/from-picture';
import { readFigure } from './pictures';
import { isSaid } from './said';
import { NO_CAPTION, type Rework } from './types';

const MOST_PANELS = 4;
/** pdfLaTeX stops at these unless the paper has set them up. */
const BEYOND_LATIN = /[^ -~\u00c0-\u017f]/gu;
/** What may follow a caption's last word: labels, spacing and comments. */
const TRAILER = /(?:[\s\0]|\\\\|\\(?:label|vspace\*?)\s*\{[^{}]*\})*$/;

/** Appends the chart's main point to the caption, or each panel's. The author's own text is not touched. */
export async function addTakeaway(
  paper: Paper,
  figure: Figure,
  reader: FigureReader,
  options: ReadOptions = {},
): Promise<Rework> {
  const caption = writtenCaption(figure);
  if (!caption) return NO_CAPTION;
  if (!caption.body) return { edits: [], note: 'A macro makes this caption. Edit the macro.' };

  const { pictures, notes } = await readFigure(figure, reader, options);
  const findings = pictures.flatMap(({ letter, reading: { chart, facts } }) => {
    const fact = facts.find(isFinding);
    return fact ? { letter, chart, fact } : [];
  });
  if (findings.length === 0) {
    const hasFacts = pictures.some(({ reading }) => reading.facts.length > 0);
    const cause = hasFacts ? 'This chart shows no clear trend or ranking' : 'No values can be read from this figure';
    return { edits: [], note: notes[0] ?? `${cause}, so it has no takeaway to add.` };
  }
  const isLone = figure.graphics.length + figure.drawings.length === 1;
  if (!isLone && findings.some(({ letter }) => letter === null)) {
    return {
      edits: [],
      note: 'This figure holds several pictures without panel letters, so a takeaway could not say which it is about.',
    };
  }
  const unsaid = findings.slice(0, MOST_PANELS).filter(({ fact, chart }) => !isSaid(fact, chart, caption.text));
  if (unsaid.length === 0) return { edits: [], note: "The caption already states the chart's main point." };

  const sentences = unsaid.map(({ letter, fact }) => `${isLone ? '' : `${letter}~`}${escapeLatex(fact.text)}`);
  const { file, start, end } = caption.body;
  const source = paper.sources.get(file) ?? '';
  const unknown = sentences
    .join('')
    .match(BEYOND_LATIN)
    ?.find((character) => !source.includes(character));
  if (unknown)
    return { edits: [], note: `The chart's labels hold "${unknown}", which this paper may not be able to print.` };
  const at = start + mask(source.slice(start, end)).search(TRAILER);
  const stop = /[.!?][)"”’]*$/.test(caption.text.trim()) ? '' : '.';
  return {
    edits: [{ file, start: at, end: at, text: `${stop} ${sentences.join(' ')}` }],
    note: unsaid.some(({ chart }) => chart.source === 'bitmap')
      ? 'These values were read from a bitmap. Check them.'
      : null,
  };
}
