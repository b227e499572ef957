import type { Flow } from './flow';
import { withLazy } from './lazy';
import { proseAt } from './prose';
import { contains, firstFrom, type Range, within } from './range';
import { dashedRanges, type LabelSite, type ReferenceSite } from './references';
import { MAX_NEIGHBOURS, type RunningText, type Sentence } from './running-text';
import type { Mention } from './types';

/** A reference as one figure sees it. */
export interface Pointer {
  readonly start: number;
  readonly label: string;
}

/** No paper means a range to cover more figures than this. */
const MAX_RANGE = 100;

/** For each figure, the references to it from outside. */
export function pointersTo(
  flow: Flow,
  figures: readonly Range[],
  labels: readonly LabelSite[],
  references: readonly ReferenceSite[],
): Pointer[][] {
  const names = figures.map((figure) => within(labels, figure).map(({ name }) => name));
  // As in LaTeX, the last of two like labels wins.
  const owners = new Map(names.flatMap((own, index) => own.map((name) => [name, index] as const)));
  const pointers = figures.map((): Pointer[] => []);
  for (const reference of [...references, ...dashedRanges(flow, references)]) {
    const point = (index: number, label: string | undefined): void => {
      const figure = figures[index];
      if (figure && label !== undefined && !contains(figure, reference))
        pointers[index]?.push({ start: reference.start, label });
    };
    for (const label of reference.labels) point(owners.get(label) ?? -1, label);
    const [first, last] = reference.labels.map((label) => owners.get(label));
    if (!reference.isRange || first === undefined || last === undefined || last - first > MAX_RANGE) continue;
    for (let index = first + 1; index < last; index++) point(index, names[index]?.at(-1) ?? '');
  }
  return pointers;
}

export function mentionsOf(flow: Flow, text: RunningText, pointers: readonly Pointer[]): Mention[] {
  const labels = new Map<Sentence, Set<string>>();
  for (const { start, label } of pointers.toSorted((a, b) => a.start - b.start)) {
    const sentence = text.sentenceAt(start);
    if (sentence) labels.set(sentence, (labels.get(sentence) ?? new Set<string>()).add(label));
  }
  return Array.from(labels, ([sentence, names]) => {
    const { paragraph, passage, inCaption } = sentence;
    const index = firstFrom(paragraph, sentence.start);
    const fields = withLazy(
      { span: flow.excerpt.span(sentence), labels: [...names].filter((name) => name !== ''), inCaption },
      {
        before: () => text.proseOf(paragraph.slice(Math.max(0, index - MAX_NEIGHBOURS), index)),
        after: () => text.proseOf(paragraph.slice(index + 1, index + 1 + MAX_NEIGHBOURS)),
      },
    );
    return proseAt(flow, sentence, fields, passage);
  });
}
