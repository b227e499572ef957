import { createReadStream, createWriteStream, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { Transform } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { unzipSync } from 'fflate';
import { extract } from 'tar';
import { describeSize } from '../../model/progress';
import { homePath } from '../../system/places';
import { fingerprint } from '../chance';
import { readHead } from '../disk';

/** arXiv sends a paper of one file as a bare `.gz`. */
export const ARCHIVE_ENDING = /\.(tar\.gz|tgz|tar|gz|zip)$/i;

interface ArchiveLimits {
  readonly bytes: number;
  readonly files: number;
}

const LIMITS: ArchiveLimits = { bytes: 1e9, files: 20_000 };

const TAR_MARK_AT = 257;

type Packing = 'gzip' | 'zip' | 'tar' | 'pdf' | null;

/** By content: browsers unpack a `.tar.gz` without renaming it, and arXiv's downloads have no ending. */
export async function packingOf(file: string): Promise<Packing> {
  const head = await readHead(file);
  if (head.startsWith('\x1f\x8b')) return 'gzip';
  if (head.startsWith('PK')) return 'zip';
  if (head.startsWith('%PDF')) return 'pdf';
  return head.startsWith('ustar', TAR_MARK_AT) ? 'tar' : null;
}

function tooLarge(limits: ArchiveLimits): Error {
  return new Error(`it holds more than ${describeSize(limits.bytes)} or ${limits.files} files`);
}

/** Gives a function that is told each file's size, and says whether the archive is still within its limits. */
function allowance(limits: ArchiveLimits): (size: number) => boolean {
  let { bytes, files } = limits;
  return (size) => {
    bytes -= size;
    files -= 1;
    return bytes >= 0 && files >= 0;
  };
}

async function gunzip(file: string, target: string, limits: ArchiveLimits): Promise<void> {
  let bytes = 0;
  const cap = new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      bytes += chunk.length;
      done(bytes > limits.bytes ? tooLarge(limits) : null, chunk);
    },
  });
  await pipeline(createReadStream(file), createGunzip(), cap, createWriteStream(target));
}

/** The place of an entry, or null where its name leads out of the folder. */
function placeIn(folder: string, name: string): string | null {
  const place = path.resolve(folder, name.replaceAll('\\', '/'));
  return place.startsWith(folder + path.sep) ? place : null;
}

async function untar(file: string, folder: string, limits: ArchiveLimits): Promise<void> {
  const allows = allowance(limits);
  let fits = true;
  await extract({
    file,
    cwd: folder,
    strict: true,
    preserveOwner: false,
    // Links are left out: they could point anywhere.
    filter: (name, entry) =>
      'type' in entry && entry.type.endsWith('File') && placeIn(folder, name) !== null && (fits &&= allows(entry.size)),
  });
  if (!fits) throw tooLarge(limits);
}

async function unzip(file: string, folder: string, limits: ArchiveLimits): Promise<void> {
  const allows = allowance(limits);
  const entries = unzipSync(await readFile(file), {
    filter({ name, size, originalSize }) {
      if (!allows(Math.max(size, originalSize))) throw tooLarge(limits);
      return !/[/\\]$/.test(name);
    },
  });
  for (const [name, bytes] of Object.entries(entries)) {
    const place = placeIn(folder, name);
    if (place === null) continue;
    mkdirSync(path.dirname(place), { recursive: true });
    writeFileSync(place, bytes);
  }
}

async function unpack(archive: string, scratch: string, limits: ArchiveLimits): Promise<string> {
  const folder = path.join(scratch, 'paper');
  await mkdir(folder);
  const zipped = (await packingOf(archive)) === 'gzip';
  const file = zipped ? path.join(scratch, 'content') : archive;
  if (zipped) await gunzip(archive, file, limits);
  const packing = await packingOf(file);
  if (packing === 'tar') await untar(file, folder, limits);
  else if (packing === 'zip') await unzip(file, folder, limits);
  else if (packing === 'pdf') throw new Error('it holds a PDF and no LaTeX source');
  else if (zipped) await rename(file, path.join(folder, 'main.tex'));
  else throw new Error('it is not a tar, gzip or zip archive');
  return folder;
}

/** Gives the folder, under Cutline's home, that holds the archive's files. A folder that exists is complete. */
export async function unpackArchive(archive: string, limits: ArchiveLimits = LIMITS): Promise<string> {
  const { size, mtimeMs } = await stat(archive);
  if (size > limits.bytes) throw tooLarge(limits);
  const folder = homePath('archives', fingerprint(path.resolve(archive), size, mtimeMs));
  if (existsSync(folder)) return folder;
  await mkdir(path.dirname(folder), { recursive: true });
  const scratch = await mkdtemp(`${folder}-`);
  try {
    await rename(await unpack(archive, scratch, limits), folder);
  } catch (error) {
    // Another run may have got there first.
    if (!existsSync(folder)) throw error;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  return folder;
}
