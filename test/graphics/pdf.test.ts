import { describe, expect, it } from 'vitest';
import { readScene } from '../../src/graphics/scene';
import { fixture, hasGhostscript, pdf, sides, stream, text, textsOf, useFolder } from './figures';

const write = useFolder();
const labels = (content: string) => textsOf(write('a.pdf', pdf(content)));

describe("matplotlib's signs, exponents and Greek letters", () => {
  const files = ['signs.pdf', 'signs-truetype.pdf', 'signs-computer-modern.pdf', 'signs.svg', 'signs-live-text.svg'];
  it.each(hasGhostscript ? [...files, 'signs.eps'] : files)('are read from %s', async (name) => {
    expect(await textsOf(fixture(name))).toEqual([
      ...['-40', '-20', '0', '20', 'Offset (μm)'],
      ...['10^{-3}', '10^{-2}', '10^{-1}', '10^{0}', '10^{1}', 'Flux (m^{-2})', 'α_{1} = 0.5'],
    ]);
  });

  it('are read from the named forms that older versions draw', async () => {
    const glyph = (path: string) => stream(path, '/Type/XObject/Subtype/Form/BBox[0 0 1000 1000]');
    const objects = [glyph('106 355 m 732 355 l 732 272 l 106 272 l f'), glyph('50 0 m 550 0 l 300 500 l f')];
    const resources = '/XObject<</F1-DejaVuSans-minus 3 0 R/F1-DejaVuSans-Delta 4 0 R>>';
    const form = (name: string, x: number) => `q 0.01 0 0 0.01 ${x} 50 cm /F1-DejaVuSans-${name} Do Q `;
    const content = text('40', 28.4, 50) + form('minus', 20) + text('t', 106, 50) + form('Delta', 100);
    const scene = await readScene({ path: write('a.pdf', pdf(content, { objects, resources })) });
    expect(scene.texts.map((label) => label.text)).toEqual(['-40', 'Δt']);
    expect(scene.marks).toEqual([]);
  });
});

describe('labels', () => {
  it('take a thin rectangle before them as their sign, but not a tick mark', async () => {
    expect(await labels(`${text('40', 30, 50)} 22.5 52.7 6.3 0.8 re f`)).toEqual(['-40']);
    expect(await labels(`${text('40', 30, 50)} 23 52.7 3.5 0.8 re f`)).toEqual(['40']);
    expect(await labels(`${text('40', 30, 50)} 22.5 53 m 28.8 53 l S`)).toEqual(['40']);
  });

  it('join raised and lowered runs', async () => {
    const content = text('10', 20, 50) + text('-3', 31.2, 54, 7) + text('x', 80, 50) + text('i', 85, 48, 7);
    expect(await labels(content)).toEqual(['10^{-3}', 'x_{i}']);
  });

  it('do not take the script of a title for that of a tick label above it', async () => {
    expect(await labels(text('20', 20, 57) + text('K', 24, 46) + text('+', 31, 51, 7))).toEqual(['20', 'K^{+}']);
  });

  it('are cut from a row of ticks painted at once, while words stay together', async () => {
    const content = 'BT /F 10 Tf 10 50 Td [(10)-400(20)-3000(30)] TJ 0 -30 Td [(two)-330(words)] TJ ET';
    expect(await labels(content)).toEqual(['10', '20', '30', 'two words']);
  });

  it('stay apart when words run into each other', async () => {
    expect(await labels(text('small', 20, 50) + text('huge', 41.5, 50))).toEqual(['small', 'huge']);
  });

  it('stay apart when numbers are crowded', async () => {
    expect(await labels(text('1000', 10, 50) + text('2000', 33, 50))).toEqual(['1000', '2000']);
  });

  it('are counted once when painted twice', async () => {
    expect(await labels(text('Loss', 10, 50) + text('Loss', 10.3, 50.2))).toEqual(['Loss']);
  });

  it('have their angle and size', async () => {
    const { texts } = await readScene({ path: write('a.pdf', pdf('BT /F 1 Tf 0 12 -12 0 20 20 Tm (Time) Tj ET')) });
    expect(texts).toMatchObject([{ text: 'Time', angle: 90, size: 12, colour: '#000000' }]);
  });

  it.each([
    ['invisible', `3 Tr ${text('gone', 10, 10)}`],
    ['off the page', text('gone', 10, 300)],
    ['clipped', `q 100 0 50 50 re W n ${text('gone', 10, 10)} Q`],
    ['painted over', `${text('gone', 10, 10)} 1 g 0 0 60 30 re f`],
  ])('are left out when %s', async (_, hidden) => {
    expect(await labels(text('seen', 10, 80) + hidden)).toEqual(['seen']);
  });

  it('become marks when they are the points of a plot', async () => {
    const scene = await readScene({ path: write('a.pdf', pdf('1 0 0 rg BT /Z 10 Tf 50 50 Td (l) Tj ET')) });
    expect(scene.texts).toEqual([]);
    expect(scene.marks).toMatchObject([{ fill: { colour: '#ff0000' }, outlines: [{ closed: true, curved: true }] }]);
  });
});

describe('marks', () => {
  it('carry the matrices and clips of nested forms', async () => {
    const form = (content: string, more: string) =>
      stream(content, `/Type/XObject/Subtype/Form/BBox[0 0 200 100]${more}`);
    const objects = [
      form('0 0 10 10 re W n /Inner Do', '/Matrix[2 0 0 2 0 0]/Resources<</XObject<</Inner 4 0 R>>>>'),
      form('0 0 1 RG 1.5 w [2 1] 0 d 1 5 m 30 5 l S', ''),
    ];
    const file = write('a.pdf', pdf('1 0 0 1 10 20 cm /Outer Do', { objects, resources: '/XObject<</Outer 3 0 R>>' }));
    const [mark] = (await readScene({ path: file })).marks;
    expect(sides(mark!.box)).toEqual([12, 70, 70, 70]);
    expect(sides(mark!.clip)).toEqual([10, 60, 30, 80]);
    expect(mark!.stroke).toEqual({ colour: '#0000ff', opacity: 1, width: 3, dash: [4, 2] });
  });

  it('keep the colour of a hatched fill, and tell one hatching from another', async () => {
    const fills = (await readScene({ path: fixture('hatching.pdf') })).marks.flatMap(({ fill }) =>
      fill?.pattern ? fill : [],
    );
    expect(fills.map(({ colour }) => colour)).toEqual(Array(4).fill('#ff8800'));
    expect(fills.map(({ pattern }) => pattern === fills[0]!.pattern)).toEqual([true, true, false, false]);
  });

  it.each([
    ['as it is', '', {}, [200, 100], [10, 70, 40, 80]],
    ['cropped', '/CropBox[5 10 105 60]', {}, [100, 50], [5, 30, 35, 40]],
    ['rotated', '/Rotate 90', {}, [100, 200], [20, 10, 30, 40]],
    ['trimmed', '', { trim: [5, 10, 95, 40] as const }, [100, 50], [5, 30, 35, 40]],
    ['in a viewport', '', { viewport: [5, 10, 105, 60] as const }, [100, 50], [5, 30, 35, 40]],
    ['rotated and turned back', '/Rotate 90', { angle: 90 }, [200, 100], [10, 70, 40, 80]],
  ])('lie where the page shows them, %s', async (_, page, options, size, box) => {
    const scene = await readScene({ path: write('a.pdf', pdf('10 20 30 10 re f', { page })), ...options });
    expect([scene.width, scene.height]).toEqual(size);
    expect(sides(scene.marks[0]!.box)).toEqual(box);
  });
});

it('reads the page that is asked for', async () => {
  const path = write('a.pdf', pdf([text('one', 10, 10), text('two', 10, 10)]));
  expect(await textsOf({ path, page: 2 })).toEqual(['two']);
  await expect(readScene({ path, page: 3 })).rejects.toThrow('a.pdf has no page 3: its last is 2.');
});
