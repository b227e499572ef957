import path from 'node:path';
import { InputError } from '../system/errors';
import type { Access } from './access';
import { pdfOfEps } from './eps';

/** PDF readers accept a header anywhere in the first kilobyte; an SVG's root may follow a long licence comment. */
const HEAD_BYTES = 16_384;

type Format = 'pdf' | 'svg' | 'bitmap' | 'tex';

export interface FigureFile {
  /** For messages. */
  readonly name: string;
  readonly format: Format;
  readonly bytes: Buffer;
}

const SIGNATURES: readonly (readonly [RegExp, Format | 'eps'])[] = [
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF[^]{4}WEBP|II\*\0|MM\0\*)/, 'bitmap'],
  // The second form opens an EPS file with a binary preview.
  [/^(\s*%!PS|\xc5\xd0\xd3\xc6)/, 'eps'],
  [/^[^]{0,1024}%PDF-\d/, 'pdf'],
  [/^(\xef\xbb\xbf)?\s*<([^]*<)?(\w+:)?svg[\s>]/, 'svg'],
];

const EXTENSIONS: readonly (readonly [RegExp, Format | 'eps'])[] = [
  [/\.(tex|tikz|pgf|pgfplots|(pdf|eps|ps)_tex|(pdf|pdftex|pstex)_t)$/i, 'tex'],
  [/\.svg$/i, 'svg'],
  [/\.e?ps$/i, 'eps'],
];

/** Reads a figure file and tells its format from its content, since extensions are often wrong. EPS comes as PDF. */
export async function loadFigureFile(file: string, access: Access): Promise<FigureFile> {
  const name = path.basename(file);
  const bytes = access.read(file);
  if (bytes.length === 0) throw new InputError(`${name} is empty. Export the figure again.`);
  const head = bytes.toString('latin1', 0, HEAD_BYTES);
  const [, format] =
    SIGNATURES.find(([pattern]) => pattern.test(head)) ?? EXTENSIONS.find(([pattern]) => pattern.test(name)) ?? [];
  if (!format) {
    throw new InputError(
      `${name} is damaged, or is not a PDF, PNG, JPEG, SVG, EPS or TikZ file. Export the figure again.`,
    );
  }
  return format === 'eps'
    ? { name, format: 'pdf', bytes: await pdfOfEps(file, bytes, access) }
    : { name, format, bytes };
}
