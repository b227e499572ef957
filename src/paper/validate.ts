import { latexParser } from 'latex-utensils';
import { Cursor, Latex } from './cursor';
import { expandMacros } from './expander';
import type { Macros } from './macros';
import { mask, NOTHING } from './mask';
import { QUANTITY_FORMS } from './quantities';
import { GREEK, MATH_SYMBOLS } from './symbols';
import { isCitation, isReference, RANGE_REFERENCES, words } from './vocabulary';

/** latex-utensils takes exponential time in the nesting of a formula, so only small ones are handed to it. */
const MAX_PARSED_LENGTH = 300;
const MAX_PARSED_GROUPS = 10;
const MAX_DEPTH = 100;

const NOT_IN_CAPTION = words('par caption section subsection chapter item input include def newcommand renewcommand');
const NAME_TAKERS = words('label url href nolinkurl path includegraphics gls glspl Gls ac acs acl acp ce tikz');
const TEXT_IN_MATHS = /^(?:text(?:rm|bf|it|sf|tt|sc|normal)?|[mh]box)$/;
const MATHS_ONLY =
  /^(?:math(?:rm|bf|it|cal|bb|sf|tt|frak)|boldsymbol|[dt]?frac|sqrt|hat|tilde|bar|vec|left|right|log|exp|sin|cos|min|max)$/;

/** Whether every brace has its partner and no `%` hides the rest of the last line. */
export function isBalanced(fragment: string): boolean {
  const braced = mask(`{${fragment}}`);
  return new Latex(braced).closerOf(0) === braced.length - 1;
}

/**
 * Whether a fragment can stand in `\caption{}`: braces and maths closed, no bare special, no maths command in text,
 * no paragraph break. Given the paper's macros, it looks inside their calls.
 */
export function isValidLatex(fragment: string, macros: Macros = new Map()): boolean {
  if (!isBalanced(fragment) || mask(fragment).includes(NOTHING) || /\n\s*\n/.test(fragment)) return false;
  const cursor = new Cursor(new Latex(expandMacros(fragment, macros)));
  return isText(cursor, 0);
}

function isText(cursor: Cursor, depth: number): boolean {
  if (depth > MAX_DEPTH) return false;
  const { latex } = cursor;
  while (cursor.at < cursor.end) {
    const character = latex.text.charAt(cursor.at);
    if (character === '\\') {
      if (!isTextCommand(cursor.command() ?? '', cursor, depth)) return false;
      continue;
    }
    cursor.at++;
    if ('&#_^'.includes(character)) return false;
    if (character === '$' && !isMaths(latex.slice(cursor.until('$')), depth)) return false;
  }
  return true;
}

function isTextCommand(name: string, cursor: Cursor, depth: number): boolean {
  if (name === '(') return isMaths(cursor.latex.slice(cursor.until('\\)')), depth);
  if (name === 'ensuremath') return isMaths(cursor.word(), depth);
  if (isCitation(name) || isReference(name) || NAME_TAKERS.has(name) || QUANTITY_FORMS.has(name)) {
    cursor.take('*');
    cursor.optionals();
    const count = QUANTITY_FORMS.get(name)?.length ?? (RANGE_REFERENCES.has(name) ? 2 : 1);
    return name === 'tikz' || Array.from({ length: count }, () => cursor.group()).every(Boolean);
  }
  if (name === 'begin') return cursor.through(`\\end{${cursor.word()}}`) !== null;
  const needsMaths = GREEK.has(name) || MATH_SYMBOLS.has(name) || MATHS_ONLY.test(name);
  return !needsMaths && !NOT_IN_CAPTION.has(name) && !/^(?:[)[\]]|end|)$/.test(name);
}

function isMaths(formula: string, depth: number): boolean {
  if (formula.trim() === '' || depth > MAX_DEPTH) return false;
  const cursor = new Cursor(new Latex(formula));
  const inArray = formula.includes('\\begin');
  let openDelimiters = 0;
  let scripts = '';
  while (cursor.peek() !== '') {
    const start = cursor.next;
    const token = cursor.peek();
    if (token === '^' || token === '_') {
      cursor.take(token);
      const script = cursor.word();
      if (scripts.includes(token) || /^[_^]$/.test(script) || cursor.at === start + 1) return false;
      if (script.length > 1 && !isMaths(script, depth + 1) && !/^\\[a-zA-Z]+$/.test(script)) return false;
      scripts += token;
      continue;
    }
    scripts = '';
    if ('#$}'.includes(token) || (token === '&' && !inArray)) return false;
    const name = cursor.command();
    if (name === 'left' || name === 'right') openDelimiters += name === 'left' ? 1 : -1;
    else if (name !== null && TEXT_IN_MATHS.test(name)) {
      const text = cursor.argument();
      if (!text || !isText(new Cursor(cursor.latex, text.start, text.end), depth + 1)) return false;
    } else if (name === null && token === '{') {
      const inner = cursor.word();
      if (inner !== '' && !inArray && !isMaths(inner, depth + 1)) return false;
    } else if (name === null) cursor.argument();
    if (name === 'par' || openDelimiters < 0 || cursor.at <= start) return false;
  }
  return openDelimiters === 0 && (depth > 0 || parses(formula));
}

function parses(formula: string): boolean {
  // Plain brackets need no partner, as in `[0, 1)`, and each open one doubles the parser's work.
  const flat = formula
    .replaceAll(NOTHING, ' ')
    .replace(
      /(\\(?:left|right)\s*(?:\\?[^a-zA-Z]|\\[a-zA-Z]+))|\\\\|\\[{}]|[()[\]]/g,
      (_, sized?: string) => sized ?? ' x ',
    );
  if (flat.length > MAX_PARSED_LENGTH || (flat.match(/\{|\\left/g)?.length ?? 0) > MAX_PARSED_GROUPS) return true;
  try {
    latexParser.parse(`$${flat}$`);
    return true;
  } catch {
    return false;
  }
}
