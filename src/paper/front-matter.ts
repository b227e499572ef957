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

export function titleOf(flow: Flow, outline: Outline): Prose | null {
  const typeset = outline.titles.find(({ name }) => name === 'maketitle')?.start ?? 0;
  const titles = outline.titles.filter(({ name }) => name !== 'maketitle');
  // The last one before `\maketitle` is printed. A later one belongs to a supplement.
  const ordered = [...titles.filter(({ start }) => start < typeset).reverse(), ...titles];
  const ranges = ordered.flatMap((title) => invocationOf(flow.excerpt, title).groups);
  return firstWithText(flow, ranges) ?? fromMacro(flow, /^(?:article|paper|thesis|doc|my|the)?title$/i);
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
    const { end, groups } = invocationOf(flow.excerpt, heading);
    if (
      !/^\s*(?:abstract|\\abstractname|zusammenfassung|résumé|resumen|摘\s*要)\s*$/i.test(flow.excerpt.slice(groups[0]))
    )
      return [];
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
    if (macro && text !== '') return { latex: unmask(macro.body).replace(/\s+/g, ' ').trim(), text };
  }
  return null;
}
