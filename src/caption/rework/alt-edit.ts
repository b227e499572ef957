import { Cursor, Latex, listItems } from '../../paper/cursor';
import { paperEncoding } from '../../paper/encoding';
import { escapeLatex } from '../../paper/escape';
import { mask } from '../../paper/mask';
import type { Figure, Graphic, Paper, Span } from '../../paper/types';
import { indentAt, lineEndOf, lineStart, opensLine } from '../edit/lines';
import { spellIn } from '../edit/spelling';
import type { TextEdit } from '../types';

function maskedAt(paper: Paper, { file, start, end }: Span): Latex {
  return new Latex(mask(paper.sources.get(file)?.slice(start, end) ?? ''));
}

function storable(paper: Paper, { file }: Span, latex: string): string {
  return spellIn(paperEncoding(paper.sources) ?? 'utf-8', latex, file, paper.sources.get(file) ?? '');
}

/** Replaces `start` to `end`, counted from the start of `span`. */
function editIn(span: Span, start: number, end: number, text: string): TextEdit {
  return { file: span.file, start: span.start + start, end: span.start + end, text };
}

/** Sets the figure's `\Description`. Null where a macro makes the figure. */
export function descriptionEdit(paper: Paper, { content, caption }: Figure, text: string): TextEdit | null {
  if (!content) return null;
  const latex = maskedAt(paper, content);
  const spelled = storable(paper, content, escapeLatex(text));
  const existing = [...latex.text.matchAll(/\\Description(?![a-zA-Z])/g)].at(-1);
  if (existing) {
    const cursor = new Cursor(latex, existing.index + existing[0].length);
    cursor.optional();
    const long = cursor.group();
    return long && editIn(content, long.start, long.end, spelled);
  }
  const source = paper.sources.get(content.file) ?? '';
  const insert = (at: number, added: string): TextEdit => ({ file: content.file, start: at, end: at, text: added });
  const command = `\\Description{${spelled}}`;
  if (!opensLine(source, content.end)) return insert(content.end, command);
  const indent = indentAt(source, caption?.span.file === content.file ? caption.span.start : content.end);
  return insert(lineStart(source, content.end), indent + command + lineEndOf(source));
}

/** The key's value is never typeset, so it stays plain text, less what TeX would trip on while reading it. */
function asKeyValue(text: string): string {
  return text
    .replace(/[\\{}]/g, '')
    .replace(/[%#&$_]/g, '\\$&')
    .replace(/\s+/g, ' ');
}

/** Sets the `alt` key. Null where the graphic is not a plain `\includegraphics` with keys. */
export function altKeyEdit(paper: Paper, { span }: Graphic, text: string): TextEdit | null {
  const latex = maskedAt(paper, span);
  const cursor = new Cursor(latex);
  if (cursor.command() !== 'includegraphics') return null;
  cursor.take('*');
  const key = `alt={${storable(paper, span, asKeyValue(text))}}`;
  const [options, second] = cursor.optionals();
  if (!options) {
    // The older graphics package has no keys.
    const lacksKeys = paper.packages.has('graphics') && !paper.packages.has('graphicx');
    return lacksKeys ? null : editIn(span, cursor.at, cursor.at, `[${key}]`);
  }
  if (second) return null;
  const written = latex.slice(options);
  const existing = listItems(written).find((item) => /^alt\s*=/.test(item));
  if (existing) {
    const start = options.start + written.lastIndexOf(existing);
    return editIn(span, start, start + existing.length, key);
  }
  const kept = written.replace(/[\s\0]+$/, '');
  const at = options.start + kept.length;
  return editIn(span, at, at, kept === '' || kept.endsWith(',') ? key : `, ${key}`);
}
