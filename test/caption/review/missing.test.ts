import { expect, test } from 'vitest';
import { missingCaptions } from '../../../src/caption/review/missing';
import { article, readText, tex } from '../../paper/project';

test.each<[string, number]>([
  ['x', 1],
  [tex`\caption{~}`, 1],
  [tex`\caption{Insert caption here}`, 1],
  [tex`\caption{Lorem ipsum dolor sit amet.}`, 1],
  [tex`\caption{Rain by month. TODO: units}`, 0],
  [tex`\caption{1990--2000}`, 0],
  [tex`\lstinputlisting[caption={Code.}]{a.py}`, 0],
  [tex`\ContinuedFloat\caption{}`, 0],
  [tex`\subfloat[]{a}\subfloat{b}\subfloat[2]{c}\caption{Rain.}`, 1],
])('%s has %i captions to write', (inside, count) => {
  expect(missingCaptions(readText(article(tex`\begin{figure}${inside}\end{figure}`)))).toHaveLength(count);
});
