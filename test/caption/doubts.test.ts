import { expect, test } from 'vitest';
import { briefOf } from '../../src/caption/brief';
import { cautious } from '../../src/caption/doubts';
import { gatherEvidence } from '../../src/caption/evidence';
import { expectedOverlap } from '../../src/caption/forecast/forecast';
import { modelProposals } from '../../src/caption/proposals';
import { figure, readerOf, requestFor } from './drafting';

const MENTION = String.raw`Figure~\ref{fig:tea} shows the cooling of tea in each cup.`;

async function briefFor(body: string) {
  const request = requestFor(body);
  return briefOf(request, await gatherEvidence(request, readerOf()));
}

async function kept(body: string, text: string, hasSeen = false) {
  const brief = await briefFor(body);
  const proposals = modelProposals([{ origin: 'greedy', text, finished: true, tokens: [], hasSeen }], brief.support);
  return cautious(proposals, brief).map(({ sentences }) => sentences.join(' '));
}

test.each([
  ['a colour', 'Cooling of tea (red) in each cup.'],
  ['a line style', 'Cooling of tea in each cup. The dashed line is the room.'],
  ['a place in a single picture', 'Cooling of tea in each cup (left).'],
  ['panels that nothing shows', 'Cooling of tea in each cup. (a) Steel cups. (b) Glass cups.'],
])('%s is not guessed', async (_, answer) => {
  expect(await kept(MENTION + figure('tea'), answer)).toEqual(['Cooling of tea in each cup.']);
});

test('a colour stays when the text names it, or a general model saw the picture', async () => {
  const answer = 'Cooling of tea (red) in each cup.';
  expect(await kept(`${MENTION} Tea is drawn in red.${figure('tea')}`, answer)).toEqual([answer]);
  expect(await kept(MENTION + figure('tea'), answer, true)).toContain(answer);
});

test('a value stays only under the name that the evidence gives it', async () => {
  const body = String.raw`${MENTION} Here $k = 1.5$.${figure('tea')}`;
  expect(await kept(body, 'Cooling of tea for $k = 1.5$ and $m = 1.5$.')).toEqual(['Cooling of tea for $k = 1.5$.']);
});

test('panels stay as far as the figure has them', async () => {
  const body = MENTION + figure('tea', '', String.raw`\includegraphics{steel}\includegraphics{glass}`);
  const answer = 'Cooling of tea. (a) Steel cups. (b) Glass cups.';
  expect(await kept(body, `${answer} (c) Paper cups.`)).toEqual([answer]);
});

test("a neighbour's subject is cut from a second proposal", async () => {
  const body = MENTION + figure('tea') + figure('oven', 'Layout of the bakery, with the proofing cabinet.');
  const answer = 'Cooling of tea in each cup, with the proofing cabinet.';
  expect(await kept(body, answer)).toEqual([answer, 'Cooling of tea in each cup.']);
});

test("a sentence of another figure's caption stays only if the paper repeats it", async () => {
  const remark = 'Each cup was warmed first.';
  const oven = figure('oven', `Layout of the bakery. ${remark}`);
  const answer = `Cooling of tea. ${remark}`;
  expect(await kept(MENTION + figure('tea') + oven, answer)).toEqual(['Cooling of tea.']);
  expect(await kept(MENTION + figure('tea') + oven + figure('urn', `The urn. ${remark}`), answer)).toContain(answer);
});

test("the forecast favours the figure's own words over a neighbour's and a stranger's", async () => {
  const { forecast } = await briefFor(MENTION + figure('tea') + figure('oven', 'Layout of the bakery.'));
  expect(forecast.chance('tea')).toBeGreaterThan(forecast.chance('bakery'));
  expect(forecast.chance('bakery')).toBeGreaterThan(forecast.chance('galaxy'));
  expect(forecast.chance('tea', 2)).toBeLessThan(forecast.chance('tea'));
  expect(expectedOverlap('Cooling of tea.', forecast)).toBeGreaterThan(expectedOverlap('Layout of bakery.', forecast));
});

test("the forecast's length follows the paper's captions", async () => {
  const lengthBeside = async (caption: string) =>
    (await briefFor(MENTION + figure('tea') + figure('b', caption))).forecast.length;
  expect(await lengthBeside('A long story. '.repeat(30))).toBeGreaterThan(2 * (await lengthBeside('A kiln.')));
});
