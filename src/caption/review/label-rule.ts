import type { Figure, Panel, Paper, Span } from '../../paper/types';
import { indentAt, lineEndOf, lineStart, opensLine } from '../edit/lines';
import { sourceAt } from './figure-source';
import type { Fix, Remark, TextRule } from './types';

/** These set the caption after they have read the whole float, so the label may stand anywhere. */
const DEFERS_CAPTION =
  /^\\begin\{(?:SCfigure|marginfigure)|\\(?:ffigbox|floatbox|fcapside|refstepcounter|phantomcaption)/;

export const labelBeforeCaption: TextRule = (paper) => (figure) => {
  const defers = paper.documentClass?.startsWith('tufte') || DEFERS_CAPTION.test(sourceAt(paper, figure.span));
  return defers ? [] : [figure, ...figure.panels].flatMap((owner) => misplacedLabel(paper, owner));
};

function misplacedLabel(paper: Paper, { label, caption }: Figure | Panel): Remark[] {
  if (
    !label ||
    !caption ||
    caption.unnumbered ||
    label.span.file !== caption.span.file ||
    label.span.end > caption.span.start
  )
    return [];
  const message = `\\label{${label.name}} stands before \\caption, so \\ref will print a wrong number. Move it after the caption.`;
  return [{ span: label.span, message, fixes: caption.body ? moving(paper, label.span, caption.span) : [] }];
}

function moving(paper: Paper, label: Span, caption: Span): Fix[] {
  const { file } = label;
  const source = paper.sources.get(file) ?? '';
  const command = source.slice(label.start, label.end);
  if (!command.startsWith('\\label')) return [];
  const restOfLine = /^[ \t]*%?[ \t]*(?:\r\n?|\n)/.exec(source.slice(label.end, caption.start))?.[0];
  // An emptied line would end the paragraph.
  const removed =
    restOfLine && opensLine(source, label.start)
      ? { start: lineStart(source, label.start), end: label.end + restOfLine.length }
      : label;
  const gap = opensLine(source, caption.start) ? lineEndOf(source) + indentAt(source, caption.start) : '';
  const edits = [
    { file, start: removed.start, end: removed.end, text: '' },
    { file, start: caption.end, end: caption.end, text: gap + command },
  ];
  return [{ title: 'Move the label after the caption', edits }];
}
