/** The text that a MetaSciCap model reads, for training and for drafting alike. */
import { SEPARATOR } from '../../model/metascicap/config';
import type { Figure, GraphicFile, Panel, Paper } from '../../paper/types';
import { sentencesAbout, THIS_FIGURE } from '../passages';

export const METASCICAP_RECIPE = 'metascicap';
/** A trained model records this. Any change to the text below needs a new version beside it. */
export const METASCICAP_PROMPT_VERSION = 1;

/** In characters, as in Cao and Liu's paper. */
const ROOM = { title: 100, abstract: 150, eachSide: 100 } as const;
/** More windows than these never fit an encoder's 512 tokens. */
const MOST_MENTIONS = 24;

/** A reference to the figure, with the text on either side. */
export interface MentionInContext {
  readonly before: string;
  readonly reference: string;
  readonly after: string;
}

export interface FigureContext {
  readonly title: string;
  readonly abstract: string;
  readonly mentions: readonly MentionInContext[];
}

/** Where `reference` is not found in the sentence, its middle stands in. */
export function inContext(before: string, sentence: string, after: string, reference: RegExp): MentionInContext {
  const { 0: found = '', index = sentence.length >> 1 } = reference.exec(sentence) ?? {};
  return {
    before: `${before} ${sentence.slice(0, index)}`,
    reference: found,
    after: `${sentence.slice(index + found.length)} ${after}`,
  };
}

export function figureContext(paper: Paper, figure: Figure, panel?: Panel): FigureContext {
  const ofPanel = figure.mentions.filter(({ labels }) => panel?.label && labels.includes(panel.label.name));
  const mentions = (ofPanel.length > 0 ? ofPanel : figure.mentions).slice(0, MOST_MENTIONS).map((mention) => {
    const sentences = sentencesAbout(paper, { ...figure, mentions: [mention] });
    const side = (sign: number): string =>
      sentences.flatMap(({ offset, text }) => (offset !== null && Math.sign(offset) === sign ? text : [])).join(' ');
    return inContext(side(-1), side(0), side(1), new RegExp(THIS_FIGURE));
  });
  return { title: paper.title?.text ?? '', abstract: paper.abstract?.text ?? '', mentions };
}

/** The files of the sheet that the model sees. */
export function filesOf({ graphics }: Figure | Panel): GraphicFile[] {
  return graphics.flatMap(({ file }) => file ?? []);
}

/** By whole characters, so that no pair of surrogates is cut in two. A negative count takes from the end. */
function characters(text: string, count: number): string {
  const all = [...text.replace(/\s+/g, ' ')];
  return (count < 0 ? all.slice(count) : all.slice(0, count)).join('');
}

export function metaSciCapPrompt({ title, abstract, mentions }: FigureContext): string {
  const windows = mentions
    .slice(0, MOST_MENTIONS)
    .map(
      ({ before, reference, after }) =>
        characters(before, -ROOM.eachSide) + reference + characters(after, ROOM.eachSide),
    );
  return [characters(title, ROOM.title), characters(abstract, ROOM.abstract), ...windows]
    .map((part) => part.trim())
    .join(` ${SEPARATOR} `);
}
