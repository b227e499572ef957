import { expect, test } from 'vitest';
import { paperExamples } from '../../src/training/examples';
import { withoutCopies } from '../../src/training/masking';
import { figure, readerOf, requestFor } from '../caption/drafting';

const CAPTION = 'Mean shrinkage of the fired clay tiles by kiln temperature and firing time.';

test('a near copy of the caption is masked, and a passage that shares a phrase is not', () => {
  const near = 'We plot the mean shrinkage of the fired red clay tiles by kiln temperature and firing time, as before.';
  expect(withoutCopies(near, CAPTION)).toBe('We plot the as before.');
  expect(withoutCopies('The fired clay tiles shrink.', CAPTION)).toBe('The fired clay tiles shrink.');
});

async function exampleOf(body: string) {
  return (await paperExamples(requestFor(body).paper, readerOf(), { seed: 1 }))[0]!;
}

test('the target keeps only what a draft may say', async () => {
  const { target } = await exampleOf(figure('a', `${CAPTION} Each bar is 48 tiles. Taken from the catalogue.`));
  expect(target).toBe(CAPTION);
});

test('no copy of the target stands in the prompt', async () => {
  const { prompt } = await exampleOf(
    String.raw`Figure~\ref{fig:a} gives the ${CAPTION}` + figure('a', CAPTION) + figure('b', CAPTION),
  );
  expect(prompt).toContain('gives the');
  expect(prompt).not.toContain('shrinkage');
});
