import { expect, it } from 'vitest';
import { centreOf } from '../../src/graphics/geometry';
import { render } from '../../src/graphics/render';
import { readScene } from '../../src/graphics/scene';
import { encodePng } from '../../src/system/png';
import { colourAt, sides, svg, textsOf, useFolder } from './figures';

const write = useFolder();
const sceneOf = (content: string) => readScene({ path: write('a.svg', svg(content)) });

it('places shapes through transforms, uses and symbols', async () => {
  const { marks } = await sceneOf(`
    <defs><rect id="r" width="10" height="5"/><symbol id="s" viewBox="0 0 1 1"><circle cx=".5" cy=".5" r=".5"/></symbol></defs>
    <g transform="translate(20 10) scale(2)"><use xlink:href="#r" x="5"/></g>
    <use href="#s" x="100" y="50" width="8" height="8"/>
    <path d="m10 80h10v10z" transform="rotate(90 10 80)"/>`);
  expect(marks.map(({ box }) => sides(box))).toEqual([
    [30, 10, 50, 20],
    [100, 50, 108, 58],
    [0, 80, 10, 90],
  ]);
});

it('takes styles from attributes, sheets and parents in their order', async () => {
  const { marks } = await sceneOf(`
    <style>.plot line { stroke: red } line { stroke: blue; stroke-dasharray: 2, 1 }</style>
    <g class="plot" stroke-width="3" opacity=".5"><line x2="9" stroke="green"/><line x2="9" style="stroke: rgb(0,255,0)"/></g>
    <line x2="9" display="none"/>`);
  const rest = { opacity: 0.5, width: expect.closeTo(3), dash: [expect.closeTo(2), expect.closeTo(1)] };
  expect(marks.map(({ stroke }) => stroke)).toEqual([
    { colour: '#ff0000', ...rest },
    { colour: '#00ff00', ...rest },
  ]);
});

it('keeps the bounds of a clip path, and drops what lies outside it', async () => {
  const { marks } = await sceneOf(`
    <clipPath id="c"><rect x="10" y="10" width="20" height="20"/></clipPath>
    <g clip-path="url(#c)"><rect width="50" height="50"/><rect x="90" width="5" height="5"/></g>`);
  expect(marks.map(({ clip }) => sides(clip))).toEqual([[10, 10, 30, 30]]);
});

it('anchors text and reads its scripts', async () => {
  const { texts } = await sceneOf(`
    <text x="100" y="50" text-anchor="middle" font-size="10">Time (s)</text>
    <text x="40" y="20" text-anchor="end" style="font: 10px Arial">10<tspan dy="-4" font-size="7">−3</tspan></text>
    <text transform="translate(10 90) rotate(-90)" font-size="8">C<tspan baseline-shift="sub" font-size="65%">old</tspan></text>`);
  expect(texts.map(({ text, angle }) => [text, angle])).toEqual([
    ['Time (s)', 0],
    ['10^{-3}', 0],
    ['C_{old}', 90],
  ]);
  expect(centreOf(texts[0]!.box)[0]).toBeCloseTo(100);
  expect(texts[1]!.box.right).toBeCloseTo(40);
});

it('reads UTF-16, and the entities that Illustrator declares', async () => {
  const source = `\ufeff<!DOCTYPE svg [<!ENTITY word "Größe">]>${svg('<text y="20">&word;</text>')}`;
  const path = write('a.svg', Buffer.from(source, 'utf16le'));
  expect(await textsOf(path)).toEqual(['Größe']);
  expect(await render({ path }, 40)).toMatchObject({ width: 40, height: 20 });
});

it('follows no reference to another file', async () => {
  const red = write('red.png', encodePng({ width: 1, height: 1, rgb: Uint8Array.of(255, 0, 0) }));
  write('other.svg', svg('<rect id="r" width="200" height="100"/>'));
  const images = ['red.png', `file://${encodeURI(red)}`].map(
    (name) => `<image xlink:href="${name}" width="200" height="100"/>`,
  );
  const path = write('a.svg', svg(`${images.join('')}<use xlink:href="other.svg#r"/>`));
  expect(colourAt(await render({ path }, 40), 0.5, 0.5)).toBe('#ffffff');
  expect((await readScene({ path })).marks).toEqual([]);
});

it('stops at a group that uses itself, and refuses one that multiplies without end', async () => {
  expect((await sceneOf('<g id="g"><rect width="1" height="1"/><use href="#g"/></g>')).marks).toHaveLength(2);
  const levels = Array.from(
    { length: 9 },
    (_, level) => `<g id="g${level}">${`<use href="#g${level + 1}"/>`.repeat(10)}</g>`,
  );
  await expect(sceneOf(levels.join(''))).rejects.toThrow(/a\.svg draws more than/);
});
