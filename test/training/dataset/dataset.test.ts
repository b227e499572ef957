import { existsSync, readFileSync, renameSync } from 'node:fs';
import path from 'node:path';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { encodePng } from '../../../src/system/png';
import { buildDataset } from '../../../src/training/dataset/build';
import { readDataset, writeDataset, type DatasetExample } from '../../../src/training/dataset/format';
import { trainingOrder } from '../../../src/training/dataset/order';
import { captionOf } from '../paper-source';
import { blankReader, folderWith, projects } from '../projects';

const FIXTURE = path.join(__dirname, '../../fixtures/training/dataset-format-1.jsonl');
const LINES = readFileSync(FIXTURE, 'utf8');

function readSaved(content: string | Uint8Array): Promise<DatasetExample[]> {
  return readDataset(path.join(folderWith({ 'data.jsonl': content }), 'data.jsonl'));
}

describe('a dataset of format 1', () => {
  it('is read with its paths resolved, and written back the same', async () => {
    const file = path.join(folderWith({ 'data.jsonl': LINES }), 'data.jsonl');
    const examples = await readDataset(file);
    expect(examples[0]).toMatchObject({
      split: 'train',
      target: "Warmth of the tea in $^\\circ$C, for Müller's cup.",
      image: path.join(path.dirname(file), 'dataset-images', '0a1b.png'),
    });
    await writeDataset(file, examples);
    expect(readFileSync(file, 'utf8')).toBe(LINES);
  });

  it.each([
    ['a byte-order mark', `\uFEFF${LINES}`],
    ['Windows line ends and blank lines', LINES.replaceAll('\n', '\r\n\r\n')],
    ['a split typed loosely', LINES.replace('"train"', '" Train"')],
    ['UTF-16', Buffer.from(`\uFEFF${LINES}`, 'utf16le')],
  ])('is the same with %s', async (_name, content) => {
    const targets = (examples: DatasetExample[]): string[] => examples.map(({ split, target }) => `${split} ${target}`);
    expect(targets(await readSaved(content))).toEqual(targets(await readDataset(FIXTURE)));
  });

  it.each([
    [LINES.replace('"format":1', '"format":2'), /line 1.*2 needs a newer Cutline/],
    [LINES.slice(0, -20), /line 2.*not one JSON object/],
    [LINES.replace('"caption"', '"Caption."'), /line 1.*recipe/],
    [LINES.replace('"target"', '"caption"'), /line 1.*target/],
    [Buffer.from(LINES, 'latin1'), /not UTF-8/],
  ])('is refused with the cause (%#)', async (content, cause) => {
    await expect(readSaved(content)).rejects.toThrow(cause);
  });
});

describe('building a dataset', () => {
  it('gives each caption an example whose prompt does not hold it, and splits by paper', async () => {
    const folder = folderWith(projects({ tea: 4, jam: 2 }));
    const examples = await buildDataset(folder, path.join(folder, 'out/data.jsonl'), blankReader);
    expect(examples.map(({ paper, split, target }) => [paper, split, target])).toEqual([
      ...[0, 1].map((index) => ['jam/main.tex', 'val', captionOf('jam', index)]),
      ...[0, 1, 2, 3].map((index) => ['tea/main.tex', 'train', captionOf('tea', index)]),
    ]);
    for (const { prompt, target } of examples) expect(prompt).not.toContain(target);
    expect(await readDataset(path.join(folder, 'out/data.jsonl'))).toMatchObject(examples);
  });

  it('keeps its images when it is moved', async () => {
    const pictures = Object.fromEntries(['mass', 'colour', 'price', 'volume'].map((name) => [`tea/${name}.png`, 'x']));
    const folder = folderWith({ ...projects({ tea: 4 }), ...pictures });
    await buildDataset(folder, path.join(folder, 'here/data.jsonl'), blankReader);
    renameSync(path.join(folder, 'here'), path.join(folder, 'there'));
    const examples = await readDataset(path.join(folder, 'there/data.jsonl'));
    expect(examples.map(({ hasPicture }) => hasPicture)).toEqual([true, true, true, true]);
    expect(examples.filter(({ image }) => image !== null && !existsSync(image))).toEqual([]);
  });

  it('notes a listed paper that is gone, and goes on', async () => {
    const list = ['tea', 'jam'].map((slug) => JSON.stringify({ slug, root: 'main.tex' })).join('\n');
    const folder = folderWith({ ...projects({ tea: 2 }), 'papers.jsonl': list });
    const notes: string[] = [];
    const onNote = (note: string): number => notes.push(note);
    expect(await buildDataset(folder, path.join(folder, 'data.jsonl'), blankReader, { onNote })).toHaveLength(2);
    expect(notes).toEqual([expect.stringMatching(/^Left out jam: .*main\.tex does not exist/)]);
  });

  it('replaces a dataset and nothing else', async () => {
    const folder = folderWith({ ...projects({ tea: 2 }), 'data.jsonl': LINES });
    const build = (name: string): Promise<unknown> => buildDataset(folder, path.join(folder, name), blankReader);
    await expect(build('data.jsonl')).resolves.toHaveLength(2);
    await expect(build('tea/main.tex')).rejects.toThrow('exists and is not a dataset');
    await expect(build('tea')).rejects.toThrow('exists and is not a dataset');
  });

  it('writes sheets that an image library reads back', async () => {
    const sheet = await blankReader.sheet([], 512);
    expect([...(await sharp(encodePng(sheet)).raw().toBuffer())]).toEqual([...sheet.rgb]);
  });
});

describe('the order of training', async () => {
  const [model] = await readDataset(FIXTURE);
  const papers = (name: string, count: number, figures: number, traits = {}): DatasetExample[] =>
    Array.from({ length: count * figures }, (_, index) => ({
      ...model!,
      hasPicture: false,
      paper: `${name} ${index % count}`,
      label: `fig:${index}`,
      ...traits,
    }));
  /** The share of the first tenth that a group takes from as many plain examples. */
  const earlyShare = (group: DatasetExample[]): number => {
    const early = trainingOrder([...group, ...papers('plain', 400, 4)], 1).slice(0, 320);
    return early.filter(({ paper }) => !paper.startsWith('plain')).length / early.length;
  };

  it('favours figures with pictures, short papers and rare journals', () => {
    expect(earlyShare(papers('pictured', 400, 4, { hasPicture: true }))).toBeCloseTo(2.5 / 3.5, 1);
    expect(earlyShare(papers('thesis', 25, 64))).toBeCloseTo(1 / 5, 1);
    expect(earlyShare(papers('journal', 400, 4, { documentClass: 'tealetters' }))).toBeCloseTo(32 / 432, 1);
  });

  it('uses each example once, in an order that the seed alone decides', () => {
    const examples = papers('plain', 5, 4);
    expect(new Set(trainingOrder(examples, 1))).toEqual(new Set(examples));
    expect(trainingOrder(examples.toReversed(), 1)).toEqual(trainingOrder(examples, 1));
    expect(trainingOrder(examples, 2)).not.toEqual(trainingOrder(examples, 1));
  });
});
