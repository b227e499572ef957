const GREEK =
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma1 sigma tau upsilon phi chi psi omega';
const SMALL_ALPHA = 0x3b1;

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
  circumflex: 'ˆ', tilde: '˜', macron: '¯', dotaccent: '˙',
};

const CHARACTERS = new Map([
  ...Object.entries(SYMBOLS),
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
  return hex ? String.fromCodePoint(parseInt(hex, 16)) : /^[A-Za-z]$/.test(name) ? name : CHARACTERS.get(name);
}
