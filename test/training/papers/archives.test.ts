import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { Header, type HeaderData } from 'tar';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { unpackArchive } from '../../../src/training/papers/archives';
import { folderWith } from '../projects';

const BLOCK = 512;

function tarOf(entries: readonly (HeaderData & { text?: string })[]): Buffer {
  const blocks = entries.flatMap(({ text = '', ...data }) => {
    const header = Buffer.alloc(BLOCK);
    new Header({ type: 'File', mode: 0o644, size: text.length, ...data }).encode(header);
    return [header, Buffer.from(text.padEnd(Math.ceil(text.length / BLOCK) * BLOCK, '\0'))];
  });
  return Buffer.concat([...blocks, Buffer.alloc(2 * BLOCK)]);
}

function archive(name: string, bytes: Uint8Array): string {
  return path.join(folderWith({ [name]: bytes }), name);
}

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map(({ name }) => name);
}

describe('unpacking an archive', () => {
  let home: string;
  beforeEach(() => {
    home = folderWith();
    vi.stubEnv('CUTLINE_HOME', home);
  });
  const tar = tarOf([{ path: './main.tex', text: 'Tea' }]);

  it.each([
    ['a.tar.gz', gzipSync(tar)],
    ['unpacked by the browser.tar.gz', tar],
    ['a tar named.gz', gzipSync(tar)],
    ['one file.gz', gzipSync('Tea')],
    ['a.zip', zipSync({ 'main.tex': strToU8('Tea') })],
  ])('reads %s', async (name, bytes) => {
    const folder = await unpackArchive(archive(name, bytes));
    expect(readFileSync(path.join(folder, 'main.tex'), 'utf8')).toBe('Tea');
  });

  it('leaves out links, and names that lead out of its folder', async () => {
    const strays = tarOf([
      { path: '../../stray.tex', text: 'x' },
      { path: path.join(home, 'absolute.tex'), text: 'x' },
      { path: 'link.tex', type: 'SymbolicLink', linkpath: home },
      { path: 'main.tex', text: 'Tea' },
    ]);
    await unpackArchive(archive('a.tar', strays));
    await unpackArchive(archive('a.zip', zipSync({ '../../stray.tex': strToU8('x'), 'a\\b.tex': strToU8('Tea') })));
    expect(filesUnder(home).sort()).toEqual(['b.tex', 'main.tex']);
  });

  it.each([
    ['large.gz', gzipSync(Buffer.alloc(100_000))],
    ['large.zip', zipSync({ 'a.tex': new Uint8Array(100_000) })],
    ['many.tar', tarOf(['a', 'b', 'c'].map((name) => ({ path: name, text: 'x' })))],
  ])('refuses %s and keeps none of it', async (name, bytes) => {
    await expect(unpackArchive(archive(name, bytes), { bytes: 50_000, files: 2 })).rejects.toThrow(/holds more than/);
    expect(filesUnder(home)).toEqual([]);
  });

  it.each([
    ['cut.tar.gz', gzipSync(tar).subarray(0, 40), /unexpected end/],
    ['no source.gz', gzipSync('%PDF-1.5'), /PDF and no LaTeX/],
    ['page.tar.gz', Buffer.from('<html>Too many requests</html>'), /not a tar, gzip or zip/],
  ])('names what is wrong with %s', async (name, bytes, cause) => {
    await expect(unpackArchive(archive(name, bytes))).rejects.toThrow(cause);
  });
});
