import { symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { reviewText } from '../../src/caption/review/review';
import { PaperReader, readPaper } from '../../src/paper/read';
import type { Span } from '../../src/paper/types';
import { article, figure, readProject, readText, summaryOf, tex, writeProject } from './project';

describe('files as authors save them', () => {
  test.each([
    ['utf-16le', true, '', 'Größe 图.'],
    ['utf-16be', true, '', 'Größe 图.'],
    ['utf-16le', false, '', 'Größe 图.'],
    ['windows-1252', false, '', 'Größe.'],
    ['iso-8859-2', false, tex`\usepackage[latin2]{inputenc}`, 'Łódź.'],
    ['koi8-r', false, tex`\usepackage[koi8-r]{inputenc}`, 'Дождь.'],
    ['gbk', false, '% !TeX encoding = GBK', '降雨量。'],
  ])('%s, mark %s', (encoding, addBOM, preamble, caption) => {
    const save = (text: string): Buffer => iconv.encode(text, encoding, { addBOM });
    const files = { 'main.tex': save(article(tex`\input{a}`, preamble)), 'a.tex': save(figure('a', caption)) };
    expect(summaryOf(files, 'a.tex').figures).toMatchObject([{ caption }]);
  });

  test.each(['\r\n', '\r'])('line ends %j', (lineEnd) => {
    const { figures } = summaryOf({
      'main.tex': article(`% note\nSee \\ref{fig:a}\n\nMore.\n${figure('a')}`).replaceAll('\n', lineEnd),
    });
    expect(figures).toMatchObject([{ line: 8, mentions: [{ text: 'See', line: 5 }] }]);
  });

  test("German with babel's shorthands", () => {
    const { figures } = readText(article(figure('a', 'Gr"o"se der "`Äpfel"\'.'), tex`\usepackage[ngerman]{babel}`));
    expect(figures[0]?.caption?.text).toBe('Größe der „Äpfel“.');
  });

  test.each([
    ['version https://git-lfs.github.com/spec/v1\n', /Git LFS/],
    ['%PDF-1.5', /not a text file/],
    [' '.repeat(21 * 1024 * 1024), /over 20 MB/],
  ])('names the cause when a file cannot be read %#', (content, cause) => {
    const folder = writeProject({ 'main.tex': article(tex`\input{bad}${figure('a')}`), 'bad.tex': content });
    expect(readPaper(path.join(folder, 'main.tex'))).toMatchObject({
      figures: [{}],
      problems: [{ message: expect.stringMatching(cause) }],
    });
    expect(() => readPaper(path.join(folder, 'bad.tex'))).toThrow(cause);
  });

  test('the root may lie in another workspace folder, under a name with a space and an accent', () => {
    const folder = writeProject({
      'thèse 1/src/main.tex': article(tex`\input{"../../notes/a b/deep/part"}`),
      'notes/a b/deep/part.tex': figure('a'),
    });
    const reader = new PaperReader({ workspace: ['notes', 'thèse 1'].map((name) => path.join(folder, name)) });
    expect(reader.read(path.join(folder, 'notes/a b/deep/part.tex')).root).toBe(
      path.join(folder, 'thèse 1/src/main.tex'),
    );
  });

  test('unsaved text wins, and a change on disk is seen', () => {
    const folder = writeProject({ 'main.tex': article(tex`\input{a}`), 'a.tex': figure('a', 'Saved.') });
    const reader = new PaperReader();
    const file = path.join(folder, 'a.tex');
    const caption = (unsaved?: string): unknown =>
      reader.read(file, new Map(unsaved ? [[file, unsaved]] : [])).figures[0]?.caption?.text;
    expect([caption(), caption(figure('a', 'Typed.')), caption()]).toEqual(['Saved.', 'Typed.', 'Saved.']);
    writeFileSync(file, figure('a', 'Saved again.'));
    expect(caption()).toBe('Saved again.');
  });

  test.skipIf(process.platform === 'win32')('links are followed, but not out of a confined workspace', () => {
    const folder = writeProject({
      'ws/main.tex': article(tex`\input{linked}\input{../outside/text}${figure('art/b')}`),
      'outside/text.tex': figure('a', 'Secret.'),
      'outside/b.png': '',
    });
    symlinkSync(path.join(folder, 'outside/text.tex'), path.join(folder, 'ws/linked.tex'));
    symlinkSync(path.join(folder, 'outside'), path.join(folder, 'ws/art'));
    const main = path.join(folder, 'ws/main.tex');
    expect(readPaper(main).figures).toMatchObject([{}, {}, { graphics: [{ file: {} }] }]);
    const confined = new PaperReader({ confineTo: [path.join(folder, 'ws')] }).read(main);
    expect(confined.figures).toMatchObject([{ graphics: [{ file: null, withheld: true }] }]);
    expect([...confined.sources.keys()]).toEqual([main]);
    expect(confined.problems[0]?.message).toContain('outside the workspace');
  });
});

describe('limits', () => {
  const name = (index: number): string =>
    `\\m${index.toString(10).replace(/\d/g, (digit) => 'abcdefghij'.charAt(Number(digit)))}`;
  const chain = (length: number, body: (next: string) => string): string =>
    Array.from({ length }, (_, index) => `\\def${name(index)}{${body(name(index + 1))}}`).join('') +
    `\\def${name(length)}{\\label{x}}${name(0)}`;

  test.each([
    [/Groups nest more than 1000/, `\\title{${'{'.repeat(50_000)}${'}'.repeat(50_000)}}`],
    [/Groups nest more than 1000/, '\\iftrue '.repeat(5000) + '\\fi '.repeat(5000)],
    [/Macros nest more than 64/, chain(100, (next) => `x${next}`)],
    [/too much text/, chain(40, (next) => next + next)],
  ])('%s', (problem, body) => {
    const paper = readText(article(`${body}\n\n${figure('a')}`));
    expect(paper.figures).toMatchObject([{ caption: { text: 'About a.' } }]);
    expect(paper.problems.map(({ message }) => message).join()).toMatch(problem);
  });

  test('includes nest 64 deep', () => {
    const files = Object.fromEntries(
      Array.from({ length: 70 }, (_, index) => [`f${index}.tex`, `${figure(`n${index}`)}\\input{f${index + 1}}`]),
    );
    const paper = readProject({ 'main.tex': article('\\input{f0}'), ...files });
    expect(paper.figures).toHaveLength(64);
    expect(paper.problems[0]?.message).toContain('more than 64 deep');
  });
});

test('any text is read, with spans inside it', () => {
  const pieces =
    tex`{ } [ ] $ % # #1 \\ \ . * \begin{figure} \end{figure} \begin{subfigure} \end{subfigure} \begin{minipage} \end{minipage}
    \caption \caption{a} \captionof{figure} \subfloat \subcaption \label{a} \ref{a} \crefrange{a} \includegraphics \input \def\x \x \let \newcommand
    \newenvironment{e} \begin{e} \end{e} \iffalse \iftrue \else \fi \ifx \unless \csname \endcsname \foreach\x \verb \url \title \section \footnote
    \begin{verbatim} \end{verbatim} \begin{tikzpicture} \end{tikzpicture} \edef\x \gls \SI \' \frac ^ word 🐝`.split(
      /\s+/,
    );
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces, ' ', '\n', '\n\n'), { maxLength: 60, size: 'max' }), (parts) => {
      const text = parts.join('');
      const paper = readText(text);
      JSON.stringify([paper, reviewText(paper)], (_, value: unknown) => {
        const span = value as Partial<Span> | null;
        if (span?.start !== undefined)
          expect(span.start >= 0 && span.start <= span.end! && span.end! <= text.length).toBe(true);
        return value;
      });
    }),
    { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 1500) },
  );
});
