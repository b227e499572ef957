import { expect, test } from 'vitest';
import { captionPrompt, PROMPT_VERSION } from '../../src/caption/prompt';
import { COOLING, DRAWING, evidenceFor, figure } from './drafting';

// Trained models rely on this text. If it has to change, add a version and keep this one.
test('version 1 of the prompt stays as it is', async () => {
  const body = String.raw`\section{Results}
We poured at noon. Figure~\ref{fig:cooling-tea} shows how tea cools~\cite{newton}. Steel keeps it warm.
${figure('cooling-tea', '', DRAWING)}
${figure('cooling-coffee', 'Cooling of coffee over 40 minutes.')}
${figure('cups', 'The cups.')}`;
  const { evidence, support } = await evidenceFor(body, COOLING, String.raw`\title{On tea}`);
  expect(PROMPT_VERSION).toBe(1);
  expect(captionPrompt(evidence, support).text).toMatchInlineSnapshot(`
    "Paper: On tea
    Other caption: The #.
    Like figure: fig:cooling-coffee
    Its caption: Cooling of # over # minutes.
    Section: Results
    Text: We poured at noon. this figure shows how tea cools. Steel keeps it warm.
    Words: Temperature; Time; Steel; Glass
    Chart: Temperature is higher for Steel than for Glass throughout. Temperature falls over time for both series.
    Name: cooling-tea
    Caption this figure."
  `);
});
