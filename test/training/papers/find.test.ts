import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { findPapers } from '../../../src/training/papers/find';
import { splitProjects } from '../../../src/training/papers/splits';
import { paperSource } from '../paper-source';
import { folderWith, projects } from '../projects';

async function search(folder: string, split?: string): Promise<{ names: string[]; notes: string[] }> {
  const notes: string[] = [];
  const papers = await findPapers(folder, { split, onNote: (note) => notes.push(note) });
  return { names: papers.map(({ name }) => name), notes };
}

describe('finding papers', () => {
  it('finds projects at any depth, however saved, and arXiv archives', async () => {
    vi.stubEnv('CUTLINE_HOME', folderWith());
    const folder = folderWith({
      ...projects({ tea: 2 }),
      'älter/2019/Paper.TEX': Buffer.from(`\uFEFF${paperSource('jam', 2)}`, 'utf16le'),
      'tea/letter.tex': '\\documentclass{letter}\\begin{document}Dear editor\\end{document}',
      'tea/main.synctex.gz': 'not a paper',
      '2401.01234v2': gzipSync(paperSource('rice', 2)),
      '.git/main.tex': paperSource('ink', 2),
    });
    symlinkSync(folder, path.join(folder, 'tea', 'loop'), 'junction');
    expect(await search(folder)).toEqual({
      names: ['2401.01234v2/main.tex', 'tea/main.tex', 'älter/2019/Paper.TEX'],
      notes: [],
    });
  });

  it('keeps one version of a paper, so that no held-out caption is trained on', async () => {
    const folder = folderWith({ 'draft/main.tex': paperSource('tea', 3), 'final/main.tex': paperSource('tea', 4) });
    expect(await search(folder)).toEqual({
      names: ['final/main.tex'],
      notes: ['Left out draft/main.tex: it repeats the captions of final/main.tex.'],
    });
  });

  it('notes a broken archive and goes on', async () => {
    vi.stubEnv('CUTLINE_HOME', folderWith());
    const { names, notes } = await search(folderWith({ ...projects({ tea: 2 }), 'jam.tar.gz': 'Not found' }));
    expect(names).toEqual(['tea/main.tex']);
    expect(notes).toEqual([expect.stringMatching(/Left out .*jam\.tar\.gz: it is not a tar/)]);
  });

  it('takes roots and splits from papers.jsonl', async () => {
    const folder = folderWith({
      'papers/tea/src/a.tex': paperSource('tea', 1),
      'papers.jsonl': [
        '{"slug": "tea", "root": "src/a.tex", "split": "test", "licence": "MIT"}',
        '{"slug": "jam", "root": "b.tex", "split": "train"}',
      ].join('\r\n'),
    });
    const tea = { name: 'tea', root: path.join(folder, 'papers/tea/src/a.tex'), split: 'test' };
    expect(await findPapers(folder, { split: 'test' })).toEqual([tea]);
    expect(await findPapers(path.join(folder, 'papers'), { split: 'test' })).toEqual([tea]);
    await expect(findPapers(folder, { split: 'dev' })).rejects.toThrow('Its splits: test, train.');
  });

  it('says when there is nothing to find', async () => {
    const folder = folderWith({ 'notes.txt': '' });
    await expect(findPapers(folder)).rejects.toThrow('holds no paper with figure captions');
    await expect(findPapers(path.join(folder, 'absent'))).rejects.toThrow('does not exist');
  });
});

describe('splitting projects', () => {
  it('holds out one of any two, and trains on at least half of the captions', () => {
    const counts = fc.dictionary(fc.string(), fc.integer({ min: 1, max: 100 }), { minKeys: 2 });
    fc.assert(
      fc.property(counts, (captions) => {
        const splits = splitProjects(new Map(Object.entries(captions)));
        const total = (names: string[]): number => names.reduce((sum, name) => sum + captions[name]!, 0);
        const trained = [...splits.keys()].filter((name) => splits.get(name) === 'train');
        expect([...splits.values()]).toContain('val');
        expect(2 * total(trained)).toBeGreaterThanOrEqual(total([...splits.keys()]));
      }),
    );
  });

  it('moves no project of a large collection when more arrive', () => {
    const collection = (size: number): Map<string, string> =>
      splitProjects(new Map(Array.from({ length: size }, (_, index) => [`paper ${index}`, 5])));
    const [small, large] = [collection(200), collection(400)];
    expect([...small].filter(([name, split]) => large.get(name) !== split)).toEqual([]);
    expect([...large.values()].filter((split) => split === 'train').length / 400).toBeCloseTo(0.8, 1);
  });
});
