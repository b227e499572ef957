import fc from 'fast-check';
import { expect, test } from 'vitest';
import { numbersIn } from '../../src/caption/numbers';
import { supportedSentences } from '../../src/caption/repair';
import { unsupportedNumbers } from '../../src/caption/support';
import { isValidLatex } from '../../src/paper/validate';
import { evidenceFor, figure } from './drafting';

const { support } = await evidenceFor(
  String.raw`Figure~\ref{fig:a} shows \ours{} on 1,200 kilns at 0.50 bar.${figure('a')}${figure('b', 'Yield after 77 hours.')}`,
  undefined,
  String.raw`\newcommand{\ours}{FireNet}`,
);

test.each([
  ['Yield of 1200 kilns at 0.5 bar.', 'Yield of 1200 kilns at 0.5 bar.'],
  ['Yield of the kilns after 77 hours.', 'Yield of the kilns.'],
  ['Yield of the kilns at 0.5, 7 and 9 bar.', 'Yield of the kilns.'],
  ['Yield of the kilns at 0.5 and 9 bar.', 'Yield of the kilns.'],
  ['Yield (mean of 9 firings) by kiln.', 'Yield by kiln.'],
  ['Yield by kiln, averaged over ten runs.', 'Yield by kiln, averaged over runs.'],
  ['Yield by kiln. It peaks at $T = 900$. Bars show the range.', 'Yield by kiln. Bars show the range.'],
  [
    String.raw`\textbf{Yield of the kilns for $n=4$.} Higher is better.`,
    String.raw`\textbf{Yield of the kilns.} Higher is better.`,
  ],
  [
    String.raw`Yield of \ours. See Table~\ref{tab:none}. After \cite{nobody}. With \unknown.`,
    String.raw`Yield of \ours.`,
  ],
  [String.raw`Same as Figure~\ref{fig:b}.`, String.raw`Same as Figure~\ref{fig:b}.`],
  ['Yield of the kilns with # burners.', 'Yield of the kilns.'],
  ['Yield of the kilns, as described in. The method is from.', 'Yield of the kilns.'],
  [String.raw`Kilns. \textbf{A.} Yield. \textbf{B.} After 77 hours.`, String.raw`Kilns. \textbf{A.} Yield.`],
  ['The gap between the kilns in hall 9 and the rest.', ''],
  ['77 kilns. They glow.', ''],
  ['Yield of $x.', ''],
])('%s', (written, kept) => {
  expect(supportedSentences(written, support).join(' ')).toBe(kept);
});

test('numbers are spelled one way', () => {
  expect(numbersIn('1,200 of 0.50, .5, 10² or Three')).toEqual(['1200', '0.5', '0.5', '10', '2', '3']);
});

test('whatever is written, what is kept is valid and supported', () => {
  const piece = fc.constantFrom(
    ...String.raw`Yield kilns of for with the 77 0.5 $ { } ( ) , . # % \ours \textbf{ $x^3$`.split(' '),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
      const kept = supportedSentences(pieces.join(' '), support).join(' ');
      expect(isValidLatex(kept)).toBe(true);
      expect(unsupportedNumbers(kept, support)).toEqual([]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
