import { Cursor, Latex } from '../../paper/cursor';
import { paperEncoding } from '../../paper/encoding';
import { mask } from '../../paper/mask';
import type { Caption, Figure, Panel, Paper, Span } from '../../paper/types';
import { isBalanced } from '../../paper/validate';
import { PANEL_COMMANDS } from '../../paper/vocabulary';
import { InputError } from '../../system/errors';
import { shownPath } from '../../system/places';
import type { TextEdit } from '../types';
import { indentAt, lineEndOf, lineStart, opensLine } from './lines';
import { spellIn } from './spelling';

const LABEL = /(?:\\protect\s*)?\\label\s*\{[^{}]*\}/g;
const BLANK = '\u0001';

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
  return [caption?.body ? replaceBody(paper, caption.body, text) : createCaption(paper, owner, text)];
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

/** Replaces the words, and keeps the labels, and the comments and line breaks at either end. */
function replaceBody(paper: Paper, body: Span, latex: string): TextEdit {
  const source = sourceOf(paper, body);
  const masked = mask(source.slice(body.start, body.end));
  const labels = Array.from(masked.matchAll(LABEL), ({ 0: label, index }) => ({ index, label }));
  const words = masked.replace(LABEL, (label) => BLANK.repeat(label.length));
  const isWord = (at: number): boolean => words.charAt(at) > ' ' || words[at - 1] === '\\';
  let start = 0;
  let end = words.length;
  while (start < end && !isWord(start)) start++;
  if (start === end) start = end = /^(?:[\s\0]*\0[ \t]*|\s*\n(?=[ \t]*\n))?/.exec(words)?.[0].length ?? 0;
  while (end > start && !isWord(end - 1)) end--;
  const inner = labels
    .filter(({ index }) => index > start && index < end)
    .map(({ label, index }) => source.slice(body.start + index, body.start + index + label.length));
  const bare = labels.reduce((text, { label }) => text.replace(label, ''), latex);
  const text = (source[body.end] === ']' ? inBrackets(bare) : bare) + inner.join('');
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
