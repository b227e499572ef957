import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

export interface Decoded {
  /** Without the byte-order mark. */
  readonly text: string;
  readonly encoding: string;
  /** The length of the byte-order mark in bytes. */
  readonly markLength: number;
}

const BYTE_ORDER_MARKS: [encoding: string, bytes: number[]][] = [
  ['utf-32le', [0xff, 0xfe, 0, 0]],
  ['utf-32be', [0, 0, 0xfe, 0xff]],
  ['utf-8', [0xef, 0xbb, 0xbf]],
  ['utf-16le', [0xff, 0xfe]],
  ['utf-16be', [0xfe, 0xff]],
];

const TEX_NAMES = new Map([
  ['latin1', 'windows-1252'],
  ['isolatin', 'windows-1252'],
  ['ansinew', 'windows-1252'],
  ['latin9', 'iso-8859-15'],
  ['applemac', 'macintosh'],
  ['macosroman', 'macintosh'],
  ['bg5', 'big5'],
  ['gb', 'gbk'],
  ['sjis', 'shift_jis'],
]);

const DECLARATIONS = [
  /^%\s*!\s*TeX\s+encoding\s*=\s*([\w-]+)/im,
  /^[^%\n]{0,200}\\(?:usepackage|RequirePackage)\s*\[([\w-]+)\]\s*\{inputen[cx]\}/m,
  /^[^%\n]{0,200}\\begin\{CJK\*?\}\{(\w+)\}/m,
  /^[^%\n]{0,200}\\(?:documentclass|usepackage)\[[^\]]{0,200}\b(GBK)\b/m,
];

/** The legacy encoding that a file declares for itself and for the files that it includes. */
function declaredEncoding(text: string): string | undefined {
  return DECLARATIONS.map((declaration) => declaration.exec(text)?.[1]?.toLowerCase() ?? '')
    .map((name) => TEX_NAMES.get(name) ?? name)
    .find((name) => !name.startsWith('utf') && iconv.encodingExists(name));
}

/** Decodes a source file. `inherited` gives the root's declared encoding, and is asked only when the bytes leave a doubt. */
export function decode(bytes: Buffer, inherited?: () => string | undefined): Decoded {
  const [marked, mark = []] = BYTE_ORDER_MARKS.find(([, mark]) => mark.every((byte, at) => bytes[at] === byte)) ?? [];
  const content = bytes.subarray(mark.length);
  const encoding = marked ?? unmarkedEncoding(content, inherited);
  return { text: iconv.decode(content, encoding, { stripBOM: false }), encoding, markLength: mark.length };
}

function unmarkedEncoding(bytes: Buffer, inherited?: () => string | undefined): string {
  if (bytes[0] && bytes[1] === 0 && bytes[3] === 0) return 'utf-16le';
  if (bytes[1] && bytes[0] === 0 && bytes[2] === 0) return 'utf-16be';
  if (isUtf8(bytes) || isDamagedUtf8(bytes)) return 'utf-8';
  return declaredEncoding(bytes.toString('latin1')) ?? inherited?.() ?? 'windows-1252';
}

/** A stray byte pasted into a UTF-8 file should not garble all its other accents. */
function isDamagedUtf8(bytes: Buffer): boolean {
  const beyondAscii = bytes.toString('utf8').replace(/[\0-\x7f]+/g, '');
  return beyondAscii.replaceAll('\ufffd', '').length * 2 > beyondAscii.length;
}

/** Where text shows the signs of a wrong encoding: no Western language has five different accents or signs in a row. */
export function garbledAt(text: string): number | null {
  for (const { 0: run, index } of text.matchAll(/[\x80-\xff\ufffdŒœŠšŸŽžƒˆ˜‚„†‡‰‹›]{5,50}/g)) {
    if (new Set(run).size >= 5 || run.includes('\ufffd'.repeat(5))) return index;
  }
  return null;
}

/** The legacy encoding that any file of a paper declares. */
export function paperEncoding(sources: ReadonlyMap<string, string>): string | undefined {
  for (const text of sources.values()) {
    const encoding = declaredEncoding(text);
    if (encoding) return encoding;
  }
  return undefined;
}
