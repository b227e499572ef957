import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { codeOf, InputError, messageOf } from '../system/errors';

const MAX_MEGABYTES = 200;
/** PDF readers accept a header anywhere in the first kilobyte; an SVG's root may follow a long licence comment. */
const HEAD_BYTES = 16_384;

export type Format = 'pdf' | 'eps' | 'svg' | 'bitmap' | 'tex' | 'overlay';

export interface FigureFile {
  /** For messages. */
  readonly name: string;
  readonly format: Format;
  readonly bytes: Buffer;
}

const SIGNATURES: readonly (readonly [RegExp, Format])[] = [
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF[^]{4}WEBP|II\*\0|MM\0\*)/, 'bitmap'],
  // The second form opens an EPS file with a binary preview.
  [/^(\s*%!|\xc5\xd0\xd3\xc6)/, 'eps'],
  [/^[^]{0,1024}%PDF-\d/, 'pdf'],
  [/^(\xef\xbb\xbf)?\s*<([^]*<)?(\w+:)?svg[\s>]/, 'svg'],
];

/** Reads a figure file and tells its format from its content, since extensions are often wrong. */
export async function loadFigureFile(file: string): Promise<FigureFile> {
  const name = path.basename(file);
  const bytes = await readWithinLimit(file);
  if (bytes.length === 0) throw new InputError(`${name} is empty. Export the figure again.`);
  return { name, bytes, format: formatOf(name, bytes.toString('latin1', 0, HEAD_BYTES)) };
}

/** The bytes of a figure or of its data. Rejects with the cause when they are missing, too many or only a pointer. */
export async function readWithinLimit(file: string): Promise<Buffer> {
  const name = path.basename(file);
  const refuse = (error: unknown): never => {
    if (codeOf(error) === 'ENOENT') throw new InputError(`${name} does not exist. Check its name and folder.`);
    throw new InputError(`${name} cannot be opened (${codeOf(error) ?? messageOf(error)}). Check its permissions.`);
  };
  const stats = await stat(file).catch(refuse);
  if (!stats.isFile()) throw new InputError(`${name} is not a file. Give the path of a figure file.`);
  if (stats.size > MAX_MEGABYTES * 1e6) {
    throw new InputError(`${name} is over the limit of ${MAX_MEGABYTES} MB for a figure. Export a smaller file.`);
  }
  const bytes = await readFile(file).catch(refuse);
  if (bytes.toString('latin1', 0, 40).startsWith('version https://git-lfs')) {
    throw new InputError(`${name} is a Git LFS pointer, not the file itself. Run "git lfs pull" to fetch it.`);
  }
  return bytes;
}

function formatOf(name: string, head: string): Format {
  const signed = SIGNATURES.find(([signature]) => signature.test(head));
  if (signed) return signed[1];
  if (/\.(pdf|eps|ps)_(tex|t)$/i.test(name)) return 'overlay';
  if (/\.(tex|tikz|pgf|pgfplots)$/i.test(name)) return 'tex';
  if (/\.svg$/i.test(name)) return 'svg';
  throw new InputError(
    `${name} is damaged, or is not a PDF, PNG, JPEG, SVG, EPS or TikZ file. Export the figure again.`,
  );
}
