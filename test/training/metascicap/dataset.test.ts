import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { readDataset } from '../../../src/training/dataset/format';
import { buildMetaSciCapDataset, type DatasetFlags } from '../../../src/training/metascicap/dataset';
import { firstSentence, normalized } from '../../../src/training/metascicap/targets';
import { figure } from '../../caption/drafting';
import { blankReader, folderWith } from '../projects';

async function examplesOf(name: string, content: string | Uint8Array, flags: DatasetFlags = {}) {
  const folder = folderWith({ [name]: content, 'cup.png': '' });
  await buildMetaSciCapDataset(path.join(folder, name), path.join(folder, 'out.jsonl'), blankReader, flags);
  return readDataset(path.join(folder, 'out.jsonl'));
}

it.each([
  ['Loss of 5% vs. time, as in Fig. 2. It costs $3.', 'Loss of 5% vs. time, as in Fig. 2.'],
  ['Prices in $ a cup. In $ too.', 'Prices in $ a cup.'],
  ['No full stop', 'No full stop'],
  ['', ''],
])('finds the first sentence of "%s"', (text, first) => {
  expect(firstSentence(text)).toBe(first);
});

it.each([
  ['Loss after 1,000 steps at -0.5, or 3e-4.', 'Loss after [NUM] steps at [NUM], or [NUM].'],
  ['CO2 in 3D, by ResNet-50 v1.5.', 'CO2 in 3D, by ResNet-50 v1.5.'],
  ['Heat for α = 0.5, n=2 and 0 < x ≤ y + 1.', 'Heat for [EQUATION], [EQUATION] and [EQUATION].'],
  ['Heat (of (2) cups) [K] over time.', 'Heat [BRACKET] [BRACKET] over time.'],
])('normalizes "%s", once', (text, wanted) => {
  expect(normalized(text)).toBe(wanted);
  expect(normalized(wanted)).toBe(wanted);
});

describe('from LaTeX', () => {
  const cup = String.raw`\includegraphics{cup}`;
  const paper = String.raw`\documentclass{article}\title{On tea}\begin{document}
Figure~\ref{fig:a} shows the warmth of our tea in 3 open cups (steel) at noon.

${figure('a', 'The warmth of the tea in 3 open cups (steel). Lids help.', cup)}
${figure('two', 'Two pictures.', cup + cup)}
${figure('lettered', 'Cups: (a) steel, (b) glass.', cup)}
${figure('empty')}
\end{document}`;

  it('has the first sentence as its target, masked in the text, and the picture', async () => {
    const examples = await examplesOf('main.tex', paper);
    expect(examples.map(({ label }) => label)).toEqual(['fig:a', 'fig:two', 'fig:lettered']);
    expect(examples[0]).toMatchObject({
      recipe: 'metascicap',
      prompt: 'On tea [SEP]  [SEP] this figure shows at noon.',
      target: 'The warmth of the tea in 3 open cups (steel).',
      image: expect.stringMatching(/out-images.*\.png$/),
    });
  });

  it('normalizes, and leaves out figures with panels, when asked', async () => {
    expect(await examplesOf('main.tex', paper, { normalize: true, singlePanel: true })).toMatchObject([
      { target: 'The warmth of the tea in [NUM] open cups [BRACKET].', normalized: true },
    ]);
  });
});

describe('from SciCap', () => {
  const mention = `Unlike Fig. 21, ${'far '.repeat(30)}off, Fig. 2 has x &lt; 1.`;
  const window = `${'far '.repeat(30).slice(-95)}off, Fig. 2 has x < 1. Lids help.`;
  const list = JSON.stringify(
    [
      {
        'paper-id': '2401.00001v2',
        'figure-id': 'tea-2.png',
        'figure-caption': 'Figure 2: Warmth of tea. More.',
        'paper-title': 'On tea',
        'paper-abstract': 'It cools.',
        paragraph: [{ split_sentences: [mention, 'Lids help.'], mentions: [mention] }],
      },
    ],
    null,
    2,
  );
  const chat = (caption: string): string => {
    const content = `Paragraphs:\n- ${mention} Lids help.\n\nMentions:\n- ${mention}\n\nOCR Text: "x"\n\nTask: Caption it.`;
    return JSON.stringify({
      messages: [
        { role: 'user', content },
        { role: 'assistant', content: caption },
      ],
    });
  };

  it.each([list, Buffer.from(`\uFEFF${list}`, 'utf16le')])('reads the list of figures (%#)', async (content) => {
    expect(await examplesOf('scicap.json', content)).toMatchObject([
      {
        paper: '2401.00001',
        prompt: `On tea [SEP] It cools. [SEP] ${window.trim()}`,
        target: 'Warmth of tea.',
        image: null,
      },
    ]);
  });

  it.each(['Fig. 2.— ', 'FIG. 2: ', 'Figure 2 – ', 'Fig. 2 | '])('reads chat messages, less "%s"', async (index) => {
    expect(await examplesOf('scicap.jsonl', chat(`${index}3 cups of tea.`))).toMatchObject([
      { prompt: ` [SEP]  [SEP] ${window.trim()}`, target: '3 cups of tea.' },
    ]);
  });

  it.each([
    [list.slice(0, -9), /not whole JSON/],
    [list.replace('figure-caption', 'text'), /0: figure-caption/],
    [`${chat('Tea.')}\n{"messages": 1}`, /line 2/],
    [chat('Figure 2.'), /No figure/],
  ])('names what is wrong with a file (%#)', async (content, cause) => {
    await expect(examplesOf('scicap.json', content)).rejects.toThrow(cause);
  });
});
