import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { captionEdits, shortCaptionEdits } from '../../../src/caption/edit/caption-edit';
import { writeEdits } from '../../../src/caption/edit/write';
import { readPaper } from '../../../src/paper/read';
import { article, figure, readText, tex, writeProject } from '../../paper/project';
import { applied } from './applied';

const float = (inside: string): string => `\\begin{figure}${inside}\\end{figure}`;

function captioned(text: string, latex = 'New.', panel?: number): string {
  const paper = readText(text);
  const first = paper.figures[0]!;
  return applied(text, captionEdits(paper, first, latex, panel === undefined ? undefined : first.panels[panel]));
}

describe('captionEdits', () => {
  test.each([
    ['\\caption{}', '\\caption{New.}'],
    ['\\caption{ }', '\\caption{New. }'],
    ['\\caption[Short]{Old {text}.}', '\\caption[Short]{New.}'],
    ['\\caption{Old.\\label{a}}', '\\caption{New.\\label{a}}'],
    ['\\caption{\\label{a} Old.}', '\\caption{\\label{a} New.}'],
    ['\\caption{Old \\protect\\label{a} text.}', '\\caption{New.\\protect\\label{a}}'],
    ['\\caption{%\n    Old\n    text. % why\n  }', '\\caption{%\n    New. % why\n  }'],
    ['\\caption{% to do\n  }', '\\caption{% to do\n  New.}'],
    ['\n\tx\n\t\\label{a}\n', '\n\tx\n\t\\caption{New.}\n\t\\label{a}\n'],
    ['\r\n  x\r\n  \\label{a}\r\n', '\r\n  x\r\n  \\caption{New.}\r\n  \\label{a}\r\n'],
    ['[h]\n    x % note\n', '[h]\n    x % note\n    \\caption{New.}\n'],
    [' x\\label{a}', ' x\\caption{New.}\\label{a}'],
    [' x ', ' x \\caption{New.}'],
    ['\\fbox{x\\label{a}}', '\\fbox{x\\label{a}}\\caption{New.}'],
    ['\\subfloat[P]{x\\label{p}}', '\\subfloat[P]{x\\label{p}}\\caption{New.}'],
  ])('%j', (before, after) => expect(captioned(float(before))).toBe(float(after)));

  test.each([
    ['\\subfloat{x}', '\\subfloat[{[0, 1]}]{x}'],
    ['\\subfloat[Old\\label{p}]{x}', '\\subfloat[{[0, 1]}\\label{p}]{x}'],
    ['\\subcaptionbox{}{x}', '\\subcaptionbox{[0, 1]}{x}'],
    ['\\begin{subfigure}{1cm}x\\end{subfigure}', '\\begin{subfigure}{1cm}x\\caption{[0, 1]}\\end{subfigure}'],
  ])('panel %j', (before, after) => expect(captioned(float(before), '[0, 1]', 0)).toBe(float(after)));

  test.each([
    [tex`\newcommand{\p}[2]{${float(tex`\caption{#2\label{fig:#1}}`)}}`, tex`\p{a}{Old.}`, tex`\p{a}{New.}`],
    [tex`\newcommand{\p}[2]{${float(tex`\caption{#2}\label{#1}`)}}`, tex`\p{a}{}`, tex`\p{a}{New.}`],
    [tex`\newcommand{\p}[2]{${float(tex`\caption[#1]{\textbf{#1.} #2}`)}}`, tex`\p{Lead}{Old.}`, tex`\p{Lead}{New.}`],
    [tex`\def\r#1{\ref{#1}}\def\p#1{${float(tex`\caption{#1}`)}}`, tex`\p{Old \r{a} text.}`, tex`\p{New.}`],
    [
      tex`\NewDocumentEnvironment{p}{m}{\begin{figure}}{\caption{#1}\end{figure}}`,
      tex`\begin{p}{}x\end{p}`,
      tex`\begin{p}{New.}x\end{p}`,
    ],
    [
      tex`\newenvironment{p}{\begin{figure}}{\end{figure}}`,
      tex`\begin{p}x\end{p}`,
      tex`\begin{p}x\caption{New.}\end{p}`,
    ],
    [tex`\def\tag#1{\label{fig:#1}}`, float(tex`\caption{Old.\tag{a}}`), float(tex`\caption{New.\tag{a}}`)],
    [tex`\def\tag#1{\label{fig:#1}}`, float(tex`\caption{Old \tag{a} text.}`), float(tex`\caption{New.\tag{a}}`)],
    [tex`\newcommand{\aside}[1]{}`, float(tex`\caption{\aside{x}Old.}`), float(tex`\caption{New.}`)],
  ])('through %s', (preamble, before, after) =>
    expect(captioned(article(before, preamble))).toBe(article(after, preamble)),
  );

  test('refuses where the source has no place, or the text would break it', () => {
    expect(() => captioned(tex`\def\p{${float(tex`\caption{Fixed.}`)}}\p`)).toThrow(/A macro makes/);
    expect(() => captioned(tex`\def\p#1{${float('#1')}}\p{x}`)).toThrow(/A macro makes/);
    expect(() => captioned(float('\\caption{Half\n'))).toThrow(/closing brace/);
    expect(() => captioned(float('\\caption{}'), '5% more')).toThrow(/bare %/);
  });

  test.each([
    ['\\caption{Long.}', '\\caption[New]{Long.}'],
    ['\\caption[Old]{Long.}', '\\caption[New]{Long.}'],
    ['\\captionof{figure}{Long.}', '\\captionof{figure}[New]{Long.}'],
  ])('short caption of %s', (before, after) => {
    const paper = readText(float(before));
    expect(applied(float(before), shortCaptionEdits(paper, paper.figures[0]!, 'New'))).toBe(float(after));
  });

  test('an edit changes nothing outside its caption', () => {
    const gap = fc.constantFrom('', ' ', '\n', '\r\n\t', ' % note }\n  ', '\n\n');
    const caption = fc.constantFrom(
      '',
      '\\caption{}',
      '\\caption[S]{Old \\emph{x}.}',
      '\\caption{%\n Old.\\label{in}}',
      '\\caption*{\n}',
    );
    const label = fc.constantFrom('', '\\label{a}', '%\\label{gone}\n');
    const one = fc
      .tuple(gap, gap, caption, gap, label, gap)
      .map(([first, ...rest]) => float(`${first}\\includegraphics{é🐝}${rest.join('')}`));
    const draft = fc.constantFrom('New.', '$[0, 1)$ at 5\\%.', '\\textbf{Lead.} Größe.');
    fc.assert(
      fc.property(fc.array(one, { minLength: 1, maxLength: 4 }), fc.nat(), draft, (floats, pick, latex) => {
        const text = article(floats.join('Text 🐝 \\ref{a}.\n'));
        const paper = readText(text);
        const index = pick % floats.length;
        const target = paper.figures[index]!;
        const edits = captionEdits(paper, target, latex);
        const room = target.caption?.body ?? target.span;
        for (const { start, end } of edits)
          expect(start >= room.start && end <= room.end && (!!target.caption || start === end)).toBe(true);
        const after = readText(applied(text, edits));
        expect(after.figures.map(({ caption }) => caption?.latex)).toEqual(
          paper.figures.map(({ caption }) => caption?.latex).with(index, latex),
        );
        expect(after.labels).toEqual(paper.labels);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('writeEdits', () => {
  async function write(file: string, latex: string): Promise<Buffer> {
    const paper = readPaper(file);
    await writeEdits(
      paper,
      paper.figures.flatMap((each) => captionEdits(paper, each, latex)),
    );
    return readFileSync(file);
  }
  const saved = (content: string | Buffer): string => path.join(writeProject({ 'main.tex': content }), 'main.tex');
  const latin1 = tex`\usepackage[latin1]{inputenc}`;

  test.each([
    ['utf-8', true, '', 'é🐝', 'é α', 'é α'],
    ['utf-16le', true, '', 'é🐝', 'é α', 'é α'],
    ['utf-16be', true, '', 'é🐝', 'é α', 'é α'],
    ['latin1', false, latin1, 'é\x81', 'é α – č', tex`é \ensuremath{\alpha} -- \v{c}`],
    ['latin1', false, latin1, 'plain', 'é', 'é'],
    ['gbk', false, '% !TeX encoding = GBK', '雨', '雪', '雪'],
  ])('keeps %s', async (encoding, addBOM, preamble, words, latex, written) => {
    const bytes = (caption: string): Buffer =>
      iconv.encode(
        article(`${words}\n${figure('a', caption)}${words}${figure('b', caption)}`, preamble).replaceAll('\n', '\r\n'),
        encoding,
        { addBOM },
      );
    expect(await write(saved(bytes('')), latex)).toEqual(bytes(written));
  });

  test('keeps a stray byte in a UTF-8 file', async () => {
    const bytes = (caption: string): Buffer =>
      Buffer.concat([Buffer.from('ééé '), Buffer.from([0xe9]), Buffer.from(figure('a', caption))]);
    expect(await write(saved(bytes('Old ü')), 'ß')).toEqual(bytes('ß'));
  });

  test('refuses a character that the encoding lacks', async () => {
    await expect(write(saved(article(figure('a'), latin1)), '雨')).rejects.toThrow(/lacks "雨"/);
  });

  test('refuses when the file has changed', async () => {
    const file = saved(figure('a'));
    const paper = readPaper(file);
    writeFileSync(file, 'Typed meanwhile.');
    await expect(writeEdits(paper, captionEdits(paper, paper.figures[0]!, 'New.'))).rejects.toThrow(/changed while/);
    expect(readFileSync(file, 'utf8')).toBe('Typed meanwhile.');
  });

  test.skipIf(process.platform === 'win32')('keeps a link and the mode', async () => {
    const file = saved(figure('a'));
    const link = path.join(path.dirname(file), 'link.tex');
    chmodSync(file, 0o640);
    symlinkSync(file, link);
    await write(link, 'New.');
    expect([lstatSync(link).isSymbolicLink(), statSync(file).mode & 0o777, readFileSync(file, 'utf8')]).toEqual([
      true,
      0o640,
      figure('a', 'New.'),
    ]);
  });
});
