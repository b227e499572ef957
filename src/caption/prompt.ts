/** The one way from evidence to a prompt, for training and for drafting alike. */
import type { GraphicFile } from '../paper/types';
import { mainFacts } from './rules/from-picture';
import { clipped } from './atoms';
import { type Evidence, pictureWords } from './evidence';
import { lentCaption, SAME_SERIES } from './lending';
import { panelLetter, type Sentence } from './passages';
import type { Support } from './support';

/** A trained model records this. Any change to the text below needs a new version beside it. */
export const PROMPT_VERSION = 1;
export const SHEET_EDGE = 512;

/** In characters. Time grows in step with the prompt's length. */
const ROOM = {
  title: 70,
  section: 60,
  names: 70,
  words: 170,
  parts: 150,
  facts: 110,
  difference: 60,
  text: 560,
  sentence: 300,
  abstract: 200,
  seriesCaption: 480,
  likeCaption: 260,
  otherCaption: 150,
} as const;
/** With fewer words than this, a figure has to be looked at. */
const TELLING_WORDS = 4;

export interface CaptionPrompt {
  readonly text: string;
  /** The files of the sheet that goes with the text. */
  readonly graphics: readonly GraphicFile[];
  /** The stretch of the text that comes from other figures' captions. */
  readonly lent?: string;
}

function line(name: string, value: string): string[] {
  return value ? [`${name}: ${value}`] : [];
}

/** As many whole items as fit. */
function listed(items: readonly string[], room: number, separator = '; '): string {
  return items.reduce((list, item) => {
    const longer = list ? `${list}${separator}${item}` : item;
    return longer.length <= room ? longer : list;
  }, '');
}

/** The most telling sentences that fit, in reading order. */
export function promptedSentences({ sentences }: Evidence): Sentence[] {
  let room: number = ROOM.text;
  const hasMention = sentences.some(({ offset }) => offset === 0);
  const chosen = sentences
    .filter(({ offset }) => offset !== null || !hasMention)
    .toSorted((a, b) => a.priority - b.priority)
    .filter(({ latex }) => {
      const length = Math.min(latex.length, ROOM.sentence);
      if (length > room) return false;
      room -= length;
      return true;
    });
  return sentences.filter((sentence) => chosen.includes(sentence));
}

function neighbourLines(evidence: Evidence, support: Support): string[] {
  const own = pictureWords(evidence.readings);
  const lines = evidence.neighbours.map((neighbour, rank) => {
    const room =
      rank > 0 ? ROOM.otherCaption : neighbour.likeness > SAME_SERIES ? ROOM.seriesCaption : ROOM.likeCaption;
    const caption = lentCaption(neighbour, evidence, support, room);
    if (rank > 0) return line('Other caption', caption);
    const files = listed(neighbour.names.slice(neighbour.label ? 1 : 0), ROOM.names / 2);
    const unshared = own.filter((word) => !neighbour.words.includes(word));
    return [
      ...line('Like figure', [neighbour.label, files].filter(Boolean).join('; ')),
      ...line('Its caption', caption),
      ...line('New here', unshared.length < own.length ? listed(unshared, ROOM.difference) : ''),
    ];
  });
  return lines.reverse().flat();
}

function partsLine({ panel, parts, pictureCount }: Evidence): string[] {
  if (panel) return line('Whole figure', clipped(parts.join(' '), ROOM.parts));
  if (parts.length === 0) return line('Pictures', pictureCount > 1 ? String(pictureCount) : '');
  const lettered = parts.map((part, index) => `${panelLetter(index)} ${clipped(part, ROOM.parts / 2)}`.trim());
  return line('Panels', listed(lettered, ROOM.parts, ' '));
}

/** Style comes first and the figure's own evidence last, where the model leans on it most. */
export function captionPrompt(evidence: Evidence, support: Support): CaptionPrompt {
  const words = pictureWords(evidence.readings);
  const text = promptedSentences(evidence)
    .map(({ latex }) => clipped(latex, ROOM.sentence))
    .join(' ');
  const facts = mainFacts(evidence.readings);
  const lent = neighbourLines(evidence, support);
  const lines = [
    ...line('Paper', clipped(evidence.title, ROOM.title)),
    ...line('Abstract', text.length + ROOM.abstract < ROOM.text / 1.5 ? clipped(evidence.abstract, ROOM.abstract) : ''),
    ...lent,
    ...line('Section', clipped(evidence.section, ROOM.section)),
    ...line('Text', text),
    ...line('Words', listed(words, ROOM.words)),
    ...line('Chart', listed(facts, ROOM.facts, ' ')),
    ...partsLine(evidence),
    ...line('Name', listed(evidence.names, ROOM.names)),
    evidence.panel ? `Caption panel ${evidence.panel}.` : 'Caption this figure.',
  ];
  const graphics = words.length < TELLING_WORDS ? evidence.files : [];
  return { text: lines.join('\n'), graphics, lent: lent.map((one) => `${one}\n`).join('') };
}
