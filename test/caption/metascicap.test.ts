import { describe, expect, it } from 'vitest';
import { draftCaptions } from '../../src/caption/draft';
import { figureContext, metaSciCapPrompt } from '../../src/caption/metascicap/prompt';
import type { DraftRequest } from '../../src/caption/types';
import { figure, modelSaying, readerOf, requestFor } from './drafting';

const MENTION = String.raw`Figure~\ref{fig:a} shows the temperature of the tea in 3 cups.`;

function promptOf({ paper, figure, panel }: DraftRequest): string {
  return metaSciCapPrompt(figureContext(paper, figure, panel));
}

describe('the prompt of version 1', () => {
  it('has the start of the title and of the abstract, then a window around each mention', () => {
    const tail = `The cups stood ${'quite '.repeat(20)}still.`;
    const body = String.raw`\begin{abstract}${'Tea cools. '.repeat(20)}\end{abstract}

The kettle was on. ${'Very '.repeat(18)}clearly, Fig.~\ref{fig:a} shows 5\% of $\alpha$. ${tail}

${figure('a', 'The secret caption.')}

Lids help, as \autoref{fig:a} tells.`;
    expect(promptOf(requestFor(body, String.raw`\title{${'𠮷 tea '.repeat(20)}}`)).split(' [SEP] ')).toEqual([
      `${'𠮷 tea '.repeat(16)}𠮷 te`,
      `${'Tea cools. '.repeat(13)}Tea coo`,
      `${'Very '.repeat(18)}clearly, this figure shows 5% of α. ${tail.slice(0, 84).trim()}`,
      'Lids help, as this figure tells.',
    ]);
  });

  it("keeps to a panel's own mentions", () => {
    const panel = String.raw`\begin{subfigure}{1cm}\caption{}\label{fig:p}\end{subfigure}`;
    const request = requestFor(`${MENTION}\n\nLids are in Figure~\\ref{fig:p}.\n\n${figure('a', '', panel)}`);
    expect(promptOf({ ...request, panel: request.figure.panels[0] })).toBe(
      ' [SEP]  [SEP] Lids are in this figure (a).',
    );
  });
});

describe("a MetaSciCap model's drafts", () => {
  async function draftsFrom(answer: string, begun?: string, promptVersion = 1) {
    const model = { ...modelSaying(answer), recipe: 'metascicap', promptVersion };
    const request = { ...requestFor(`${MENTION}\n\n${figure('a')}`), begun };
    const { drafts, notes } = await draftCaptions(request, { model, reader: readerOf() });
    return { notes, written: drafts.filter(({ source }) => source === 'model').map(({ latex }) => latex) };
  }

  it.each([
    ['Heat & steam of tea_cups, in % of α.', String.raw`Heat \& steam of tea\_cups, in \% of $\alpha$.`],
    ['Warmth of 3 drinks with 17 lids.', 'Warmth of 3 drinks.'],
    ['Warmth of hot drinks [BRACKET] over time.', 'Warmth of hot drinks over time.'],
    ['Warmth of hot drinks for [EQUATION].', 'Warmth of hot drinks.'],
    ['Warmth of hot drinks after [NUM] minutes.', 'Warmth of hot drinks.'],
    ['Warmth of hot drinks after [NUM minutes.', 'Warmth of hot drinks.'],
    ['Warmth of hot drinks for [EQUAL].', 'Warmth of hot drinks.'],
    ['Warmth of hot drinks, in [kJ].', 'Warmth of hot drinks, in [kJ].'],
  ])('pass the checks: %s', async (answer, latex) => {
    // A sentence of the paper may follow.
    expect((await draftsFrom(answer)).written[0]?.slice(0, latex.length)).toBe(latex);
  });

  it('are dropped where a placeholder cannot be cut out', async () => {
    expect(await draftsFrom('[NUM] hot drinks.')).toEqual({ written: [], notes: [] });
  });

  it('go on from the LaTeX that the author has typed', async () => {
    const { written } = await draftsFrom('Hot drinks & their warmth.', String.raw`\emph{Hot} drinks \& `);
    expect(written).toContain(String.raw`\emph{Hot} drinks \& their warmth.`);
  });

  it('are refused for a newer prompt', async () => {
    expect((await draftsFrom('Warmth.', '', 2)).notes).toEqual([expect.stringContaining('prompt version 2')]);
  });
});
