import { Cursor, Latex } from '../../paper/cursor';
import { paperEncoding } from '../../paper/encoding';
import { mask } from '../../paper/mask';
import { contains, holding, outermost, type Range, within } from '../../paper/range';
import type { Caption, Figure, Panel, Paper, Span } from '../../paper/types';
import { isBalanced } from '../../paper/validate';
import { PANEL_COMMANDS } from '../../paper/vocabulary';
import { InputError } from '../../system/errors';
import { shownPath } from '../../system/places';
import type { TextEdit } from '../types';
import { indentAt, lineEndOf, lineStart, opensLine } from './lines';
import { spellIn } from './spelling';

const LABEL = /(?:\\protect\s*)?\\label\s*\{[^{}]*\}/g;
/** In a caption without words, the first one goes after any comment, or on its blank line. */
const BEFORE_FIRST_WORD = /^(?:[\s\0]*\0[ \t]*|\s*\n(?=[ \t]*\n))?/;

/**
 * The edit that fills, replaces or creates the caption of a figure or of one of its panels.
 * Throws an `InputError` where the source has no place for it.
 */
export function captionEdits(paper: Paper, figure: Figure, latex: string, panel?: Panel | null): TextEdit[] {
  const owner = panel ?? figure;
  const { caption } = owner;
  if (caption && !caption.body) throw noPlace(paper, caption.span);
  const { file } = caption?.body ?? owner.span;
  const text = prepared(paper, file, latex);
  return [
    caption?.body ? replaceBody(paper, caption.body, text, owner.label?.span) : createCaption(paper, owner, text),
  ];
}

/** The edit that sets the short caption, which the list of figures shows. */
export function shortCaptionEdits(paper: Paper, { caption, span }: Figure, latex: string): TextEdit[] {
  if (caption?.short) return [replaceBody(paper, caption.short, prepared(paper, caption.short.file, latex))];
  if (!caption?.body || !takesShortCaption(paper, caption, caption.body)) {
    throw new InputError(
      `The figure at ${where(span)} has no numbered \\caption to give a short form. Write one first.`,
    );
  }
  const { file, start } = caption.body;
  return [{ file, start: start - 1, end: start - 1, text: `[${inBrackets(prepared(paper, file, latex))}]` }];
}

function takesShortCaption(paper: Paper, caption: Caption, body: Span): boolean {
  const opening = mask(sourceOf(paper, body).slice(caption.span.start, body.start));
  return /^\\(?:caption(?:above|below|box)?|(?:top|side|sub)caption|captionof[\s\0]*\{\w+\})[\s\0]*\{$/.test(opening);
}

function sourceOf(paper: Paper, { file }: { readonly file: string }): string {
  return paper.sources.get(file) ?? '';
}

function where({ file, line }: Span): string {
  return `${shownPath(file)}:${line}`;
}

function prepared(paper: Paper, file: string, latex: string): string {
  if (!isBalanced(latex))
    throw new InputError(
      `The caption has a brace without its partner, or a bare %, so ${shownPath(file)} was not changed.`,
    );
  const source = sourceOf(paper, { file });
  // A blank line would end the paragraph, which a caption may not do.
  const lines = latex.split(/[\r\n]+/).filter((line) => line.trim() !== '');
  const text = lines.join(lineEndOf(source));
  const trimmed = isBalanced(text.trim()) ? text.trim() : latex;
  return /[^\0-\x7f]/.test(text) ? spellIn(paperEncoding(paper.sources) ?? 'utf-8', trimmed, file, source) : trimmed;
}

function inBrackets(latex: string): string {
  return latex.includes(']') ? `{${latex}}` : latex;
}

/** Where the labels of a caption stand in its masked text. The owner's own may be made by a macro. */
function labelsIn(masked: string, body: Span, own: Span | undefined): Range[] {
  const plain = Array.from(masked.matchAll(LABEL), ({ 0: label, index }) => ({
    start: index,
    end: index + label.length,
  }));
  const isInside = own?.file === body.file && contains(body, own);
  return outermost(isInside ? [...plain, { start: own.start - body.start, end: own.end - body.start }] : plain);
}

/** Replaces the words, and keeps the labels, and the comments and line breaks at either end. */
function replaceBody(paper: Paper, body: Span, latex: string, ownLabel?: Span): TextEdit {
  const source = sourceOf(paper, body);
  const written = source.slice(body.start, body.end);
  const masked = mask(written);
  const labels = labelsIn(masked, body, ownLabel);
  const isWord = (at: number): boolean => (masked.charAt(at) > ' ' || masked[at - 1] === '\\') && !holding(labels, at);
  let start = 0;
  let end = masked.length;
  while (start < end && !isWord(start)) start++;
  if (start === end) start = end = BEFORE_FIRST_WORD.exec(masked)?.[0].length ?? 0;
  while (end > start && !isWord(end - 1)) end--;
  const commandAt = (label: Range): string => written.slice(label.start, label.end);
  const bare = labels.reduce((text, label) => text.replace(commandAt(label), ''), latex);
  const kept = within(labels, { start, end }).map(commandAt).join('');
  const text = (source[body.end] === ']' ? inBrackets(bare) : bare) + kept;
  return { file: body.file, start: body.start + start, end: body.start + end, text };
}

function createCaption(paper: Paper, owner: Figure | Panel, latex: string): TextEdit {
  const { content, label, span } = owner;
  const source = sourceOf(paper, span);
  const insert = (at: number, text: string): TextEdit => ({ file: span.file, start: at, end: at, text });
  if (!content) {
    const command = /^\\([a-z]+)/.exec(source.slice(span.start, span.end));
    if (!command || !PANEL_COMMANDS.has(command[1] ?? '')) throw noPlace(paper, span);
    return insert(span.start + command[0].length, `[${inBrackets(latex)}]`);
  }
  const command = `\\caption{${latex}}`;
  const lineEnd = lineEndOf(source);
  if (label && standsFree(source, content, label.span)) {
    const { start } = label.span;
    return insert(start, opensLine(source, start) ? command + lineEnd + indentAt(source, start) : command);
  }
  if (!opensLine(source, content.end)) return insert(content.end, command);
  return insert(lineStart(source, content.end), innerIndent(source, content) + command + lineEnd);
}

/** Whether a `\caption` can stand just before this label: one inside a box or a table would not compile. */
function standsFree(source: string, content: Span, label: Span): boolean {
  if (label.file !== content.file || label.start < content.start || label.end > content.end) return false;
  const before = mask(source.slice(content.start, label.start));
  const opened = before.match(/\\begin\s*\{(?:tabular|tikzpicture|overpic|adjustbox)/g)?.length ?? 0;
  const closed = before.match(/\\end\s*\{(?:tabular|tikzpicture|overpic|adjustbox)/g)?.length ?? 0;
  return opened === closed && new Cursor(new Latex(`{${before}}`)).group() !== null;
}

/** The indentation of the first line inside an environment. */
function innerIndent(source: string, content: Span): string {
  const inside = source.slice(content.start, content.end);
  return /[\r\n]([ \t]*)[^\s%]/.exec(inside)?.[1] ?? `${indentAt(source, content.end)}  `;
}

function noPlace(paper: Paper, span: Span): InputError {
  const isUnclosed = !isBalanced(sourceOf(paper, span).slice(span.start, span.end));
  return new InputError(
    isUnclosed
      ? `The caption at ${where(span)} lacks its closing brace. Add it and try again.`
      : `A macro makes the figure at ${where(span)} and takes no caption there. Put the caption into the macro's definition.`,
  );
}
