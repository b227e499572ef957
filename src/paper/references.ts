import { labelledBicaption } from './captions';
import { Cursor, listItems, tidy } from './cursor';
import { expandMacros } from './expander';
import type { Flow } from './flow';
import { invocationOf, type Outline } from './outline';
import type { Range } from './range';
import { RANGE_REFERENCES } from './vocabulary';

export interface LabelSite extends Range {
  readonly name: string;
}

export interface ReferenceSite extends Range {
  readonly labels: readonly string[];
  /** True when it also refers to all between its two labels. */
  readonly isRange: boolean;
}

/** What may stand between two references for them to be the ends of a range: `\ref{a}--\ref{c}`. */
const DASH = /^[\s~]*(?:-{1,3}|–|through|\\textendash(?:\{\})?)[\s~]*$/;

/** "Figures 1 to 3" is a range, but not "compare Figure 1 to 3". */
const PLURAL = /fig(?:ure)?s\.?[\s~\\,]*$/i;

export function labelSites(flow: Flow, outline: Outline): LabelSite[] {
  const commands = outline.labels.flatMap((command) => {
    const { start, end, groups } = invocationOf(flow.excerpt, command);
    const name = nameAt(flow, groups[0]);
    return name === '' ? [] : [{ start, end, name }];
  });
  // memoir: `\begin{sidecaption}{caption}[label]`.
  const beside = outline.environments
    .filter(({ name }) => name === 'sidecaption')
    .flatMap(({ content }) => {
      const cursor = new Cursor(flow.excerpt, content.start);
      cursor.optional();
      const label = cursor.group() && cursor.optional();
      return label ? [{ ...label, name: nameAt(flow, label) }] : [];
    });
  const bilingual = outline.captions.flatMap((command) => {
    const label = labelledBicaption(flow.excerpt, command)?.optionals[0];
    return label ? [{ ...label, name: nameAt(flow, label) }] : [];
  });
  return [...commands, ...beside, ...bilingual].sort((a, b) => a.start - b.start);
}

export function referenceSites(flow: Flow, outline: Outline): ReferenceSite[] {
  return outline.references.flatMap((command) => {
    if (flow.macros.get(command.name)) return [];
    const isRange = RANGE_REFERENCES.has(command.name);
    const { start, end, groups, optionals } = invocationOf(flow.excerpt, command, isRange ? 2 : 1);
    // eLife's `\FIG{x}` and `\FIGSUPP[x]{y}` leave out the label's prefix.
    const prefix = command.name.startsWith('FIG') ? 'fig:' : '';
    const ranges = /^(?:hyperref|FIGSUPP)$/.test(command.name) ? optionals : groups;
    const names = ranges.map((range) => prefix + nameAt(flow, range));
    const labels = /^(?:ref|autoref|subref|hyperref)$/.test(command.name) ? names : names.flatMap(listItems);
    return labels.length > 0 ? [{ start, end, labels, isRange }] : [];
  });
}

/** The ranges that are written as two references with a dash between them. */
export function dashedRanges(flow: Flow, references: readonly ReferenceSite[]): ReferenceSite[] {
  return references.flatMap((last, index) => {
    const first = references[index - 1];
    if (!first || last.start - first.end > 20) return [];
    const { text } = flow.excerpt;
    const between = text.slice(first.end, last.start);
    const plural = PLURAL.test(text.slice(Math.max(0, first.start - 12), first.start));
    if (!DASH.test(between) && !(plural && /^[\s~]*to[\s~]*$/.test(between))) return [];
    return [
      {
        start: first.start,
        end: last.end,
        labels: [...first.labels.slice(-1), ...last.labels.slice(0, 1)],
        isRange: true,
      },
    ];
  });
}

function nameAt(flow: Flow, range: Range | undefined): string {
  const written = flow.excerpt.slice(range);
  return tidy(range && written.includes('\\') ? expandMacros(written, flow.macros.at(range.start)) : written);
}
