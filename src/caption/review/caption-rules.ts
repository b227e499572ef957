import path from 'node:path';
import type { Figure } from '../../paper/types';
import { continues, isPart, isPresentation, openingOf, sourceAt } from './figure-source';
import type { TextRule } from './types';

const WHOLE_PLACEHOLDERS = [
  /^(?:[\s.?…*-]|xx)+x?$/i,
  /^\W*(?:(?:please|insert|add|write|enter|put|type|your|my|a|an|the|some|this|is|figure|image|example|sample|long|short)\s+)*(?:caption|legend|description|placeholder|text|title|figure)(?:\s+(?:text|goes|here|to|be|come|written|added|needed|missing|later|for|of|this|the|figure))*\W*$/i,
  /^\W*(?:to ?do|tbd|tba|tbc|fixme|wip|to be (?:written|done|added|determined|completed)|(?:bla+h? ?)+|asdf|foo(?: bar)?)\W*$/i,
  /^\W*lorem ipsum/i,
];
const PLACEHOLDERS = [
  ...WHOLE_PLACEHOLDERS,
  /\b(?:TODO|TBD|FIXME|XXX+)\b|\?\?\?|(?:^|[[(])(?:[Tt]odo|[Ff]ixme)[:\])]/,
  /lorem ipsum|(?:insert|write|add|enter) (?:a |the |your )?caption|caption (?:goes )?here/i,
];
const PLACEHOLDER_COMMAND = /\\(?:todo|TODO|fixme|FIXME|lipsum|blindtext)(?![a-zA-Z])/;

function isPlaceholder({ caption }: Figure): boolean {
  return (
    caption !== null &&
    (PLACEHOLDER_COMMAND.test(caption.latex) || PLACEHOLDERS.some((pattern) => pattern.test(caption.text)))
  );
}

/** False where the author has written words of their own beside it. */
export function holdsOnlyPlaceholder({ caption }: Figure): boolean {
  if (!caption) return false;
  if (caption.text === '') return PLACEHOLDER_COMMAND.test(caption.latex);
  return WHOLE_PLACEHOLDERS.some((pattern) => pattern.test(caption.text));
}

export const missingCaption: TextRule = (paper) => (figure) => {
  const { caption } = figure;
  if (caption) {
    const isEmpty = /^(?:[\s{}~]|\\ )*$/.test(caption.latex) && !continues(paper, figure);
    return isEmpty ? [{ span: caption.span, message: 'The caption is empty.' }] : [];
  }
  const { file, start, end } = figure.span;
  // Listings, and commands of a class that is not at hand, make captions in their own ways.
  const hasOtherCaption = /^[^%\n]*(?:\bcaption\s*=\s*[^f\s]|\\(?!sub)[a-zA-Z]+[cC]aption\b)/m.test(
    paper.sources.get(file)?.slice(start, end) ?? '',
  );
  const isTable =
    figure.graphics.length + figure.drawings.length === 0 &&
    /\\begin\{(?:table|algorithm)/.test(sourceAt(paper, figure.span));
  if (hasOtherCaption || isTable || isPart(paper, figure) || (isPresentation(paper) && !figure.label)) return [];
  return [{ span: openingOf(paper, figure), message: 'The figure has no caption.' }];
};

export const placeholderCaption: TextRule = () => (figure) =>
  figure.caption && isPlaceholder(figure)
    ? [{ span: figure.caption.span, message: 'The caption is, or still holds, a placeholder.' }]
    : [];

export const duplicateCaption: TextRule = (paper) => {
  const firsts = new Map<string, Figure>();
  // The source tells apart captions that differ in a reference, and the text those that differ in a macro's meaning.
  const keyOf = ({ caption }: Figure): string =>
    `${caption?.latex.replace(/[\s.~]/g, '')} ${caption?.text.replace(/[\s.]/g, '')}`.toLowerCase();
  for (const figure of paper.figures.toReversed()) firsts.set(keyOf(figure), figure);
  return (figure) => {
    const { caption } = figure;
    const first = firsts.get(keyOf(figure));
    if (!caption?.text || !first || first === figure || isPlaceholder(figure) || isPresentation(paper)) return [];
    if (continues(paper, figure) || /\bcont(?:inued|'?d|\.)/i.test(caption.text)) return [];
    const place = `${path.basename(first.span.file)}:${first.span.line}`;
    const other = first.label ? `${first.label.name} (${place})` : `the figure at ${place}`;
    return [{ span: caption.span, message: `The caption is the same as that of ${other}. Say what differs.` }];
  };
};
