import { ACCENTS, GREEK, LETTERS, MATH_SYMBOLS, SUBSCRIPTS, SUPERSCRIPTS, TEXT_SYMBOLS } from './symbols';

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
    '€': '\\texteuro{}',
    // Their own commands need a package that a paper may not load.
    '≲': '$\\stackrel{<}{\\sim}$',
    '≳': '$\\stackrel{>}{\\sim}$',
    '≔': '$:=$',
    '☉': '$\\odot$',
    '✓': '$\\surd$',
    '▲': '$\\triangle$',
    '■': '\\rule{1ex}{1ex}',
    '□': '\\fbox{}',
  }),
);

// Reversed, so that the first name of a symbol wins.
const MATH_COMMANDS = new Map([...GREEK, ...MATH_SYMBOLS].reverse().map(([name, symbol]) => [symbol, `$\\${name}$`]));
const DIGITS = new Map([...SUPERSCRIPTS, ...SUBSCRIPTS].map(([plain, small]) => [small, plain]));

const SPECIAL =
  /((?:\d+(?:\.\d+)?|(?<!\p{L})[a-zA-Z])?)([_^])\{([^{}]*)\}|([⁰¹²³⁴-⁹⁺⁻]+)|([₀-₉]+)|[#$%&_{}\\~^<>|]|[^ -~]/gu;

/**
 * Plain text as LaTeX that prints it, with no package needed. `10^{-3}` and `x_{i}`, as charts spell them, become
 * maths. Letters with accents, and other scripts, stay as they are.
 */
export function escapeLatex(text: string): string {
  return text
    .normalize()
    .replace(/[^\S\u00a0]+/g, ' ')
    .replace(/[\p{Cc}\p{Cf}\ufffd]/gu, '')
    .replace(/[ﬀ-ﬆ]|[\u{1d400}-\u{1d7ff}]/gu, (styled) => styled.normalize('NFKC'))
    .replace(SPECIAL, (found, base?: string, sign?: string, script?: string, raised?: string, lowered?: string) => {
      if (sign) return `$${base}${sign}{${asMaths(script ?? '')}}$`;
      if (raised ?? lowered)
        return `$${raised ? '^' : '_'}{${Array.from(found, (small) => DIGITS.get(small)).join('')}}$`;
      return escapeCharacter(found);
    })
    .replace(/\\[^]|\$(?:\\[^]|[^$])+\$(?:\$(?:\\[^]|[^$])+\$)*/g, (run) =>
      run.startsWith('$') ? joinMaths(run) : run,
    );
}

function escapeCharacter(character: string): string {
  if ('#$%&_{}'.includes(character)) return `\\${character}`;
  return SPECIALS.get(character) ?? MATH_COMMANDS.get(character) ?? character;
}

function asMaths(text: string): string {
  return text.replace(/[a-zA-Z]{2,}|[^a-zA-Z\d]/gu, (part) => {
    if (/^[a-zA-Z]/.test(part)) return `\\mathrm{${part}}`;
    const escaped = escapeCharacter(part);
    if (escaped.startsWith('$')) return `{${escaped.slice(1, -1)}}`.replace('{-}', '-');
    return /^\\?[ -~]$/.test(escaped) ? escaped : `\\mbox{${escaped}}`;
  });
}

/** `$a$$b$` as `$ab$`. A second superscript or subscript gets a base of its own. */
function joinMaths(run: string): string {
  const isLike = (formula: string, next: string): boolean =>
    (/^['^]/.test(next) ? /['^]/ : /_/).test(formula) && /^['^_]/.test(next);
  const joined = run
    .slice(1, -1)
    .split('$$')
    .reduce(
      (formula, next) =>
        formula +
        (isLike(formula, next) ? '{}' : /[a-zA-Z]$/.test(formula) && /^[a-zA-Z]/.test(next) ? ' ' : '') +
        next,
    );
  return `$${joined}$`;
}

const ACCENT_COMMANDS = new Map(
  [...ACCENTS]
    .reverse()
    .filter(([name]) => name.length === 1)
    .map(([name, mark]) => [mark, name]),
);
const LETTER_COMMANDS = new Map([...LETTERS, ...TEXT_SYMBOLS].reverse().map(([name, letter]) => [letter, name]));

/** One character beyond ASCII as a command that is valid in text, and a maths symbol in maths too. Null if it has none. */
export function asciiLatex(character: string): string | null {
  const escaped = escapeLatex(character).replace(/^\$(.*)\$$/, '\\ensuremath{$1}');
  if (/^[ -~]*$/.test(escaped)) return escaped;
  const command = LETTER_COMMANDS.get(character);
  if (command) return `{\\${command}}`;
  const [base = '', ...marks] = character.normalize('NFD');
  const accents = marks.flatMap((mark) => ACCENT_COMMANDS.get(mark) ?? []);
  if (!/[a-zA-Z]/.test(base) || accents.length < marks.length) return null;
  return accents.reduce((inner, accent) => `\\${accent}{${inner}}`, base);
}
