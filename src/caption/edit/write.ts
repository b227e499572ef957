import { isAscii } from 'node:buffer';
import { access, constants, readFile } from 'node:fs/promises';
import iconv from 'iconv-lite';
import { decode, paperEncoding } from '../../paper/encoding';
import type { Paper } from '../../paper/types';
import { codeOf, InputError, messageOf } from '../../system/errors';
import { shownPath } from '../../system/places';
import { replaceFile } from '../../system/replace-file';
import type { TextEdit } from '../types';
import { spellIn } from './spelling';

/**
 * Applies edits on disk. Every byte outside them stays, and each file is replaced in one step, through any link.
 * Nothing is written if any file has changed since the paper was read.
 */
export async function writeEdits(paper: Paper, edits: readonly TextEdit[]): Promise<void> {
  const files = [...new Set(edits.map(({ file }) => file))];
  const contents = new Map<string, Buffer>();
  for (const file of files) {
    const own = edits.filter((edit) => edit.file === file);
    contents.set(file, edited(paper, file, await writableBytes(file), own));
  }
  for (const [file, bytes] of contents) {
    await replaceFile(file, bytes).catch((error: unknown) => {
      throw unwritable(file, error);
    });
  }
}

async function writableBytes(file: string): Promise<Buffer> {
  try {
    // Replacing a file by renaming would succeed even where it is read-only.
    await access(file, constants.W_OK);
    return await readFile(file);
  } catch (error) {
    throw unwritable(file, error);
  }
}

function unwritable(file: string, error: unknown): InputError {
  const causes: Record<string, string> = {
    ENOSPC: 'the disk is full. Free some space',
    EDQUOT: 'your disk quota is used up. Free some space',
    EROFS: 'its disk is read-only. Copy the paper elsewhere',
    EACCES: 'it or its folder is read-only. Make it writable',
    EPERM: 'it is read-only or in use. Make it writable',
    ENOENT: 'it no longer exists. Put it back',
  };
  const cause = causes[codeOf(error) ?? ''] ?? `${messageOf(error)}. Mend that`;
  return new InputError(`${shownPath(file)} was not changed, because ${cause} and try again.`);
}

function edited(paper: Paper, file: string, bytes: Buffer, edits: readonly TextEdit[]): Buffer {
  const declared = paperEncoding(paper.sources);
  const { text, encoding: found, markLength } = decode(bytes, () => declared);
  if (text !== paper.sources.get(file)) {
    throw new InputError(
      `${shownPath(file)} changed while its captions were drafted, so nothing was written. Try again.`,
    );
  }
  // A file of plain ASCII has the encoding that its paper declares.
  const encoding = found === 'utf-8' && isAscii(bytes) ? (declared ?? found) : found;
  const content = bytes.subarray(markLength);
  const parts = [bytes.subarray(0, markLength)];
  let at = 0;
  for (const edit of inOrder(edits, file)) {
    parts.push(content.subarray(at, byteOffset(content, text, edit.start, encoding)));
    parts.push(iconv.encode(spellIn(encoding, edit.text, file, text), encoding, { addBOM: false }));
    at = byteOffset(content, text, edit.end, encoding);
  }
  return Buffer.concat([...parts, content.subarray(at)]);
}

/** Sorted. A file that is included twice gives two edits of one caption, and the first is kept. */
function inOrder(edits: readonly TextEdit[], file: string): TextEdit[] {
  const ordered: TextEdit[] = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = ordered.at(-1);
    if (last?.start === edit.start && last.end === edit.end) continue;
    if (last && edit.start < last.end)
      throw new Error(`Two edits of ${shownPath(file)} overlap, so nothing was written.`);
    ordered.push(edit);
  }
  return ordered;
}

function byteOffset(bytes: Buffer, text: string, offset: number, encoding: string): number {
  const prefix = iconv.encode(text.slice(0, offset), encoding, { addBOM: false });
  if (prefix.equals(bytes.subarray(0, prefix.length))) return prefix.length;
  // Bytes that the encoding does not define cannot be encoded again, so find the longest start that decodes to no more.
  let [low, high] = [0, bytes.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (iconv.decode(bytes.subarray(0, middle), encoding, { stripBOM: false }).length <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}
