import { readFileSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { readChart } from '../../src/chart/read';
import { Access } from '../../src/graphics/access';
import { render } from '../../src/graphics/render';
import { readScene } from '../../src/graphics/scene';
import { InputError } from '../../src/system/errors';
import { encodePng } from '../../src/system/png';
import { fixture, hasGhostscript, pdf, svg, text, textsOf, useFolder } from './figures';

const write = useFolder();
const smallPng = () =>
  encodePng({ width: 64, height: 64, rgb: Uint8Array.from({ length: 64 * 64 * 3 }, (_, index) => index * index) });

function hugePng(): Buffer {
  const png = smallPng();
  png.writeUInt32BE(20_000, 16);
  png.writeUInt32BE(20_000, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

const PASSWORD = `/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<${'11'.repeat(32)}>/U<${'22'.repeat(32)}>>>`;

it.each([
  ['a.pdf', '', 'is empty'],
  ['a.pdf', '%PDF-1.5\nand no more', 'is a damaged PDF file'],
  ['a.pdf', pdf('', { trailer: PASSWORD }), 'is encrypted'],
  ['a.pdf', '<html>Not found</html>', 'is damaged, or is not a PDF'],
  ['a.png', 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n', 'is a Git LFS pointer'],
  ['a.png', smallPng().subarray(0, 90), 'is a damaged image'],
  ['a.png', hugePng(), 'is over the limit of 250 million pixels'],
  ['a.svg', '<svg><g></svg>', 'is a damaged SVG file'],
  [
    'a.svg',
    svg('<g>'.repeat(2000) + '</g>'.repeat(2000)),
    'is a damaged SVG file (its groups nest more than 1000 deep)',
  ],
  ['a.tikz', '\\tikz \\node {A};', 'is TikZ source'],
])('says in one line why a file cannot be drawn (%#)', async (name, content, cause) => {
  const error: unknown = await render({ path: write(name, content) }, 100).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect((error as Error).message).toContain(`${name} ${cause}`);
  expect((error as Error).message).not.toContain('\n');
});

it('refuses a missing file, a folder, a file over the limit and a trim that leaves nothing', async () => {
  const file = write('a.pdf', pdf(''));
  await expect(readScene({ path: file, trim: [150, 0, 150, 0] })).rejects.toThrow('Nothing of a.pdf is left');
  await expect(readScene({ path: `${file}x` })).rejects.toThrow('a.pdfx does not exist');
  await expect(readScene({ path: path.dirname(file) })).rejects.toThrow('is not a file');
  truncateSync(file, 201e6);
  await expect(readScene({ path: file })).rejects.toThrow('over the limit of 200 MB');
});

it('reads nothing outside an untrusted workspace, even through a link', async () => {
  const [inside, outside] = [write('paper/a.pdf', pdf('')), write('paper-2/b.pdf', pdf(''))];
  const access = new Access({ confinedTo: [path.dirname(inside)] });
  symlinkSync(path.dirname(outside), `${inside}.link`, 'junction');
  await expect(readScene({ path: inside }, access)).resolves.toMatchObject({ width: 200 });
  for (const file of [outside, path.join(`${inside}.link`, 'b.pdf')]) {
    await expect(readScene({ path: file }, access)).rejects.toThrow('b.pdf lies outside the workspace');
  }
});

describe('EPS', () => {
  const eps = (program: string) => `%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 200 100\n${program}\n`;
  const says = eps('/Helvetica findfont 10 scalefont setfont 10 10 moveto (converted) show');

  it.each(['a.pdf', 'a-eps-converted-to.pdf'])('is read from %s beside it', async (sibling) => {
    write(sibling, pdf(text('sibling', 10, 10)));
    expect(await textsOf(write('a.eps', says))).toEqual(['sibling']);
  });

  it('says when Ghostscript is missing, or may not be run', async () => {
    const file = write('a.eps', says);
    await expect(readScene({ path: file }, new Access({ confinedTo: [path.dirname(file)] }))).rejects.toThrow(
      'Trust the workspace',
    );
    vi.stubEnv('PATH', path.dirname(file));
    await expect(textsOf(file)).rejects.toThrow('needs Ghostscript, and none was found');
  });

  it.runIf(hasGhostscript)('is converted once, when the PDF beside it is out of date', async () => {
    utimesSync(write('a.pdf', pdf(text('sibling', 10, 10))), 0, 0);
    const file = write('a.eps', says);
    expect(await textsOf(file)).toEqual(['converted']);
    vi.stubEnv('PATH', path.dirname(file));
    expect(await textsOf(file)).toEqual(['converted']);
  });

  it.runIf(hasGhostscript)("gives Ghostscript's reason for a damaged file", async () => {
    await expect(textsOf(write('a.eps', eps('nonsense')))).rejects.toThrow(
      'Ghostscript could not read a.eps (/undefined in nonsense)',
    );
  });
});

describe('a file damaged at random', () => {
  const TIKZ = String.raw`\begin{tikzpicture}\begin{axis}[ybar, symbolic x coords={a,b}, ytick={0,2,...,8}, yticklabels={0,2}]
    \foreach \k in {1,...,3} {\addplot coordinates {(a,\k) (b,2) +- (0,1)};} \addplot[domain=0:1, samples=4] {sin(x)^2};
    \addplot table[y expr=\thisrow{v}*2] {
      k v
      a 1
    }; \legend{A,B} \end{axis} \node[label=left:x] at (0,0) {y};\end{tikzpicture}`;
  const PIECES = [
    '',
    '-',
    '0',
    '1e999',
    '99999999999',
    'NaN',
    '{',
    '}',
    '[',
    '(',
    ')',
    '"',
    '<',
    '\\',
    ',',
    '=',
    ' ',
    '\n',
    '\0',
  ];
  const edits = fc.array(
    fc.tuple(fc.double({ min: 0, max: 1, noNaN: true }), fc.nat(1000), fc.nat(6), fc.constantFrom(...PIECES)),
    { minLength: 1, maxLength: 4 },
  );

  it.each([
    [
      'a.pdf',
      pdf(
        `${text('-10', 5, 5)}${text('2', 20, 9, 7)}q 9 9 99 80 re W n [2 1] 0 d 0 0 m 50 50 60 60 90 9 c S Q 5 5 9 9 re f`,
      ),
    ],
    ['hatching.pdf', readFileSync(fixture('hatching.pdf'), 'latin1')],
    ['a.svg', readFileSync(fixture('signs-live-text.svg'), 'latin1')],
    ['a.tikz', TIKZ],
  ])('is read or refused with a reason: %s', async (name, source) => {
    const property = fc.asyncProperty(edits, async (changes) => {
      const damaged = changes.reduce((whole, [share, offset, length, piece]) => {
        const at = (Math.floor(share * whole.length) + offset * 31) % whole.length;
        return whole.slice(0, at) + piece + whole.slice(at + length);
      }, source);
      try {
        const { chart } = (await readChart({ path: write(name, Buffer.from(damaged, 'latin1')) })).reading;
        const values = chart.panels.flatMap(({ series }) => series.flatMap(({ points }) => points.map(([, y]) => y)));
        expect(values.filter((value) => !Number.isFinite(value))).toEqual([]);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 60) });
  });
});
