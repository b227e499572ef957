import { inflateSync } from 'node:zlib';
import type { Page } from './page';

const MAX_STREAM_BYTES = 50e6;
/** The numbers of added objects start here, above those of any figure. */
const FIRST_ADDED = 2_000_000;

/** The objects of a PDF file as text, for the names and patterns that PDFium's interface does not give. */
export class PdfSource {
  readonly #text: string;
  /** Where each object's body starts and ends, by its number. */
  readonly #places = new Map<string, [start: number, end: number]>();
  readonly #changed = new Map<string, string>();

  constructor(page: Page) {
    this.#text = unpacked(page);
    let last: [number, number] | undefined;
    for (const { 0: head, 1: number = '', index } of this.#text.matchAll(/\s(\d{1,9}) 0 obj/g)) {
      if (last) last[1] = index;
      this.#places.set(number, (last = [index + head.length, this.#text.length]));
    }
  }

  get objects(): string[] {
    return [...this.#places.keys()];
  }

  /** The object less its stream. */
  dictionary(object: string): string {
    return this.#body(object).split(/stream\r?\n|endobj/, 1)[0] ?? '';
  }

  /** Empty when there is none, or it is packed in a way not known here. */
  stream(object: string): string {
    const [body, dictionary] = [this.#body(object), this.dictionary(object)];
    const data = body.slice(dictionary.length, body.lastIndexOf('endstream')).replace(/^stream\r?\n/, '');
    if (!body.startsWith('stream', dictionary.length) || /Decode/.test(dictionary.replace('/FlateDecode', '')))
      return '';
    if (!dictionary.includes('/FlateDecode')) return data;
    try {
      return inflateSync(Buffer.from(data, 'latin1'), { maxOutputLength: MAX_STREAM_BYTES }).toString('latin1');
    } catch {
      return '';
    }
  }

  /** The name that some dictionary gives to each object, as in `/Name 12 0 R`. */
  *namedObjects(): Generator<[name: string, object: string]> {
    for (const [, name = '', object = ''] of this.#text.matchAll(/\/([\w.-]{1,120})\s+(\d{1,9}) 0 R/g))
      yield [name, object];
  }

  setDictionary(object: string, dictionary: string): void {
    this.#changed.set(object, dictionary);
  }

  /** Replaces an object's stream, or adds an object. Gives its number. */
  setStream(stream: string, object = String(FIRST_ADDED + this.#changed.size)): string {
    const kept = this.dictionary(object).replace(/\/Length\s+\d+(?:\s+0\s+R)?|\/Filter\s*(?:\/\w+|\[[^\]]*\])/g, '');
    this.#changed.set(
      object,
      `${(kept || '<<>>').replace('<<', `<</Length ${stream.length}`)}stream\n${stream}\nendstream`,
    );
    return object;
  }

  /** The file with its changes, or null when there are none. */
  changedFile(): Buffer | null {
    if (this.#changed.size === 0) return null;
    const added = [...this.#changed].map(([object, body]) => `\n${object} 0 obj\n${body}\nendobj\n`);
    // Without its table of cross references PDFium builds a new one, in which an object's last version counts.
    return Buffer.from(this.#text.replaceAll('startxref', '') + added.join(''), 'latin1');
  }

  #body(object: string): string {
    return this.#text.slice(...(this.#places.get(object) ?? [0, 0]));
  }
}

/** The file as text, saved afresh if its dictionaries are packed into object streams. */
function unpacked({ pdfium, bytes, document }: Page): string {
  if (!bytes.includes('/ObjStm')) return bytes.toString('latin1');
  const { api } = pdfium;
  const writer = api.PDFiumExt_OpenFileWriter();
  api.PDFiumExt_SaveAsCopy(document, writer);
  const length = api.PDFiumExt_GetFileWriterSize(writer);
  const address = pdfium.allocate(length + 1);
  api.PDFiumExt_GetFileWriterData(writer, address, length);
  const text = Buffer.from(pdfium.bytes(address, length)).toString('latin1');
  pdfium.free(address);
  api.PDFiumExt_CloseFileWriter(writer);
  return text;
}
