import { expect, it } from 'vitest';
import { centreOf } from '../../src/graphics/geometry';
import { render } from '../../src/graphics/render';
import { readScene } from '../../src/graphics/scene';
import { wordsOfDrawing } from '../../src/graphics/tex/words';
import { colourAt, pdf, sides, useFolder } from './figures';

const write = useFolder();
const tex = String.raw;

it("reads an Inkscape overlay: its graphic's pages, and the text over them", async () => {
  write('a.pdf', pdf(['1 0 0 rg 0 0 20 20 re f', '0 0 1 rg 180 0 20 20 re f']));
  const path = write(
    'a.pdf_tex',
    tex`\begin{picture}(1,0.5)%
      \put(0,0){\includegraphics[width=\unitlength,page=1]{figures/a.pdf}}%
      \put(0.5,0.25){\color[rgb]{0,0,0}\makebox(0,0)[lt]{\lineheight{1.25}\smash{\begin{tabular}[t]{l}$\sigma$ axis\end{tabular}}}}%
      \put(0,0){\includegraphics[width=\unitlength,page=2]{figures/a.pdf}}%
    \end{picture}`,
  );
  const { texts, marks } = await readScene({ path });
  expect(texts).toMatchObject([{ text: 'σ axis', box: { left: 100, bottom: 50 } }]);
  expect(marks).toHaveLength(2);
  const pixels = await render({ path }, 200);
  expect([colourAt(pixels, 0.05, 0.9), colourAt(pixels, 0.95, 0.9)]).toEqual(['#ff0000', '#0000ff']);
  expect(Math.min(...pixels.rgb.subarray(3 * 200 * 42, 3 * 200 * 50))).toBeLessThan(100);
});

it("reads gnuplot's LaTeX terminals", async () => {
  write('plot.pdf', pdf('0 0 m 9 9 l S'));
  const path = write(
    'plot.tex',
    tex`\begin{picture}(4000.00,2000.00)%
      \gplgaddtomacro\gplbacktext{\csname LTb\endcsname\put(600,1000){\makebox(0,0)[r]{\strut{}$10^{-2}$}}%
        \put(200,1000){\rotatebox{-270}{\makebox(0,0){\strut{}Error}}}}%
      \put(0,0){\includegraphics{plot}}%
    \end{picture}`,
  );
  const { texts } = await readScene({ path });
  expect(texts).toMatchObject([
    { text: '10^{-2}', angle: 0, box: { right: 30 } },
    { text: 'Error', angle: 90 },
  ]);
  expect(centreOf(texts[1]!.box)[1]).toBeCloseTo(50);
});

it('names the graphic that an overlay lacks', async () => {
  const path = write('a.pdf_tex', tex`\begin{picture}(1,1)\put(0,0){\includegraphics{lost.pdf}}\end{picture}`);
  await expect(readScene({ path })).rejects.toThrow('a.pdf_tex needs the graphic lost.pdf');
});

it("reads and draws matplotlib's PGF", async () => {
  const path = write(
    'a.pgf',
    tex`\begin{pgfpicture}%
\pgfpathrectangle{\pgfpointorigin}{\pgfqpoint{2in}{1in}}%
\pgfusepath{use as bounding box, clip}%
\begin{pgfscope}%
\definecolor{currentfill}{rgb}{1.0,0.0,0.0}%
\pgfsetfillcolor{currentfill}%
\pgfsys@defobject{currentmarker}{\pgfqpoint{0in}{0in}}{\pgfqpoint{0.25in}{0.25in}}{%
\pgfpathrectangle{\pgfqpoint{0in}{0in}}{\pgfqpoint{0.25in}{0.25in}}\pgfusepath{fill}}%
\begin{pgfscope}\pgfsys@transformshift{1in}{0.5in}\pgfsys@useobject{currentmarker}{}\end{pgfscope}%
\end{pgfscope}%
\pgftext[x=0.5in,y=0.25in,left,base]{\color{textcolor}\fontsize{8.0}{9.6}\selectfont \(\displaystyle {\ensuremath{-}2}\)}%
\end{pgfpicture}`,
  );
  const { marks, texts } = await readScene({ path });
  expect(marks.map(({ box }) => sides(box))).toEqual([[72, 18, 90, 36]]);
  expect(texts).toMatchObject([{ text: '-2', size: 8, box: { left: 36, bottom: 54 } }]);
  expect(colourAt(await render({ path }, 144), 0.56, 0.4)).toBe('#ff0000');
});

it('takes the words of a TikZ picture', () => {
  const words = wordsOfDrawing(tex`
    \node[draw, label={[red]above:Input}] (a) at ($(0,0)+(1,1)$) {Encoder\\ $\alpha$};
    \draw (a) -- node[midway] {feeds} (b) node {12};
    \matrix[matrix of nodes] {Left & |[red]| Right \\};
    \node {Encoder\\ $\alpha$};`);
  expect(words).toEqual(['Encoder α', 'Input', 'feeds', 'Left', 'Right']);
});
