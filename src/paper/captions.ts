import { Cursor, type Latex, tidy } from './cursor';
import { type Command, type Environment, type Invocation, invocationOf, type Outline } from './outline';
import { type Range, within } from './range';
import { isFigureEnvironment } from './vocabulary';

/** A caption in the flow. The range is the whole command. */
export interface CaptionSite extends Range {
  /** What the command says that it captions. Null leaves that to the float around it. */
  readonly type: string | null;
  readonly text: Range;
  /** False while its closing brace is missing. */
  readonly closed: boolean;
  readonly short: Range | null;
  readonly starred: boolean;
  readonly parent: Environment | null;
}

export function captionSites(latex: Latex, outline: Outline): CaptionSite[] {
  const sites: CaptionSite[] = [];
  const declaredTypes = new Map<Environment | null, string>();
  for (const command of outline.captions) {
    if (command.name === 'captionsetup' || command.name === 'setcaptiontype') {
      const setting = tidy(latex.slice(invocationOf(latex, command).groups[0]));
      const type = command.name === 'captionsetup' ? /(?:^|,) ?type\*? ?= ?(\w+)/.exec(setting)?.[1] : setting;
      if (type) declaredTypes.set(command.parent, type);
    } else if (command.name !== 'phantomsubcaption') {
      const site = readCaption(latex, command);
      if (site) sites.push({ ...site, type: site.type ?? declaredTypes.get(command.parent) ?? null });
    }
  }
  for (const environment of outline.environments) {
    if (environment.name !== 'sidecaption' && environment.name !== 'captionbeside') continue;
    const site = readCaption(latex, { ...environment, end: environment.content.start });
    if (site) sites.push(site);
  }
  sites.sort((a, b) => a.start - b.start);
  return [...sites, ...likelyCaptions(latex, outline, sites)].sort((a, b) => a.start - b.start);
}

/** In a figure with no known caption, the first command that looks like one. Adding a second would do harm. */
function likelyCaptions(latex: Latex, outline: Outline, known: readonly CaptionSite[]): CaptionSite[] {
  const isOfPanel = ({ type, parent }: CaptionSite): boolean => type === 'subfigure' || /^sub/.test(parent?.name ?? '');
  const seen = new Set<Environment>();
  return outline.likelyCaptions.flatMap((command) => {
    const { parent } = command;
    if (!parent || !isFigureEnvironment(parent.name) || seen.has(parent)) return [];
    const site = readCaption(latex, command);
    if (site) seen.add(parent);
    return site && within(known, parent).every(isOfPanel) ? [site] : [];
  });
}

/** `ccaption` has `\bicaption[label]{short}{long}{name}{translation}`, and `bicaption` only the two texts. */
export function labelledBicaption(latex: Latex, command: Command): Invocation | null {
  const call = command.name === 'bicaption' ? invocationOf(latex, command, 4) : null;
  return call?.groups.length === 4 ? call : null;
}

function readCaption(latex: Latex, command: Command): CaptionSite | null {
  const { name, start, end, parent } = command;
  const bilingual = labelledBicaption(latex, command);
  if (bilingual?.groups[1]) {
    return {
      start,
      end: bilingual.end,
      type: null,
      text: bilingual.groups[1],
      closed: true,
      short: bilingual.groups[0] ?? null,
      starred: false,
      parent,
    };
  }
  const cursor = new Cursor(latex, end);
  const starred = cursor.take('*');
  cursor.optional('<', '>');
  const type = name.endsWith('of')
    ? cursor.word()
    : name === 'subcaption'
      ? 'subfigure'
      : name === 'figcaption'
        ? 'figure'
        : null;
  const [short = null] = cursor.optionals();
  if (cursor.peek() !== '{') return null;
  const group = cursor.group();
  // Some classes take the picture, and not the caption, as the argument of `\sidecaption`.
  if (name === 'sidecaption' && latex.slice(group).includes('\\includegraphics')) return null;
  const closed = group !== null && group.end <= (parent?.content.end ?? Infinity);
  if (!closed) cursor.at = group ? group.start - 1 : cursor.at;
  const text = closed ? group : restOfLine(cursor);
  if (name === 'captionbox') {
    cursor.optionals();
    cursor.group();
  } else if (name === 'bicaption') cursor.group();
  return { start, end: cursor.at, type, text, closed, short, starred, parent };
}

function restOfLine(cursor: Cursor): Range {
  const start = cursor.next + 1;
  cursor.match(/(?:(?!\\(?:end|label|caption)\b)[^\n]){0,2000}/y);
  return { start, end: Math.max(start, cursor.at) };
}
