import fc from 'fast-check';
import { expect, test } from 'vitest';
import { escapeLatex } from '../../src/paper/escape';
import { locate } from '../../src/paper/locate';
import { plainText } from '../../src/paper/plain-text';
import { splitSentences } from '../../src/paper/sentences';
import { isValidLatex } from '../../src/paper/validate';
import { article, figure, readText, tex, UNSAVED } from './project';

const { macros } = readText(
  article(
    '',
    tex`\newacronym{cnn}{CNN}{convolutional network}\acrodef{SNR}{signal-to-noise ratio}\DeclareMathOperator{\tr}{tr}
  \newcommand{\R}{\ifmmode\mathbb{R}\else$\mathbb{R}$\fi}\let\oldph\phi\def\phi{\oldph}\newcommand{\tool}{\textsc{Gauge}\xspace}
  \DeclareSIUnit\eV{e\kern-0.05em V}\csdef{best}{42}`,
  ),
);

test.each([
  [tex`Caf\'e na\"{\i}ve \c{c}a Stra\ss e {\AA}ngstr\"om \v Skoda`, 'Café naïve ça Straße Ångström Škoda'],
  [
    tex`$\alpha \leq 10^{-3}$, $\Delta t$, $x_{\mathrm{max}}$, $\frac{a+b}{2}$, $30^\circ$`,
    'α ≤ 10⁻³, Δt, x_max, (a+b)/2, 30°',
  ],
  [tex`\(a^2\) and $b$$c_1$ then x_y`, 'a² and bc₁ then x_y'],
  [tex`Rain~\cite{a}, snow (\citealp[p.~2]{b}; \cite{c}) and hail \citep{d}.`, 'Rain, snow and hail.'],
  [tex`As in \cref{fig:a,fig:b} and Table~\ref{t}.`, 'As in Figures and Table.'],
  [tex`\Glspl{cnn}, \acrfull{cnn}, \acl{SNR}`, 'CNNs, convolutional network (CNN), signal-to-noise ratio'],
  [
    tex`\SI{9.8}{\metre\per\second\squared}, \qtyrange{1}{5}{\kHz}, \qty{5}{\percent}, \ang{3}`,
    '9.8 m/s², 1 to 5 kHz, 5%, 3°',
  ],
  [tex`\tool is in \R, \tool.`, 'Gauge is in R, Gauge.'],
  [tex`$\tr A$, $\phi$`, 'tr A, ϕ'],
  [
    tex`\textcolor{red}{Hot}\vspace{-2mm} {\bf and} \href{http://a.b/%20}{cold}\\[2pt]\url{a.b/~c_d} \verb|\x{|`,
    'Hot and cold a.b/~c_d \\x{',
  ],
  ["``A'' -- 5\\,\\% \\& more---% gone\n  so", '“A” – 5 % & more—so'],
  [tex`\alert<3>{Rain} \alt<2->{or}{and} \onslide<+->snow, $a\le b<2>c$`, 'Rain or snow, a≤ b<2>c'],
  [tex`\ion{Fe}{ii} at 5\farcs2, 3\unknown4, \tikz\draw (0,0) -- (1,0); dashed`, 'Fe II at 5.2″, 3 4, dashed'],
  [tex`\qty{7}{\mega\eV} (\cref{fig:a}; \citealt{b}), \csuse{best}`, '7 MeV (Figure), 42'],
  [tex`$\alpha\eV$, \bf\iftrue x\fi`, 'αe V, x'],
  ['雨很大，\n雪 很小 (Rain)', '雨很大，雪很小 (Rain)'],
  [tex`\constructor \toString{a} \textbf{unclosed`, 'a unclosed'],
])('plain text of %s', (latex, text) => expect(plainText(latex, macros)).toBe(text));

test.each([
  [tex`\textbf{Lead. Still lead.}|Next $a. B$ here.|Last`],
  [tex`Shown by J. Doe et al. in Fig. 2 vs. Eq.~3.|It takes 5 ms.|See Appendix B.|Roe et al. (2011) agree.`],
  [tex`Is it (really?)|Yes, e.g.\ Rye.|So \[ x = 1. \]|Then it ends.\cite{a}|Done.`],
  ['Am 3. Mai fiel z. B. Regen, d. h. Wasser (s. Abb. 3).|Es waren 12.|Dann nichts.'],
  ['Siehe z.B. Abb. 3.|Über allem.'],
])('sentences of %s', (marked) => expect(splitSentences(marked.replaceAll('|', ' '))).toEqual(marked.split('|')));

test('Chinese sentences need no space between them', () => {
  expect(splitSentences('雨很大。雪很小！')).toEqual(['雨很大。', '雪很小！']);
});

test.each([
  ['50% of a_b & #1 {x} $5', tex`50\% of a\_b \& \#1 \{x\} \$5`],
  ['×10^{−3} µm', tex`$\times10^{-3}$ $\mu$m`],
  ['α_{max} ≤ 25 °C m²', tex`$\alpha_{\mathrm{max}}$ $\leq$ 25 $^\circ$C m$^{2}$`],
])('escapes %s', (text, latex) => expect(escapeLatex(text)).toBe(latex));

test('any text escapes to valid LaTeX', () => {
  const piece = fc.constantFrom(...'\\{}$&#^_~%<| \nα°′²₁−×√éa1'.split(''), '^{2}', '_{i j}', '^{α%}', '^{}');
  fc.assert(
    fc.property(fc.array(piece), (pieces) => isValidLatex(escapeLatex(pieces.join('')))),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  tex`$x \in [0, 1[$ `.repeat(40),
  tex`\ref{a_b} 5\% \(\left(x_i^2\right]\) $\text{a $b$}$`,
  `$${'('.repeat(200)}$`,
  tex`\SI{5}{m^2}`,
])('valid: %s', (latex) => expect(isValidLatex(latex)).toBe(true));

test.each([
  '{a',
  'a}{',
  '$a',
  'a & b',
  'a_b',
  '5% more',
  '#1',
  'a\n\nb',
  'a\\',
  tex`a\par b`,
  tex`\alpha`,
  '$x^$',
  '$x^1^2$',
  tex`$\left( x$`,
  tex`\ref`,
])('not valid: %s', (latex) => expect(isValidLatex(latex)).toBe(false));

test('locates the figure under the cursor or behind a reference', () => {
  const text = article(
    tex`Text \cref{fig:a,p}. ${figure('a')}\begin{figure}\subfloat[P\label{p}]{x}\label{fig:b}\end{figure}`,
  );
  const paper = readText(text);
  const at = (word: string): unknown[] => {
    const found = locate(paper, UNSAVED, text.indexOf(word) + 1);
    return [found?.figure.label?.name, found?.panel?.label?.name, found?.reference?.label];
  };
  expect(at('Text')).toEqual([undefined, undefined, undefined]);
  expect(at('cref')).toEqual(['fig:a', undefined, 'fig:a']);
  expect(at(',p}')).toEqual(['fig:b', 'p', 'p']);
  expect(at('About')).toEqual(['fig:a', undefined, undefined]);
  expect(at('{x}')).toEqual(['fig:b', 'p', undefined]);
});
