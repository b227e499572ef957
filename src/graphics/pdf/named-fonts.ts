import { characterNamed } from '../text/glyph-names';
import { UNKNOWN } from '../text/run';
import type { PdfSource } from './source';

/**
 * Gives each Type 3 font a map to Unicode, made from the names of its glyphs, which PDFium ignores.
 * Ghostscript numbers the glyphs of matplotlib's EPS files in its own way, and only the names tell them.
 */
export function mapGlyphNames(source: PdfSource): void {
  for (const object of source.objects) {
    const font = source.dictionary(object);
    if (!/\/Subtype\s*\/Type3/.test(font)) continue;
    const encoding = /\/Encoding\s+(\d+) 0 R/.exec(font)?.[1];
    const characters = charactersOf(encoding ? source.dictionary(encoding) : font);
    const known = characters.filter(([, character]) => character !== UNKNOWN);
    if (2 * known.length <= characters.length) continue;
    const pairs = characters.map(
      ([code, character]) => `<${code.toString(16).padStart(2, '0')}> <${utf16(character)}>`,
    );
    const map = source.setStream(`begincmap\n${pairs.length} beginbfchar\n${pairs.join('\n')}\nendbfchar\nendcmap`);
    source.setDictionary(object, font.replace(/\/ToUnicode\s+\d+ 0 R/, '').replace('<<', `<</ToUnicode ${map} 0 R`));
  }
}

/** In `/Differences [48 /zero /one]` a number gives the code of the next name. */
function charactersOf(encoding: string): [code: number, character: string][] {
  const differences = /\/Differences\s*\[([^\]]*)/.exec(encoding)?.[1] ?? '';
  let code = 0;
  return [...differences.matchAll(/\/([^\s/]+)|\d+/g)].flatMap(([token, name]): [number, string][] => {
    if (name !== undefined) return [[code++, characterNamed(name) ?? UNKNOWN]];
    code = Number(token);
    return [];
  });
}

function utf16(text: string): string {
  return Buffer.from(text, 'utf16le').swap16().toString('hex');
}
