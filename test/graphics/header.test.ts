import { expect, test } from 'vitest';
import { textPicture, withHeader } from '../../src/graphics/header';

const GREY = 128;
const grey = (width: number, height: number) => ({ width, height, rgb: new Uint8Array(3 * width * height).fill(GREY) });

test('a header is as large as Pillow draws it in Arial, and the picture is widened to it', async () => {
  // Arial's advances come to 22,457 thousandths of 36 pixels. There are 5 more on each side.
  const { width, height, rgb } = await withHeader(grey(100, 50), 'Generate underlying data table of the figure below:');
  const headerHeight = height - Math.floor(width / 2);
  expect([width, headerHeight]).toEqual([expect.closeTo(818, -1), expect.closeTo(51, -0.5)]);
  expect(rgb.subarray(0, 3 * width * headerHeight)).toContain(0);
  expect(new Set(rgb.subarray(3 * width * headerHeight))).toEqual(new Set([GREY]));
});

test('a long question wraps at 80 characters, and so does one endless word', async () => {
  for (const text of ['0000000 '.repeat(25), '0'.repeat(200)]) {
    const { width, height } = await withHeader(grey(100, 1), text);
    expect([width < 80 * 21, Math.round((height - width / 100) / 37)]).toEqual([true, 3]);
  }
});

test.each(['What is 2 + 2?', 'The fleet had 12 ships. '.repeat(60)])('a text alone is near a square', async (text) => {
  const { width, height, rgb } = await textPicture(text);
  expect(rgb).toHaveLength(3 * width * height);
  expect(Math.max(width / height, height / width)).toBeLessThan(2.1);
});
