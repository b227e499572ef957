/** Cuts that take words out of a sentence and leave valid LaTeX. */
import { Latex } from '../../paper/cursor';
import { atomsOf } from '../atoms';

/** What a cut must not lose: a source, a note, a panel's explanation, or half of a construct. */
export const INDISPENSABLE =
  /\\(?:[a-z]*cite|footnote|subref|begin|end|item|if|else|fi\b|\\)|\((?:[a-z]|[ivx]+)\)|\b(?:left|right|top|bottom|middle|upper|lower)(?: row| panel| column)?\b\W{0,2}[:)]|\b(?:source|credit|courtesy|licen[cs]e|(?:adapted|reproduced|reprinted|taken) from)\b/i;

/** Words that explain the picture's marks. They go last: the text can hold a finding, but not a key. */
export const KEY =
  /\b(dashed|dotted|solid|shaded|error bars?|colou?r(s|ed)?|red|blue|green|orange|gr[ae]y|black|markers?|denotes?|represents?|ax[ei]s|arrows?)\b/i;

const EMPTY_OPENING =
  /^(?:(?:In )?(?:This|The|this|the) (?:figure|plot|graph|chart|diagram)(?:,? we)? (?:shows?|illustrates?|depicts?|presents?|displays?)(?: that)?|(?:Here,? w|W)e (?:show|plot|present)(?: that)?|(?:Note|Notice|Observe|It (?:can be seen|is clear|is worth noting)|(?:We|One) can (?:see|observe)) that|As (?:can be seen|we can see|expected),) (\p{L}|(?=[$\\]))(?!ow\b|hat\b|hy\b)/u;
const RELATIVE = /^(which|where|while|whereas|with|showing|indicating|using|together|along|i\.e\.,?|e\.g\.,?)$/;
const FEWEST_KEPT_WORDS = 4;

/** A caption that is all inside one group, such as `\small{…}` or `{\it …}`, with the group apart. */
export function unwrapped(latex: string): { open: string; inner: string; close: string } {
  const open = /^(?:\\(?:small|footnotesize|scriptsize|centering|emph|text(?:it|bf|sl|sf|rm|normal))\s*)*\{/.exec(
    latex,
  )?.[0];
  if (!open || new Latex(latex).closerOf(open.length - 1) !== latex.length - 1)
    return { open: '', inner: latex, close: '' };
  const within = unwrapped(latex.slice(open.length, -1).trim());
  return { open: open + within.open, inner: within.inner, close: `${within.close}}` };
}

export function withoutEmptyOpening(sentence: string): string {
  return sentence.replace(EMPTY_OPENING, (_, first: string) => first.toUpperCase());
}

/** Without remarks in brackets of `fewestWords` or more. */
export function withoutRemarks(sentence: string, fewestWords: number): string {
  const atoms = atomsOf(sentence);
  const start = atoms.findIndex((atom, index) => index > 0 && atom.startsWith('('));
  const length = atoms.slice(start).findIndex((atom) => /(?<!\\)\)[.,;:]?$/.test(atom)) + 1;
  if (start < 0 || length === 0) return sentence;
  const [before, remark, after] = [
    atoms.slice(0, start),
    atoms.slice(start, start + length),
    atoms.slice(start + length),
  ].map((part) => part.join(' '));
  const isPlain = /^\([^()]*\)[.,;:]?$/.test(remark ?? '') && !INDISPENSABLE.test(remark ?? '');
  const kept = isPlain && length >= fewestWords ? `${before}${remark?.replace(/^.*\)/, '')}` : `${before} ${remark}`;
  return after ? `${kept} ${withoutRemarks(after, fewestWords)}` : kept;
}

/** The sentence up to its first colon, semicolon or trailing clause, with no full stop; and what followed. */
export function mainClause(sentence: string): { clause: string; rest: string } {
  const atoms = atomsOf(sentence);
  let brackets = 0;
  const last = atoms.findIndex((atom, index) => {
    brackets += atom.split('(').length - atom.split(')').length;
    const isBreak = /(?<!\\)[;:]$/.test(atom) || (/(?<!\\),$/.test(atom) && RELATIVE.test(atoms[index + 1] ?? ''));
    return isBreak && brackets <= 0 && index + 1 >= FEWEST_KEPT_WORDS;
  });
  const end = last < 0 ? atoms.length : last + 1;
  return {
    clause: atoms
      .slice(0, end)
      .join(' ')
      .replace(/(?<!\\|\.\.)[.,;:]$/, ''),
    rest: atoms.slice(end).join(' '),
  };
}
