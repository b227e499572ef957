import { Cursor } from './cursor';
import type { Flow } from './flow';
import { unmask } from './mask';
import { invocationOf, type Outline } from './outline';
import { plainText } from './plain-text';
import { proseAt } from './prose';
import type { Range } from './range';
import type { Prose } from './types';

/** Astronomy & Astrophysics takes the abstract in five parts. */
const MAX_ABSTRACT_PARTS = 5;
const ABSTRACT_HEADING =
  /^\s*(?:abstract|\\abstractname|zusammenfassung|kurzfassung|résumé|resum(?:en|o)|摘\s*要)\s*$/i;

const MAX_TITLE_PAGE = 10_000;
const POINTS: Record<string, number> = { Huge: 25, huge: 20, LARGE: 17, Large: 14 };
const LARGE_TYPE =
  /\\(Huge|huge|LARGE|Large)\b|\\fontsize\{(1[4-9]|[2-9]\d)[^{}]*\}\{[^{}]*\}\s*\\selectfont(?:\\par\b)?/g;
/** A word or a command that ends neither the paragraph nor the size of type. */
const IN_ONE_SIZE =
  /[^\\{}\s]+|\\(?!(?:[Hh]uge|[Ll]arge|LARGE|normalsize|fontsize|par|begin|end|vfill)\b)(?:[a-zA-Z]+|[^])/y;
const NOT_A_TITLE =
  /universit|institut|faculty|fakult|department|school of|hochschule|\bthesis|dissertation|arbeit\b|大学|论文/i;

export function titleOf(flow: Flow, outline: Outline): Prose | null {
  const typeset = outline.titles.find(({ name }) => name === 'maketitle')?.start ?? 0;
  const titles = outline.titles.filter(({ name }) => name !== 'maketitle');
  // The last one before `\maketitle` is printed. A later one belongs to a supplement.
  const ordered = [...titles.filter(({ start }) => start < typeset).reverse(), ...titles];
  const ranges = ordered.flatMap((title) => invocationOf(flow.excerpt, title).groups);
  return (
    firstWithText(flow, ranges) ??
    fromMacro(flow, /^(?:article|paper|thesis|doc|my|the)?title$/i) ??
    firstWithText(flow, [...titlesInSettings(flow), ...largestOnTitlePage(flow, outline)])
  );
}

/** Thesis classes take it as in `\thusetup{title = {...}}`. */
function titlesInSettings({ excerpt }: Flow): Range[] {
  return Array.from(excerpt.text.matchAll(/\\[a-zA-Z]{2,12}setup\s*(?=\{)/gi)).flatMap(({ 0: command, index }) => {
    const settings = new Cursor(excerpt, index + command.length).group();
    const key = /(?:^|[,{/])[\s\0]*(?:pdf)?title\s*=/.exec(excerpt.slice(settings));
    return (settings && key && new Cursor(excerpt, settings.start + key.index + key[0].length).group()) ?? [];
  });
}

/** A title page that is laid out by hand sets the title in its largest type, unless that names the university. */
function largestOnTitlePage({ excerpt }: Flow, { environments }: Outline): Range[] {
  const page = environments.find(({ name, closed }) => closed && name === 'titlepage')?.content;
  if (!page) return [];
  const sizes = Array.from(excerpt.slice(page).slice(0, MAX_TITLE_PAGE).matchAll(LARGE_TYPE));
  const pointsOf = ([, name = '', points]: RegExpExecArray): number => POINTS[name] ?? Number(points);
  return sizes
    .sort((a, b) => pointsOf(b) - pointsOf(a))
    .map(({ 0: command, index }) => {
      const cursor = new Cursor(excerpt, page.start + index + command.length, page.end);
      const start = cursor.at;
      while (cursor.group() ?? cursor.match(IN_ONE_SIZE));
      return { start, end: cursor.at };
    })
    .filter((range) => !NOT_A_TITLE.test(excerpt.slice(range)));
}

export function abstractOf(flow: Flow, outline: Outline): Prose | null {
  const environments = outline.environments
    .filter(
      ({ name, closed }) =>
        closed && /^(?:\w*abstracts?|abstractpage|abstractlong)\*?$/i.test(name) && !/graphical/i.test(name),
    )
    .map(({ content }) => {
      const cursor = new Cursor(flow.excerpt, content.start, content.end);
      cursor.optional();
      return { start: cursor.at, end: content.end };
    });
  const commands = outline.abstracts.flatMap((command) => {
    const { groups } = invocationOf(flow.excerpt, command, MAX_ABSTRACT_PARTS);
    const [first] = groups;
    const last = groups.length === MAX_ABSTRACT_PARTS ? groups.at(-1) : first;
    if (!first || !last) return [];
    return [last === first ? first : { start: first.start - 1, end: last.end + 1 }];
  });
  const headed = outline.headings.flatMap((heading, index) => {
    const { end, groups, starred } = invocationOf(flow.excerpt, heading);
    const name = flow.excerpt.slice(groups[0]);
    // Further on, a summary closes a chapter.
    if (!ABSTRACT_HEADING.test(name) && !(starred && index < 3 && /^\s*summary\s*$/i.test(name))) return [];
    return [{ start: end, end: outline.headings[index + 1]?.start ?? flow.excerpt.text.length }];
  });
  return (
    firstWithText(flow, [...environments, ...commands, ...headed]) ??
    firstWithText(flow, unmarkedAbstracts(flow)) ??
    fromMacro(flow, /^(?:article|paper|thesis|my|the)abstract$/i)
  );
}

/** A paragraph that opens with the word in bold, or a file named for it. */
function unmarkedAbstracts({ excerpt, inclusions }: Flow): Range[] {
  const lead = /(?:\\textbf\{|\{\\bf(?:series)? )Abstract[-.: —]*\}[-.:\s\0—]*/.exec(excerpt.text);
  const files = inclusions.filter(({ name }) => /(?:^|\/)(?:\d+[-_])?abstract(?:\.tex)?$/i.test(name));
  if (!lead) return files;
  const start = lead.index + lead[0].length;
  const end = start + excerpt.text.slice(start).search(/\n\s*\n|\\section|$/);
  return [{ start, end }, ...files];
}

function firstWithText(flow: Flow, ranges: readonly Range[]): Prose | null {
  return ranges.map((range) => proseAt(flow, range, {})).find(({ text }) => text !== '') ?? null;
}

/** Some templates keep the title and the abstract in macros that their class prints. */
function fromMacro({ macros }: Flow, pattern: RegExp): Prose | null {
  for (const name of macros.names().filter((candidate) => pattern.test(candidate))) {
    const macro = macros.get(name);
    const text = macro?.parameters === 0 ? plainText(macro.body, macros) : '';
    // With a slash or an underscore and no space, it names the file that holds the text.
    if (macro && !/^(?:\S*[_/]\S*)?$/.test(text))
      return { latex: unmask(macro.body).replace(/\s+/g, ' ').trim(), text };
  }
  return null;
}
