import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { Access } from '../../src/graphics/access';
import { render } from '../../src/graphics/render';
import { renderSheet } from '../../src/graphics/sheet';
import { thumbnailOf } from '../../src/graphics/thumbnail';
import { encodePng } from '../../src/system/png';
import { seededRandom } from '../../src/system/random';
import { colourAt, fixture, pdf, svg, useFolder } from './figures';

const write = useFolder();
const [RED, WHITE] = ['#ff0000', '#ffffff'];

// Each is 200 by 100 points, clear but for a red left half.
const RED_SVG = svg('<rect width="100" height="100" fill="red"/>');
const RED_PDF = pdf('1 0 0 rg 0 0 100 100 re f');
const redBitmap = () => sharp(Buffer.from(RED_SVG)).resize(400, 200).withDensity(144);

describe.each([
  ['a.pdf', async () => RED_PDF],
  ['a.svg', async () => RED_SVG],
  ['a.png', () => redBitmap().png().toBuffer()],
  ['misnamed.pdf', () => redBitmap().png().toBuffer()],
  ['misnamed.png', async () => RED_PDF],
])('%s', (name, content) => {
  it('is drawn on white', async () => {
    const pixels = await render({ path: write(name, await content()) }, 100);
    expect([pixels.width, pixels.height, colourAt(pixels, 0.25, 0.5), colourAt(pixels, 0.75, 0.5)]).toEqual([
      100,
      50,
      RED,
      WHITE,
    ]);
  });

  it('is trimmed, then turned', async () => {
    const pixels = await render({ path: write(name, await content()), trim: [50, 0, 50, 50], angle: 90 }, 100);
    expect(pixels.height).toBe(100);
    expect(Math.abs(pixels.width - 50)).toBeLessThanOrEqual(1);
    expect([colourAt(pixels, 0.5, 0.75), colourAt(pixels, 0.5, 0.25)]).toEqual([RED, WHITE]);
  });
});

it('converts CMYK and 16-bit images', async () => {
  const [red, green, blue] = (await render({ path: fixture('red-cmyk.jpg') }, 8)).rgb;
  expect([red! > 200, green! < 80, blue! < 80]).toEqual([true, true, true]);
  const grey = await render({ path: fixture('grey-16-bit.png') }, 8);
  expect([grey.rgb.length, colourAt(grey, 0, 0)]).toEqual([8 * 8 * 3, '#808080']);
});

it("follows a photograph's orientation", async () => {
  const jpeg = await redBitmap().flatten({ background: WHITE }).withMetadata({ orientation: 6 }).jpeg().toBuffer();
  const pixels = await render({ path: write('a.jpg', jpeg) }, 100);
  expect([pixels.width, pixels.height, colourAt(pixels, 0.5, 0.9)]).toEqual([50, 100, WHITE]);
});

it('lays several files out on one sheet, leaving out those that cannot be read', async () => {
  const files = [
    write('a.pdf', RED_PDF),
    write('bad.pdf', 'nonsense'),
    write('b.svg', svg('<rect width="200" height="100" fill="blue"/>')),
  ];
  const sheet = await renderSheet(
    files.map((path) => ({ path })),
    200,
    new Access(),
  );
  expect([sheet.width, sheet.height, colourAt(sheet, 0.25, 0.25), colourAt(sheet, 0.5, 0.75)]).toEqual([
    200,
    200,
    RED,
    '#0000ff',
  ]);
  await expect(renderSheet([{ path: files[1]! }], 200, new Access())).rejects.toThrow('bad.pdf is damaged');
});

it('keeps even a thumbnail of noise small enough for a hover', async () => {
  const random = seededRandom(1);
  const noise = encodePng({
    width: 480,
    height: 480,
    rgb: Uint8Array.from({ length: 480 * 480 * 3 }, () => random() * 256),
  });
  expect(await thumbnailOf({ path: write('a.pdf', RED_PDF) }, new Access())).toMatch(/^data:image\/png;base64,/);
  expect((await thumbnailOf({ path: write('a.png', noise) }, new Access())).length).toBeLessThan(61_000);
});
