import { listItems } from '../../paper/cursor';
import { mask } from '../../paper/mask';
import type { Paper } from '../../paper/types';
import { isReference } from '../../paper/vocabulary';
import { isPart, isPresentation, openingOf } from './figure-source';
import type { TextRule } from './types';

const TYPED_NUMBERS =
  /\b(?:fig(?:ure)?s?|abb(?:ildung)?)\.?[\s~\\,]*((?:[A-Z]?\d+[a-z]?(?:\s*(?:,|and|\\&|-+|–|to)\s*)?){1,12})/gi;

export const unmentionedFigure: TextRule = (paper) => {
  // A chapter read without its root, like a paper with a file missing, may be mentioned from elsewhere.
  if (paper.partial || paper.documentClass === null || paper.documentClass === 'subfiles' || isPresentation(paper))
    return () => [];
  const typed = typedNumbers(paper);
  const mentioned = new Set(paper.figures.flatMap(({ mentions }) => mentions.flatMap(({ labels }) => labels)));
  const passedOn = unknownUses(paper);
  const numbers = new Map(
    paper.figures.filter(({ caption }) => caption && !caption.unnumbered).map((figure, index) => [figure, index + 1]),
  );
  return (figure) => {
    const { label, caption, mentions } = figure;
    const hasNoNumber = caption ? caption.unnumbered : !label;
    if (mentions.length > 0 || hasNoNumber || typed.has(numbers.get(figure) ?? 0) || isPart(paper, figure)) return [];
    if (!label)
      return [
        {
          span: openingOf(paper, figure),
          message: 'The text never mentions this figure. Give it a \\label and refer to that.',
        },
      ];
    if (passedOn.has(label.name)) return [];
    const message = mentioned.has(label.name)
      ? `A later figure is also labelled ${label.name}, and gets all the references. Give this one its own label.`
      : `The text never mentions ${label.name}. Refer to it with \\ref.`;
    return [{ span: label.span, message }];
  };
};

/** The labels given to commands that a package which is not at hand may define as references. */
function unknownUses({ sources, macros }: Paper): Set<string> {
  const calls = [...sources.values()].flatMap((text) => [
    ...text.matchAll(/\\([a-zA-Z]+)\{([^{}\s]{1,50}:[^{}]{1,200})\}/g),
  ]);
  return new Set(
    calls.flatMap(([, name = '', labels = '']) =>
      name === 'label' || isReference(name) || macros.has(name) ? [] : listItems(labels),
    ),
  );
}

/** The figure numbers that the author typed instead of using `\ref`. */
function typedNumbers({ sources }: Paper): Set<number> {
  const numbers = new Set<number>();
  for (const [file, text] of sources) {
    if (/\.(?:sty|cls)$/.test(file) || text.search(TYPED_NUMBERS) < 0) continue;
    // In braces it is a file's name or a label.
    for (const [, list = ''] of mask(text)
      .replace(/\\(?:includegraphics|label|[a-z]*ref)\b[^{}]{0,200}\{[^{}]{0,500}\}/g, '')
      .matchAll(TYPED_NUMBERS)) {
      for (const [, first, last = first] of list.matchAll(/(\d{1,3})(?:\s*(?:-+|–|to)\s*(\d{1,3}))?/g)) {
        for (let number = Number(first); number <= Number(last); number++) numbers.add(number);
      }
    }
  }
  return numbers;
}
