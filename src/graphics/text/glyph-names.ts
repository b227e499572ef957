const GREEK =
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma1 sigma tau upsilon phi chi psi omega';
const SMALL_ALPHA = 0x3b1;
/** ASCII less its letters, in stretches by their first code. */
const ASCII = {
  32: 'space exclam quotedbl numbersign dollar percent ampersand quotesingle parenleft parenright asterisk plus comma hyphen period slash',
  48: 'zero one two three four five six seven eight nine colon semicolon less equal greater question at',
  91: 'bracketleft backslash bracketright asciicircum underscore grave',
  123: 'braceleft bar braceright asciitilde',
};
// prettier-ignore
const ACCENTS = new Map(Object.entries({
  grave: '\u0300', acute: '\u0301', circumflex: '\u0302', tilde: '\u0303', dieresis: '\u0308', ring: '\u030a', caron: '\u030c', cedilla: '\u0327',
}));

// prettier-ignore
const SYMBOLS: Readonly<Record<string, string>> = {
  minus: '−', multiply: '×', plusminus: '±', minusplus: '∓', periodcentered: '·', dotmath: '⋅', asteriskmath: '∗',
  lessequal: '≤', greaterequal: '≥', notequal: '≠', approxequal: '≈', similar: '∼', equivalence: '≡', proportional: '∝',
  infinity: '∞', partialdiff: '∂', gradient: '∇', nabla: '∇', radical: '√', summation: '∑', product: '∏', integral: '∫',
  element: '∈', union: '∪', intersection: '∩', emptyset: '∅', perpendicular: '⊥', circleplus: '⊕', circlemultiply: '⊗',
  arrowleft: '←', arrowright: '→', arrowup: '↑', arrowdown: '↓', arrowboth: '↔', arrowdblright: '⇒',
  angleleft: '⟨', angleright: '⟩', endash: '–', emdash: '—', ellipsis: '…', bullet: '•', dagger: '†', degree: '°',
  quoteleft: '‘', quoteright: '’', quotedblleft: '“', quotedblright: '”', minute: '′', prime: '′', perthousand: '‰',
  Euro: '€', trademark: '™', fi: 'fi', fl: 'fl', phi1: 'φ', theta1: 'θ', omega1: 'ϖ', epsilon1: 'ε', lscript: 'ℓ',
  circumflex: 'ˆ', tilde: '˜', macron: '¯', dotaccent: '˙', twosuperior: '²', threesuperior: '³', germandbls: 'ß', circledot: '⊙',
};

const CHARACTERS = new Map([
  ...Object.entries(SYMBOLS),
  ...Object.entries(ASCII).flatMap(([first, names]) =>
    names.split(' ').map((name, index): [string, string] => [name, String.fromCharCode(Number(first) + index)]),
  ),
  ...GREEK.split(' ').flatMap((name, index): [string, string][] => {
    const letter = String.fromCodePoint(SMALL_ALPHA + index);
    return [
      [name, letter],
      [name.charAt(0).toUpperCase() + name.slice(1), letter.toUpperCase()],
    ];
  }),
]);

/** The character that a PostScript glyph name stands for. */
export function characterNamed(name: string): string | undefined {
  const hex = /^u(?:ni)?0*([0-9A-Fa-f]{4,5})$/.exec(name)?.[1];
  if (hex) return String.fromCodePoint(parseInt(hex, 16));
  const accent = name.length === 1 ? '' : ACCENTS.get(name.slice(1));
  return /^[A-Za-z]/.test(name) && accent !== undefined ? name.charAt(0) + accent : CHARACTERS.get(name);
}
