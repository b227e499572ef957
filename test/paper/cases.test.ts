import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PaperReader } from '../../src/paper/read';
import { summarize } from '../../src/paper/summary';

interface Expected {
  open: string;
  figures: { mentions: number; mention_contains?: string[] }[];
}

const cases = path.join(__dirname, '../cases');
const names = readdirSync(cases, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? [entry.name] : []));

test.each(names)('%s', (name) => {
  const folder = path.join(cases, name);
  const { open, figures, ...front } = JSON.parse(readFileSync(path.join(folder, 'expected.json'), 'utf8')) as Expected;
  const found = summarize(new PaperReader({ workspace: [folder] }).read(path.join(folder, open)), folder);

  expect(found).toMatchObject(front);
  expect(found.figures).toHaveLength(figures.length);
  figures.forEach(({ mentions, mention_contains: phrases = [], ...fields }, index) => {
    const figure = found.figures[index]!;
    expect(figure).toMatchObject(fields);
    expect(figure.mentions).toHaveLength(mentions);
    for (const phrase of phrases) expect(figure.mentions.map(({ text }) => text).join('\n')).toContain(phrase);
  });
});
