import { GREEK, MATH_SYMBOLS, SUBSCRIPTS, SUPERSCRIPTS } from './symbols';

const SPECIALS = new Map(
  Object.entries({
    '\\': '\\textbackslash{}',
    '~': '\\textasciitilde{}',
    '^': '\\textasciicircum{}',
    // In LaTeX's default font encoding these three print other signs.
    '<': '$<$',
    '>': '$>$',
    '|': '$|$',
    '−': '$-$',
    µ: '$\\mu$',
    '\u2126': '$\\Omega$',
    '∆': '$\\Delta$',
    '√': '$\\surd$',
    '′': "$'$",
    '″': "$''$",
    '°': '$^\\circ$',
    '–': '--',
    '—': '---',
    '“': '``',
    '”': "''",
    '‘': '`',
    '’': "'",
    '…': '\\ldots{}',
    '\u00a0': '~',
    ο: 'o',
  }),
);

// Reversed, so that the first name of a symbol wins.
const MATH_COMMANDS = new Map([...GREEK, ...MATH_SYMBOLS].reverse().map(([name, symbol]) => [symbol, `$\\${name}$`]));
const DIGITS = new Map([...SUPERSCRIPTS, ...SUBSCRIPTS].map(([plain, small]) => [small, plain]));
/** These need a package that a paper may not load. */
const NEEDS_PACKAGE = /[≲≳□■▲≔]/;

/** Plain text as LaTeX that prints it, with no package needed. Letters with accents, and other scripts, stay as they are. */
export function escapeLatex(text: string): string {
  const plainDigits = (run: string): string => Array.from(run, (small) => DIGITS.get(small)).join('');
  return text
    .normalize()
    .replace(/[^\S\u00a0]+/g, ' ')
    .replace(/[\p{Cc}\p{Cf}]/gu, '')
    .replace(/[ﬀ-ﬆ]|[\u{1d400}-\u{1d7ff}]/gu, (styled) => styled.normalize('NFKC'))
    .replace(/([⁰¹²³⁴-⁹⁺⁻]+)|([₀-₉]+)|[#$%&_{}\\~^<>|]|[^ -~]/gu, (found, raised?: string, lowered?: string) => {
      if (raised ?? lowered) return `$${raised ? '^' : '_'}{${plainDigits(found)}}$`;
      if (/[#$%&_{}]/.test(found)) return `\\${found}`;
      return SPECIALS.get(found) ?? (NEEDS_PACKAGE.test(found) ? found : (MATH_COMMANDS.get(found) ?? found));
    })
    .replace(/(?<!\\)\$\$(?![_^'])/g, '');
}
