/** SciCap's two published forms without images: a JSON list of figures, and the challenge's chat messages. */
import { stat } from 'node:fs/promises';
import { z } from 'zod';
import { inContext, type FigureContext, type MentionInContext } from '../../caption/metascicap/prompt';
import { InputError } from '../../system/errors';
import { shownPath } from '../../system/places';
import { fingerprint } from '../chance';
import { readHead, readJsonLines, readText } from '../disk';

const FIGURE_NUMBER = String.raw`(?:[A-Z]\.?)?\d+(?:\.\d+)*`;
const CAPTION_INDEX = new RegExp(String.raw`^\s*fig(?:ure|\.)?\s*${FIGURE_NUMBER}[\s.:|–—-]*`, 'i');
const ANY_FIGURE = new RegExp(String.raw`\bfig(?:ure)?s?\.?\s*${FIGURE_NUMBER}`, 'i');
const ENTITIES: Readonly<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

export interface SciCapFigure extends FigureContext {
  readonly paper: string;
  readonly label: string | null;
  readonly caption: string;
}

const listSchema = z.array(
  z.object({
    'paper-id': z.string(),
    'figure-id': z.string(),
    'figure-caption': z.string(),
    'paper-title': z.string().default(''),
    'paper-abstract': z.string().default(''),
    paragraph: z.array(z.object({ split_sentences: z.array(z.string()), mentions: z.array(z.string()) })),
  }),
);

const chatSchema = z.object({ messages: z.array(z.object({ role: z.string(), content: z.string() })) });

function decoded(text: string): string {
  return text.replace(/&(lt|gt|amp|quot|apos);/g, (found, name: string) => ENTITIES[name] ?? found);
}

/** A sentence may name several figures; the caption's own number tells which is meant. */
function mentionsIn(paragraphs: readonly string[], sentences: readonly string[], caption: string): MentionInContext[] {
  const number = new RegExp(FIGURE_NUMBER).exec(CAPTION_INDEX.exec(caption)?.[0].slice(3) ?? '')?.[0] ?? '';
  const own = new RegExp(String.raw`\bfig(?:ure)?s?\.?\s*${number.replaceAll('.', '\\.')}(?!\d)`, 'i');
  return sentences.map((sentence) => {
    const [before = '', after = ''] = paragraphs.find((one) => one.includes(sentence))?.split(sentence) ?? [];
    const reference = number && own.test(sentence) ? own : ANY_FIGURE;
    return inContext(decoded(before), decoded(sentence), decoded(after), reference);
  });
}

function withoutIndex(caption: string): string {
  return decoded(caption.replace(CAPTION_INDEX, ''));
}

async function listedFigures(file: string): Promise<SciCapFigure[]> {
  const text = await readText(file);
  let figures: z.infer<typeof listSchema>;
  try {
    figures = listSchema.parse(JSON.parse(text));
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    const cause = issue ? [...issue.path.map(String), issue.message].join(': ') : 'it is not whole JSON';
    throw new InputError(`${shownPath(file)} is not a list of SciCap figures (${cause}). Copy it again.`);
  }
  return figures.map(({ paragraph, 'figure-caption': caption, ...figure }) => ({
    // The versions of an arXiv paper belong in one split.
    paper: figure['paper-id'].replace(/v\d+$/, ''),
    label: figure['figure-id'],
    title: figure['paper-title'],
    abstract: figure['paper-abstract'],
    mentions: paragraph.flatMap((one) => mentionsIn([one.split_sentences.join(' ')], one.mentions, caption)),
    caption: withoutIndex(caption),
  }));
}

/** The items under a heading such as `Mentions:`. */
function itemsUnder(heading: string, message: string): string[] {
  const list = new RegExp(String.raw`^${heading}:\n((?:- .*\n?)*)`, 'm').exec(message)?.[1] ?? '';
  return list.split('\n').flatMap((line) => line.slice(2).trim() || []);
}

/** These name no paper, so each figure counts as one. */
async function chatFigures(file: string): Promise<SciCapFigure[]> {
  return (await readJsonLines(file, chatSchema)).map(({ messages }) => {
    const said = (role: string): string => messages.find((message) => message.role === role)?.content ?? '';
    const [question, caption] = [said('user'), said('assistant')];
    const mentions = mentionsIn(itemsUnder('Paragraphs', question), itemsUnder('Mentions', question), caption);
    return {
      paper: fingerprint(question),
      label: null,
      title: '',
      abstract: '',
      mentions,
      caption: withoutIndex(caption),
    };
  });
}

/** The function that reads `source`, told by its first bytes. Undefined where it is not SciCap. */
export async function sciCapReader(source: string): Promise<((file: string) => Promise<SciCapFigure[]>) | undefined> {
  if (!(await stat(source).catch(() => null))?.isFile()) return undefined;
  const head = (await readHead(source)).replace(/[\0\xBB\xBF\xEF\xFE\xFF]/g, '');
  if (/^\s*\[\s*\{/.test(head)) return listedFigures;
  return /^\s*\{\s*"messages"/.test(head) ? chatFigures : undefined;
}
