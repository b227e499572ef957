import { UNKNOWN } from '../text/run';

const PRINTABLE = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index)).join('');
const CAPITALS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const GREEK_CAPITALS = 'ΓΔΘΛΞΠΣΥΦΨΩ';

/** The layouts of fonts whose glyph names PDFium does not always know, from code 0. */
const LAYOUTS: readonly (readonly [font: RegExp, characters: string])[] = [
  [
    /^(cmb?sy|LMMathSymbols|[tp]xb?sy|HFBRSY)/i,
    `−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯◦•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽/|∀∃¬∅ℜℑ⊤⊥ℵ${CAPITALS}∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√∐∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠`,
  ],
  [
    /^(cmmi|LMMathItalic|r?[tp]xb?mi|HFBRMI)/i,
    `${GREEK_CAPITALS}αβγδεζηθικλμνξπρστυφχψωεθϖρςφ↼↽⇀⇁‘’▷◁0123456789.,</>⋆∂${CAPITALS}♭♮♯⌣⌢ℓ${CAPITALS.toLowerCase()}ıȷ℘→⁀`,
  ],
  [/^cm(r|bx|b|ss|ssbx|ti|sl)\d/i, `${GREEK_CAPITALS}ﬀﬁﬂﬃﬄıȷ\`´ˇ˘¯˚¸ßæœøÆŒØ${PRINTABLE}`],
  [
    /^(Symbol|Mathematica1)/,
    `${UNKNOWN.repeat(32)} !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_¯αβχδεφγηιφκλμνοπθρστυϖωξψζ{|}∼`,
  ],
];

function layoutOf(font: string): string | undefined {
  const name = font.replace(/^[A-Z]{6}\+/, '');
  return LAYOUTS.find(([pattern]) => pattern.test(name))?.[1];
}

/** matplotlib's copies of TeX's fonts keep their first 33 glyphs above code 160. */
function texCode(code: number): number {
  if (code >= 161 && code <= 170) return code - 161;
  return code >= 173 && code <= 195 ? code - 163 : code;
}

/** Whether the code shows a font to be numbered in its own way, so that none of its unmapped codes is a character. */
export function isArbitraryCode(code: number, font: string): boolean {
  // Nameless fonts are TeX's bitmaps, which keep ligatures and Greek capitals below code 32.
  return code < 9 && font !== '' && layoutOf(font) === undefined;
}

/** The character for a code that the file does not map to Unicode. */
export function unmappedCharacter(code: number, font: string): string {
  const layout = layoutOf(font);
  return layout ? (layout[hasFalseMap(font) ? texCode(code) : code] ?? UNKNOWN) : mappedCharacter(code);
}

/** matplotlib's maths fonts claim that their codes are Unicode, so that a minus sign would read as `¡`. */
export function hasFalseMap(font: string): boolean {
  return /^(?:[A-Z]{6}\+)?Cm(?:sy|mi|r)10/.test(font);
}

export function mappedCharacter(code: number): string {
  // The Symbol font's characters, as Windows programs number them.
  if (code >= 0xf020 && code <= 0xf07e) return unmappedCharacter(code - 0xf000, 'Symbol');
  if (code === 9 || code === 10 || code === 13) return ' ';
  return code < 0x20 || code > 0x10ffff || (code >= 0xe000 && code <= 0xf8ff) ? UNKNOWN : String.fromCodePoint(code);
}

/** A character's code in the Symbol font. */
export function symbolCode(character: string): number | undefined {
  const code = layoutOf('Symbol')?.indexOf(character) ?? -1;
  return code > 0x20 ? code : undefined;
}
