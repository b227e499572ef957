import { Cursor, Latex } from './cursor';
import { expandMacros } from './expander';
import { MAX_GROUP_DEPTH } from './limits';
import type { Macros } from './macros';
import { accented, bracketed, reference, REMOVED, script, skipArguments, verbatim } from './printed-forms';
import { CONTROL_SYMBOLS, FRACTIONS_OF, LIGATURES, OPERATORS, SPACES, UNPRINTED } from './printing';
import { QUANTITY_FORMS, spellQuantity } from './quantities';
import type { Range } from './range';
import { ACCENTS, GREEK, LETTERS, MATH_SYMBOLS, TEXT_SYMBOLS } from './symbols';
import { isCitation, isReference } from './vocabulary';

const DIMENSION = /=?\s*-?[\d.]+\s*(?:pt|em|ex|mm|cm|in|mu|\\[a-z]+)(?:\s*(?:plus|minus)\s*[\d.]+\s*[a-z]{2,4})*/y;
/** The slides on which beamer shows something. */
const OVERLAY = /<(?:[a-z]+:)?[-\d+.][-\d+.,() ]{0,30}>/y;
const ORDINARY = /[^\\{}$~^_&\0`'-]+|---?|``?|''?|[^]/y;

/** Walks LaTeX whose macros are expanded, in and out of maths, and gives what each piece prints. */
export class Printer {
  readonly #macros: Macros;
  #depth: number;
  #inMaths = false;
  #inDisplay = false;

  constructor(macros: Macros, depth: number) {
    this.#macros = macros;
    this.#depth = depth;
  }

  print(text: string): string {
    return this.#range(new Latex(text), { start: 0, end: text.length });
  }

  #range(latex: Latex, range: Range | null): string {
    if (!range || this.#depth >= MAX_GROUP_DEPTH) return '';
    this.#depth++;
    const cursor = new Cursor(latex, range.start, range.end);
    let printed = '';
    while (cursor.at < range.end) {
      printed +=
        latex.text[cursor.at] === '\\' ? this.#command(cursor.command() ?? '', cursor) : this.#characters(cursor);
    }
    this.#depth--;
    return printed;
  }

  #argument(cursor: Cursor): string {
    return this.#range(cursor.latex, cursor.argument());
  }

  #characters(cursor: Cursor): string {
    ORDINARY.lastIndex = cursor.at;
    const text = (ORDINARY.exec(cursor.latex.text)?.[0] ?? ' ').slice(0, cursor.end - cursor.at);
    cursor.at += text.length;
    switch (text) {
      case '$':
        this.#switchMaths(cursor);
        return '';
      case '}':
        // The parts of a structured abstract follow one another without a space.
        return cursor.latex.text.startsWith('.}{', cursor.at - 2) && !this.#inMaths ? ' ' : '';
      case '{':
      case '\0':
        return '';
      case '~':
      case '&':
        return ' ';
      case '^':
      case '_':
        return this.#inMaths ? script(text, this.#argument(cursor)) : text;
      default:
        return (this.#inMaths ? undefined : LIGATURES.get(text)) ?? text;
    }
  }

  /** `$$a$$` is one formula, but `$a$$b$` is two. */
  #switchMaths(cursor: Cursor): void {
    const doubled = cursor.latex.text[cursor.at] === '$' && (!this.#inMaths || this.#inDisplay);
    if (doubled) cursor.at++;
    this.#inMaths = !this.#inMaths;
    this.#inDisplay = doubled && this.#inMaths;
  }

  #command(name: string, cursor: Cursor): string {
    const accent = ACCENTS.get(name);
    if (accent) return accented(this.#argument(cursor), accent, name);
    if (!/^[a-zA-Z@]{2}|^[a-zA-Z]$/.test(name)) return this.#controlSymbol(name, cursor);
    if (!this.#inMaths && cursor.latex.text[cursor.at] === '<') cursor.match(OVERLAY);
    const letter = LETTERS.get(name) ?? GREEK.get(name.replace(/^(?:up|text|var(?=[A-Z]))(?!silon)/, ''));
    if (letter) {
      if (!this.#inMaths || letterFollows(cursor)) skipBlanks(cursor);
      return letter;
    }
    return (
      MATH_SYMBOLS.get(name) ??
      TEXT_SYMBOLS.get(name) ??
      this.#withArguments(name, cursor) ??
      this.#unknown(name, cursor)
    );
  }

  #controlSymbol(name: string, cursor: Cursor): string {
    if (name === '\\') {
      cursor.take('*');
      cursor.match(/\[[-\d.]+\s*[a-z\\]+\]/y);
    }
    if (!/^[()[\]]$/.test(name)) return CONTROL_SYMBOLS[name] ?? name;
    this.#inMaths = name === '(' || name === '[';
    return /[[\]]/.test(name) ? ' ' : '';
  }

  #withArguments(name: string, cursor: Cursor): string | undefined {
    if (isCitation(name) && name !== 'nocite') return skipArguments(cursor, 1, REMOVED);
    if (name !== 'hyperref' && isReference(name)) return reference(name, cursor);
    const unprinted = UNPRINTED.get(name);
    if (unprinted) return skipArguments(cursor, unprinted, SPACES.has(name) ? ' ' : '');
    if (/^[a-z]{2,12}setup$/i.test(name) && cursor.peek() === '{') return skipArguments(cursor, 1, '');
    const fraction = FRACTIONS_OF.get(name);
    if (fraction) return `.${cursor.match(/\d+/y)?.[0] ?? ''}${fraction}`;
    const form = QUANTITY_FORMS.get(name);
    if (form) {
      cursor.optional();
      const values = Array.from(form, () => cursor.word());
      return this.#nested(`$${spellQuantity(name, values)}$`);
    }
    if (/^(?:gls|acr?(?=[slfp]|$)|ac$)/i.test(name) && /^[[{*]/.test(cursor.peek()))
      return this.#glossary(name, cursor);
    switch (name) {
      case 'begin':
      case 'end':
        return this.#environment(name, cursor);
      case 'frac':
      case 'dfrac':
      case 'tfrac':
      case 'nicefrac':
      case 'sfrac':
        return `${bracketed(this.#argument(cursor))}/${bracketed(this.#argument(cursor))}`;
      case 'operatorname':
        cursor.take('*');
        return this.#argument(cursor) + (letterFollows(cursor) ? ' ' : '');
      case 'sqrt':
        return `√${bracketed(this.#argument(cursor))}`;
      case 'ensuremath':
        return this.#nested(`$${cursor.word()}$`);
      case 'textsuperscript':
      case 'textsubscript':
        return script(name === 'textsuperscript' ? '^' : '_', this.#argument(cursor)).replace(/^[_^]/, '');
      case 'texorpdfstring':
      case 'replaced':
      case 'alt':
        return skipArguments(cursor, 1, this.#argument(cursor));
      case 'ion':
        return `${this.#argument(cursor)} ${this.#argument(cursor).toUpperCase()}`;
      case 'tikz':
        cursor.optional();
        return (cursor.group() ?? cursor.until(';')) ? '' : undefined;
      case 'enquote':
        return `“${this.#argument(cursor)}”`;
      case 'MakeUppercase':
      case 'uppercase':
        return this.#argument(cursor).toUpperCase();
      case 'verb':
      case 'lstinline':
        return verbatim(cursor);
      case 'xspace':
        return /^[\0}]*(?:[,.;:!?')/~\s-]|\\[ /]|\\footnote|\{\}|$)/.test(
          cursor.latex.text.slice(cursor.at, cursor.at + 40),
        )
          ? ''
          : ' ';
      default:
        return undefined;
    }
  }

  #unknown(name: string, cursor: Cursor): string {
    if (OPERATORS.has(name)) return name;
    if (name === 'etal') return 'et al.';
    // Whatever it prints, the digits on either side are not one number.
    const { text } = cursor.latex;
    if (/\d\d/.test(text.charAt(cursor.at - name.length - 2) + text.charAt(cursor.at))) return ' ';
    if (name === 'left' || name === 'right') cursor.take('.');
    else if (/^(?:[vh]skip|m?kern|par(?:indent|skip)|baselineskip)$/.test(name)) cursor.match(DIMENSION);
    else if (!this.#inMaths) {
      cursor.take('*');
      const afterName = cursor.at;
      // Brackets are options only when an argument follows them.
      if (cursor.optionals().length > 0 && cursor.peek() !== '{') cursor.at = afterName;
      if (/^(?:bf|it|em|rm|sc|sf|tt|\w+(?:series|shape|family)|protect|relax)$/.test(name)) skipBlanks(cursor);
    } else if (/^(?:rm|bf|it|cal|bm|boldsymbol|vec|math[a-z]+)$/.test(name)) skipBlanks(cursor);
    return SPACES.has(name) || name.endsWith('skip') ? ' ' : '';
  }

  #environment(command: string, cursor: Cursor): string {
    const name = cursor.word();
    if (/^(?:equation|align|eqnarray|gather|multline|displaymath|math)\*?$/.test(name))
      this.#inMaths = command === 'begin';
    if (command === 'end') return ' ';
    if (/picture|^keywords?$/.test(name)) cursor.through(`\\end{${name}}`);
    return skipArguments(
      cursor,
      /^(?:tabular|array|minipage|otherlanguage|spacing)/.test(name) ? 1 : /^CJK/.test(name) ? 2 : 0,
      ' ',
    );
  }

  #glossary(name: string, cursor: Cursor): string {
    cursor.take('*');
    cursor.optional();
    const key = cursor.word();
    const form = (kind: string): string =>
      this.#nested(expandMacros(this.#macros.get(`${kind}:${key}`)?.body ?? key, this.#macros));
    const plural = /pl?$/.test(name) ? 's' : '';
    const isFull = /full|^acfp?$/i.test(name);
    const text = isFull
      ? `${form('long')}${plural} (${form('short')})`
      : form(/long|^aclp?$/i.test(name) ? 'long' : 'short') + plural;
    return /^[A-Z]/.test(name) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
  }

  /** A glossary entry may name itself, so each step counts for many levels. */
  #nested(latex: string): string {
    return new Printer(this.#macros, this.#depth + MAX_GROUP_DEPTH / 5).print(latex);
  }
}

function letterFollows({ latex, at, end }: Cursor): boolean {
  const ahead = new Cursor(latex, at, end);
  return /\p{L}/u.test(ahead.peek()) || GREEK.has(ahead.command() ?? '');
}

/** Skips the space that ends a control word, but not one that follows a macro's body. */
function skipBlanks(cursor: Cursor): void {
  while (/\s/.test(cursor.latex.text.charAt(cursor.at)) && cursor.at < cursor.end) cursor.at++;
}
