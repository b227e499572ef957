import iconv from 'iconv-lite';
import { asciiLatex } from '../../paper/escape';
import { InputError } from '../../system/errors';
import { shownPath } from '../../system/places';

/**
 * LaTeX for a file in a legacy encoding. Letters that the encoding has stay; other characters become commands,
 * since `inputenc` leaves most symbols of a code page undefined in text. `kept` is text that is known to compile.
 */
export function spellIn(encoding: string, latex: string, file: string, kept: string): string {
  if (encoding.startsWith('utf')) return latex;
  return latex.normalize().replace(/[^\0-\x7f]/gu, (character) => {
    const fits = iconv.decode(iconv.encode(character, encoding), encoding) === character;
    if (fits && (kept.includes(character) || /[À-ÖØ-öø-ÿ]/.test(character))) return character;
    const spelled = asciiLatex(character) ?? (fits ? character : null);
    if (spelled !== null) return spelled;
    throw new InputError(
      `${shownPath(file)} is saved as ${encoding}, which lacks "${character}". Save the paper as UTF-8.`,
    );
  });
}
