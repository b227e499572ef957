import { outlineOf } from '../../chart/describe';
import type { ChartReading } from '../../chart/types';
import type { LanguageModel } from '../../model/types';
import type { Figure, Paper } from '../../paper/types';
import { messageOf } from '../../system/errors';
import { numbersIn } from '../numbers';
import { rougeL, wordsOf } from '../overlap';
import type { Drafter } from '../types';
import { altKeyEdit, descriptionEdit } from './alt-edit';
import { readFigure, type Picture } from './pictures';
import { isSaid } from './said';
import type { Rework } from './types';

const MOST_FACTS = 2;
const MOST_LABELS = 10;
const MOST_SENTENCES = 3;
const IMAGE_EDGE = 512;
const DESCRIPTION_TOKENS = 90;
/** ROUGE-L from which a sentence counts as a repeat of the caption. */
const REPEAT = 0.6;
const REQUEST = 'Describe what this picture shows, in two short sentences, for a reader who cannot see it.';
/** A screen reader has said that it is a picture. */
const EMPTY_OPENING =
  /^(?:In th(?:is|e) (?:image|picture),? (?:there (?:is|are)|(?:we|I|you) can see)|Th(?:is|e) (?:image|picture) (?:shows|depicts|displays|contains|is(?= an? ))) (\p{Ll})/u;
const NAMED_LABEL = /\b(?:label(?:l?ed)?|titled)(?: as)? (?:["“]([^"”]+)|\\?\((\w+)|(\p{Lu}\w*))/gu;

interface Task {
  readonly caption: string;
  readonly drafter: Drafter;
  readonly signal: AbortSignal | undefined;
  readonly notes: Set<string>;
}

function fromChart({ chart, facts }: ChartReading, caption: string): string {
  const unsaid = facts.filter((fact) => !isSaid(fact, chart, caption)).slice(0, MOST_FACTS);
  return [`${outlineOf(chart.panels)}.`, ...unsaid.map(({ text }) => text)].join(' ');
}

function fromLabels({ chart }: ChartReading): string {
  const labels = chart.words.filter((word) => /\p{L}{2}/u.test(word)).slice(0, MOST_LABELS);
  return labels.length > 0 ? `A picture whose labels include ${new Intl.ListFormat('en-GB').format(labels)}.` : '';
}

function isPrinted(sentence: string, words: readonly string[]): boolean {
  const numbers = new Set(words.flatMap(numbersIn));
  const printed = ` ${wordsOf(words.join(' ')).join(' ')} `;
  const labels = Array.from(sentence.matchAll(NAMED_LABEL), ([, ...names]) => wordsOf(names.join('')).join(' '));
  return (
    numbersIn(sentence).every((number) => numbers.has(number)) &&
    labels.every((label) => printed.includes(` ${label} `))
  );
}

/** The model's whole sentences, less those that repeat, or give a number or a label that the picture does not print. */
async function fromModel(
  { graphic, reading }: Picture,
  model: LanguageModel,
  { caption, drafter, signal, notes }: Task,
): Promise<string> {
  if (!graphic?.file) return '';
  try {
    const image = await drafter.reader.sheet([graphic.file], IMAGE_EDGE, { signal });
    const prompt = { text: REQUEST, image, adapter: false, needsImage: true };
    const [completion] = await model.generate(prompt, [{ maxTokens: DESCRIPTION_TOKENS }], { signal });
    const sentences = (completion?.text ?? '')
      .replace(/[*#`]/g, '')
      .trim()
      .split(/(?<=[.!?]["”]?)\s+(?=\p{Lu})/u)
      .filter((sentence) => completion?.finished || /[.!?]["”]?$/.test(sentence))
      .filter((sentence) => isPrinted(sentence, reading.chart.words) && rougeL(sentence, caption) < REPEAT)
      .map((sentence) => sentence.replace(EMPTY_OPENING, (_, first: string) => first.toUpperCase()));
    const text = [...new Set(sentences)].slice(0, MOST_SENTENCES).join(' ');
    if (text) notes.add('The model wrote this from the picture, and may have seen it wrongly. Check it.');
    return text;
  } catch (error) {
    signal?.throwIfAborted();
    notes.add(messageOf(error));
    return '';
  }
}

async function describe(picture: Picture, task: Task): Promise<string> {
  const { reading } = picture;
  if (reading.chart.panels.length > 0) {
    if (reading.chart.source === 'bitmap') task.notes.add('The chart was read from a bitmap. Check its values.');
    return fromChart(reading, task.caption);
  }
  return (task.drafter.model && (await fromModel(picture, task.drafter.model, task))) || fromLabels(reading);
}

/** Writes alt text for the figure's pictures: as `\Description` under acmart, else as each graphic's `alt` key. */
export async function addAltText(
  paper: Paper,
  figure: Figure,
  drafter: Drafter,
  { signal }: { readonly signal?: AbortSignal } = {},
): Promise<Rework> {
  const { pictures, notes: unread } = await readFigure(figure, drafter.reader, { signal });
  const notes = new Set(unread);
  const described = [];
  for (const [index, picture] of pictures.entries()) {
    const text = await describe(picture, { caption: figure.caption?.text ?? '', drafter, signal, notes });
    if (text) described.push({ ...picture, name: picture.letter ?? `Picture ${index + 1}:`, text });
  }
  if (described.length === 0) notes.add('This figure has no chart or labels to describe, and no model described it.');

  const whole = described.map(({ name, text }) => (pictures.length > 1 ? `${name} ${text}` : text)).join(' ');
  const edits =
    paper.documentClass === 'acmart' && described.length > 0
      ? [descriptionEdit(paper, figure, whole)]
      : described.map(({ graphic, text }) => graphic && altKeyEdit(paper, graphic, text));
  if (edits.includes(null)) {
    const left =
      edits.length === described.length
        ? described
            .filter((_, at) => !edits[at])
            .map(({ text }) => text)
            .join(' ')
        : whole;
    notes.add(`A picture here is a drawing or comes from a macro, so its alt text has no place to go: ${left}`);
  }
  return { edits: edits.filter((edit) => edit !== null), note: [...notes].join(' ') || null };
}
