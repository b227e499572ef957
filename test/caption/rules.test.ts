import { expect, test } from 'vitest';
import { ruleProposals } from '../../src/caption/proposals';
import { COOLING, DRAWING, evidenceFor, figure } from './drafting';

async function byRule(body: string, chart?: typeof COOLING, preamble?: string) {
  const { evidence, support } = await evidenceFor(body, chart, preamble);
  return ruleProposals(evidence, support).map(({ sentences }) => sentences.join(' '));
}

test.each([
  [
    String.raw`Figure~\ref{fig:a} shows the loss of $f_\theta$ over time.`,
    String.raw`The loss of $f_\theta$ over time.`,
  ],
  [String.raw`In Fig.~\ref{fig:a}, we also plot the residuals.`, 'The residuals.'],
  [String.raw`Finally, \cref{fig:a} compares both kilns.`, 'Comparison of both kilns.'],
  [String.raw`The kiln's layout is depicted in Figure \ref{fig:a}.`, "The kiln's layout."],
  [String.raw`This is seen in Figure~\ref{fig:a}, which shows the glaze by heat.`, 'The glaze by heat.'],
  [String.raw`We show in \autoref{fig:a} that clay shrinks.`, 'Clay shrinks.'],
  [String.raw`Clay shrinks as it dries~\cite{potter} (see Fig.~\ref{fig:a}b).`, 'Clay shrinks as it dries.'],
  [String.raw`As can be seen in Figure~\ref{fig:a}, pH falls by 5\%.`, String.raw`pH falls by 5\%.`],
  [String.raw`Sand drains fast, as shown in \fig{a}.`, 'Sand drains fast.'],
  [String.raw`Figure~\ref{fig:a} (top row) shows the glaze by heat.`, 'The glaze by heat.'],
  [String.raw`In Fig.~\ref{fig:a}(a,b) we show the cracks.`, 'The cracks.'],
  [String.raw`In Fig.~\ref{fig:a}, a wood kiln is depicted at full heat.`, 'A wood kiln at full heat.'],
  [String.raw`The firing is depicted in Figure~\ref{fig:a} and explained below.`, 'The firing.'],
  [String.raw`Heat leaves through the wall, as Figure~\ref{fig:a} illustrates.`, 'Heat leaves through the wall.'],
  [String.raw`As Figure~\ref{fig:a} clearly shows, clay shrinks.`, 'Clay shrinks.'],
  [String.raw`For instance, let us consider the kiln schematized in Figure~\ref{fig:a}.`, 'The kiln.'],
  [
    String.raw`Figure~\ref{fig:a} shows the kiln of~\cite{potter} at rest.`,
    String.raw`The kiln of~\cite{potter} at rest.`,
  ],
  [String.raw`Figure~\ref{fig:a} shows the cracks and displays the load.`, 'The cracks and the load.'],
  [String.raw`Shown in Figure~\ref{fig:a}, the glaze has a crack.`, 'The glaze has a crack.'],
  [String.raw`In Figure~\ref{fig:a}, we plot load against heat and find that it falls.`, 'Load against heat.'],
  [String.raw`Figure~\ref{fig:a} shows this kiln cut in half.`, 'The kiln cut in half.'],
  [String.raw`The yield is shown in Figure~\ref{fig:a} and the kiln we chose is best.`, 'The yield.'],
  [String.raw`Figure~\ref{fig:a} shows what potters call 'crazing.'`, "What potters call 'crazing.'"],
  [String.raw`For instance: clay shrinks (Figure~\ref{fig:a}).`, 'Clay shrinks.'],
])('rewrites %s', async (mention, caption) => {
  const preamble = String.raw`\newcommand{\fig}[1]{Figure~\ref{fig:#1}}`;
  expect(await byRule(mention + figure('a'), undefined, preamble)).toEqual([caption]);
});

test.each([
  String.raw`The results are shown in Figure~\ref{fig:a}.`,
  String.raw`We adopt the following notation (see Figure~\ref{fig:a}):`,
  String.raw`These are shown in Figure~\ref{fig:a}, which has the usual shape.`,
  String.raw`This leads to faster drying (Figure~\ref{fig:a}).`,
  String.raw`Since it is the last firing, the glaze runs (Figure~\ref{fig:a}).`,
  String.raw`To explore this, we fired the kiln twice (Figure~\ref{fig:a}).`,
  String.raw`In Fig.~\ref{fig:a} a), the kiln is cold, while in Fig.~\ref{fig:a} b), it is hot.`,
])('makes no caption of %s', async (mention) => {
  expect(await byRule(mention + figure('a'))).toEqual([]);
});

test('a sentence that points at another figure through a macro is no caption', async () => {
  const body = String.raw`The top of \Figure{b} shows the flue (see \Figure{a}).${figure('a')}${figure('b')}`;
  expect(await byRule(body, undefined, String.raw`\newcommand{\Figure}[1]{Figure~\ref{fig:#1}}`)).toEqual([]);
});

test('names the axes and series', async () => {
  expect(await byRule(figure('a', '', DRAWING), COOLING)).toEqual([
    'Temperature as a function of time for Steel and Glass.',
  ]);
});

test('exchanges the word that tells two figures of a series apart', async () => {
  const body = String.raw`Basalt is next (Figure~\ref{fig:wear-basalt}).${figure('wear-basalt')}${figure('wear-granite', 'Wear of Granite by load.')}`;
  expect(await byRule(body)).toContain('Wear of Basalt by load.');
});

test("a twin's caption is proposed only where this figure's evidence shares a word with its subject", async () => {
  const twins = (caption: string) =>
    String.raw`Both wear alike in der Mine, see \cref{fig:rock-1,fig:rock-2}.${figure('rock-1')}${figure('rock-2', caption)}`;
  expect(await byRule(twins('Wear by load.'))).toContain('Wear by load.');
  expect(await byRule(twins('Der Steinbruch.'))).not.toContain('Der Steinbruch.');
});

test("another figure's caption is no source for a rule, even where it refers to this one", async () => {
  expect(await byRule(figure('a') + figure('b', String.raw`Wear at a lower load, as in Figure~\ref{fig:a}.`))).toEqual(
    [],
  );
});
