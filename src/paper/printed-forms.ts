/** The plain form of single constructs: a reference, an accent, a script. */
import { type Cursor, listItems, tidy } from './cursor';
import { REFERENCE_NAMES } from './printing';
import { SUBSCRIPTS, SUPERSCRIPTS } from './symbols';
import { RANGE_REFERENCES } from './vocabulary';

/** Stands where a citation or a reference was, so that the brackets and the space around it can go too. */
export const REMOVED = '\ufde0';

export function skipArguments(cursor: Cursor, count: number, printed: string): string {
  cursor.take('*');
  for (let index = 0; index < Math.max(count, 1); index++) {
    cursor.optionals();
    if (index < count) cursor.argument();
  }
  return printed;
}

export function reference(name: string, cursor: Cursor): string {
  cursor.take('*');
  cursor.optional();
  const labels = listItems(cursor.word());
  if (RANGE_REFERENCES.has(name)) labels.push(cursor.word());
  if (name.startsWith('FIG')) return 'Figure';
  const saysKind = /^(?:auto|[cvf]|fig|figure|pretty|zc)ref/i.test(name);
  const kind = saysKind ? REFERENCE_NAMES.find(([prefix]) => prefix.test(labels[0] ?? ''))?.[1] : undefined;
  return kind === undefined ? REMOVED : labels.length > 1 && !/^(?:Appendix|Abbildung)$/.test(kind) ? `${kind}s` : kind;
}

export function verbatim(cursor: Cursor): string {
  cursor.take('*');
  cursor.optional();
  const delimiter = cursor.peek();
  return cursor.latex.slice(delimiter === '{' ? cursor.group() : cursor.optional(delimiter, delimiter));
}

export function accented(base: string, accent: string, name: string): string {
  if (base === '') return name.length === 1 && !/[a-zA-Z]/.test(name) ? name : '';
  const [first = '', ...rest] = base.replace('ı', 'i').replace('ȷ', 'j');
  return first + accent + rest.join('');
}

export function bracketed(text: string): string {
  return /[\s+\-/]/.test(text.trim()) ? `(${text.trim()})` : text.trim();
}

export function script(sign: string, content: string): string {
  const text = tidy(content);
  if (sign === '^' && /^[∘′*†]$/.test(text)) return text.replace('∘', '°');
  const small = Array.from(text, (character) => (sign === '^' ? SUPERSCRIPTS : SUBSCRIPTS).get(character));
  return small.every(Boolean) ? small.join('') : sign + bracketed(text);
}
