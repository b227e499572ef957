import { expect, test, vi } from 'vitest';
import { brokenOff } from '../../src/caption/begun';
import { draftCaptions } from '../../src/caption/draft';
import type { LanguageModel } from '../../src/model/types';
import { COOLING, DRAWING, figure, modelSaying, readerOf, requestFor } from './drafting';

const MENTION = String.raw`Figure~\ref{fig:tea} shows how tea cools in each cup.`;
const PAPER =
  MENTION + figure('tea', 'A secret caption.', DRAWING) + figure('coffee', 'Cooling of coffee over 40 minutes.');

async function drafted(model: LanguageModel | null, begun?: string) {
  return draftCaptions({ ...requestFor(PAPER), begun }, { reader: readerOf(COOLING), model });
}

test('offers up to three drafts: one of one sentence, and one with the takeaway', async () => {
  const { drafts } = await drafted(modelSaying('Cooling of tea in each cup.'));
  expect(new Set(drafts.map(({ latex }) => latex)).size).toBe(3);
  expect(drafts.some(({ latex }) => !/\. ./.test(latex))).toBe(true);
  expect(drafts.flatMap(({ grounds }) => grounds.map(({ kind }) => kind))).toEqual(
    expect.arrayContaining(['mention', 'chart']),
  );
});

test("the prompt holds neither the figure's present caption nor a neighbour's facts", async () => {
  const model = modelSaying('Tea.');
  await drafted(model);
  expect(model.prompts.at(-1)!.text).toContain('Cooling of # over # minutes.');
  expect(JSON.stringify(model.prompts)).not.toContain('secret');
});

test("one pass over the prompt serves every try, and one of them cannot see the neighbours' captions", async () => {
  const model = modelSaying('Tea.');
  const generate = vi.spyOn(model, 'generate');
  await drafted(model);
  expect(generate).toHaveBeenCalledOnce();
  const [{ text }, tries] = generate.mock.calls[0]!;
  expect(tries.map(({ unseen = '' }) => text.replace(unseen, '').includes('Cooling of #'))).toEqual([
    true,
    true,
    false,
  ]);
});

test.each([
  ['a copy', 'Cooling of coffee over 40 minutes.', /40/],
  ['a loop', 'Tea in the cup in the cup in the cup in the cup.', /in the cup in/],
  ['one panel of a pair', 'Left: cooling of tea in each cup. Right: after 40 minutes.', /Left/],
  ['a looped syllable', 'Tea in the cuptototototo.', /toto/],
  ['a symbol beside itself', 'Tea in each cup. The inputs are $x$ and $x$.', /inputs/],
  ['a script that the paper lacks', 'Cooling of 茶 in each cup.', /茶/],
  ['a broken character', 'Tea in the \uFFFD cup.', /\uFFFD/],
  ['a cut-off sentence', 'Cooling of tea. The steel cup is ', /cup is/],
  ['a macro that the paper lacks', String.raw`Cooling of \tea in each cup.`, /\\tea/],
])('no draft holds %s', async (_, answer, fault) => {
  const { drafts } = await drafted(modelSaying(answer));
  expect(drafts.length).toBeGreaterThan(0);
  expect(drafts.map(({ latex }) => latex).join('\n')).not.toMatch(fault);
});

test('a panel that the model names is bracketed once', async () => {
  const { drafts } = await draftCaptions(
    requestFor(String.raw`Lids (a) help (Figure~\ref{fig:tea}).${figure('tea')}`),
    {
      reader: readerOf(),
      model: modelSaying('Tea with lids (this figure (a)) and without.'),
    },
  );
  expect(drafts.map(({ latex }) => latex).join()).toContain('Tea with lids (a) and without.');
});

test("another figure's caption is never a draft", async () => {
  const request = requestFor(MENTION + figure('tea') + figure('b', 'How tea cools in each cup'));
  const { drafts } = await draftCaptions(request, {
    reader: readerOf(),
    model: modelSaying('How tea cools in each cup.'),
  });
  expect(drafts).toEqual([]);
});

test('goes on from what the author typed, whose numbers stand', async () => {
  const { drafts } = await drafted(modelSaying('Cooling of 12 cups of tea.'), 'Cooling  of 12 ');
  expect(drafts.map(({ latex }) => latex)).toContain('Cooling  of 12 cups of tea.');
  expect(drafts.every(({ latex }) => latex.startsWith('Cooling  of 12 '))).toBe(true);
});

test.each([
  ['Cooling of', 'Cooling of'],
  [String.raw`Cooling curves \ldots`, 'Cooling curves'],
  ['Cooling curves', undefined],
])('the caption "%s" goes on from %s', (caption, begun) => {
  expect(brokenOff(requestFor(figure('a', caption)).figure)).toBe(begun);
});

test('an unreadable picture and a failed model leave the drafts from the text, and say why', async () => {
  const model = { ...modelSaying(), generate: () => Promise.reject(new Error('It ran out of memory.')) };
  const onRuleDrafts = vi.fn();
  const { drafts, notes } = await draftCaptions(requestFor(PAPER), { reader: readerOf(), model }, { onRuleDrafts });
  expect(drafts).toMatchObject([{ latex: 'How tea cools in each cup.', source: 'rule' }]);
  expect(notes).toEqual(['plot.pdf is damaged.', 'The model gave no draft. It ran out of memory.']);
  expect(onRuleDrafts.mock.calls[0]![0].drafts).toEqual(drafts);
});

test('a figure with no evidence says so, and the model is not asked', async () => {
  const model = modelSaying('An invented caption.');
  const { drafts, notes } = await draftCaptions(requestFor(figure('a')), { reader: readerOf(), model });
  expect([drafts, model.prompts]).toEqual([[], []]);
  expect(notes).toEqual([expect.stringContaining('no sentence mentions it')]);
});

test('a general model is told what to do, and its answer is unwrapped', async () => {
  const model = {
    ...modelSaying('Here is a caption:\n**Figure 1:** Cooling of tea & water in each cup.'),
    promptVersion: null,
  };
  const { drafts } = await drafted(model);
  expect(model.prompts[0]!.text).toContain('Answer with the caption alone');
  expect(drafts.map(({ latex }) => latex).join()).toContain(String.raw`Cooling of tea \& water in each cup.`);
});

test('a graphic outside an untrusted workspace is not called missing', async () => {
  const { paper, figure: found } = requestFor(MENTION + figure('tea', '', String.raw`\includegraphics{tea}`));
  const graphics = found.graphics.map((graphic) => ({ ...graphic, withheld: true }));
  const { notes } = await draftCaptions({ paper, figure: { ...found, graphics } }, { reader: readerOf(), model: null });
  expect(notes).toEqual(['tea lies outside the workspace. Trust the workspace to read it.']);
});

test("a file's name is offered only when the model gives nothing", async () => {
  const request = requestFor(figure('steel-tumbler', '', DRAWING));
  const reader = readerOf({ source: 'vector', panels: [], words: ['Lid', 'Wall'] });
  const textsFrom = async (model: LanguageModel | null) =>
    (await draftCaptions(request, { reader, model })).drafts.map(({ text }) => text);
  expect(await textsFrom(null)).toEqual(['Steel tumbler.']);
  expect(await textsFrom(modelSaying('The lid and the wall.'))).toEqual(['The lid and the wall.']);
});

test('no draft opens twice with the same words', async () => {
  const mention = String.raw`Figure~\ref{fig:tea} shows the tea in each cup during the first hour after pouring.`;
  const drafter = { reader: readerOf(), model: modelSaying('Tea in cups.') };
  const { drafts } = await draftCaptions(requestFor(mention + figure('tea')), drafter);
  expect(drafts.map(({ text }) => text).sort()).toEqual([
    'Tea in cups.',
    'The tea in each cup during the first hour after pouring.',
  ]);
});
