import { UNKNOWN } from '../text/run';

/** The character for a code that PDFium reports. Without a mapping to Unicode, the code is the font's own. */
export function decodeCharacter(code: number, font: string, mapped: boolean): string {
  return code < 0x20 || code > 0x10ffff ? UNKNOWN : String.fromCodePoint(code);
}
