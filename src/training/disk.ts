import { mkdir, open, readFile, statfs } from 'node:fs/promises';
import { z } from 'zod';
import { describeSize } from '../model/progress';
import { codeOf, InputError, messageOf } from '../system/errors';
import { shownPath } from '../system/places';

const FULL_DISK = /\b(ENOSPC|EDQUOT)\b|No space left on device|Disk quota exceeded|not enough space on the disk/i;

export function isFullDisk(error: unknown): boolean {
  return FULL_DISK.test(`${codeOf(error)} ${messageOf(error)}`);
}

/** Runs work that writes under `place`, and words a full or closed disk for the user. */
export async function writingTo<Result>(place: string, work: () => Promise<Result>): Promise<Result> {
  const shown = shownPath(place) || '.';
  try {
    return await work();
  } catch (error) {
    if (isFullDisk(error)) {
      throw new InputError(`The disk filled up while writing ${shown}. Free some space and run this again.`);
    }
    if (['EACCES', 'EPERM', 'EROFS', 'EEXIST', 'ENOTDIR', 'EISDIR'].includes(codeOf(error) ?? '')) {
      throw new InputError(`${shown} cannot be written (${messageOf(error)}). Choose another place.`);
    }
    throw error;
  }
}

/** Makes the folder, and refuses before hours of work rather than after them. */
export async function requireRoom(folder: string, bytes: number, purpose: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const { bavail, bsize, blocks } = await statfs(folder);
  // Some network drives report no size at all.
  if (blocks === 0 || bavail * bsize >= bytes) return;
  throw new InputError(
    `${purpose} needs ${describeSize(bytes)} in ${folder}, and the disk has ${describeSize(bavail * bsize)} free. ` +
      'Free some space and run this again.',
  );
}

const HEAD_BYTES = 512;

/** The first bytes of a file, a character each, by which its kind is told. */
export async function readHead(file: string): Promise<string> {
  const handle = await open(file);
  const { buffer, bytesRead } = await handle.read({ buffer: Buffer.alloc(HEAD_BYTES) }).finally(() => handle.close());
  return buffer.toString('latin1', 0, bytesRead);
}

/** Windows editors and PowerShell's `>` add a byte-order mark, and may save as UTF-16. */
function decode(bytes: Buffer): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

export async function readText(file: string): Promise<string> {
  try {
    return decode(await readFile(file));
  } catch (error) {
    const isText = codeOf(error) !== 'ERR_ENCODING_INVALID_ENCODED_DATA';
    const cause = isText ? messageOf(error) : 'it is not UTF-8 text. Save it so.';
    throw new InputError(`${shownPath(file)} cannot be read: ${cause}`);
  }
}

/** Reads JSON Lines, and names the first line that does not fit the schema. */
export async function readJsonLines<Row>(file: string, schema: z.ZodType<Row>): Promise<Row[]> {
  const [shown, text] = [shownPath(file), await readText(file)];
  return text.split(/\r\n|\r|\n/).flatMap((line, index) => {
    if (line.trim() === '') return [];
    try {
      return [schema.parse(JSON.parse(line.trim()))];
    } catch (error) {
      const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
      const cause = issue ? [...issue.path.map(String), issue.message].join(': ') : 'it is not one JSON object';
      throw new InputError(`${shown}, line ${index + 1}, cannot be read (${cause}). Mend or remove that line.`);
    }
  });
}
