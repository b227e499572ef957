import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { article, figure, readProject, readText, summaryOf, tex } from './project';

const labelsOf = (body: string, preamble = ''): unknown[] =>
  readText(article(body, preamble)).figures.map(({ label }) => label?.name);
const [A, B] = [figure('a'), figure('b')];

describe('conditionals', () => {
  test.each([
    [tex`\newif\iflong`, tex`\iflong ${A}\else ${B}\fi`],
    [tex`\newif\iflong\longtrue`, tex`\iflong ${B}\else ${A}\fi`],
    [tex`\newif\iflong\longtrue`, tex`\iflong ${B}\fi \longfalse \iflong ${A}\fi`],
    [tex`\newif\iflong`, tex`\unless\iflong ${B}\else ${A}\fi`],
    [tex`\newif\iflong`, tex`\iffalse \iflong x \fi $p \iff q$ \ifthenelse{1=1}{}{} ${A}\fi ${B}`],
    [tex`\newif\iflong`, tex`\iflong{${A}}\fi ${B}`],
    [tex`\let\iflong\iffalse`, tex`\iflong ${A}\fi ${B}`],
    [tex`\newif\iflong\newcommand{\extra}[1]{\iflong #1\fi}`, tex`\extra{${A}} ${B}`],
    ['', tex`\if0 ${A}\fi ${B}`],
    ['', tex`\if01 ${A}\else ${B}\fi`],
    [tex`\def\version{2}`, tex`\ifnum\version>1 ${B}\else ${A}\fi`],
    [tex`\def\version{1}`, tex`\ifcase\version ${A}\or ${B}\else ${A}\fi`],
    ['', tex`\ifdefined\arxiv ${A}\else ${B}\fi`],
    [tex`\def\arxiv{}`, tex`\ifx\arxiv\undefined ${A}\else ${B}\fi`],
    [tex`\newboolean{long}\setboolean{long}{true}`, tex`\ifthenelse{\boolean{long}}{${B}}{${A}}`],
    [tex`\def\venue{x}`, tex`\ifthenelse{\equal{\venue}{y}}{${A}}{${B}}`],
    [tex`\newtoggle{long}\toggletrue{long}`, tex`\iftoggle{long}{${B}}{${A}}`],
    [tex`\newbool{long}`, tex`\ifbool{long}{${A}}{${B}}`],
    ['', tex`\IfFileExists{absent.tex}{${A}}{${B}}`],
    [tex`\excludecomment{cut}`, tex`\begin{cut}${A}\end{cut}${B}`],
    [tex`\NewEnviron{cut}{}`, tex`\begin{cut}${A}\end{cut}${B}`],
    [tex`\newenvironment{cut}{\comment}{\endcomment}`, tex`\begin{cut}${A}\end{cut}${B}`],
    [tex`\lstnewenvironment{code}{}{}`, tex`\begin{code}${A}\end{code}${B}`],
    [tex`\long\def\ignore#1{}`, tex`\ignore{${A}}${B}`],
    [tex`\newcommand{\unused}{${A}}`, B],
  ])('%s %#', (preamble, body) => expect(labelsOf(body, preamble)).toEqual(['fig:b']));

  test('both branches are read where only TeX could tell', () => {
    expect(labelsOf(tex`\ifdim\textwidth>10cm ${A}\else ${B}\fi`)).toEqual(['fig:a', 'fig:b']);
  });
});

describe('ways to make a figure', () => {
  const inner = tex`\includegraphics{a}\caption{Rain.}\label{fig:a}`;
  const made = tex`\begin{figure}\includegraphics{#1}\caption{#2}\label{fig:#1}\end{figure}`;
  test.each([
    [
      tex`\newenvironment{plot}[1][t]{\begin{figure}[#1]\centering}{\end{figure}}`,
      tex`\begin{plot}[h]${inner}\end{plot}`,
    ],
    [tex`\newenvironment{plot}{\figure}{\endfigure}`, tex`\begin{plot}${inner}\end{plot}`],
    [
      tex`\newenvironment{plot}[2]{\def\cap{#1}\def\lab{#2}\begin{figure}}{\caption{\cap}\label{\lab}\end{figure}}`,
      tex`\begin{plot}{Rain.}{fig:a}\includegraphics{a}\end{plot}`,
    ],
    [
      tex`\NewDocumentEnvironment{plot}{O{t} m m}{\begin{figure}[#1]}{\caption{#2}\label{#3}\end{figure}}`,
      tex`\begin{plot}{Rain.}{fig:a}\includegraphics{a}\end{plot}`,
    ],
    [
      tex`\NewEnviron{plot}[1]{\begin{figure}\BODY\caption{#1}\label{fig:a}\end{figure}}`,
      tex`\begin{plot}{Rain.}\includegraphics{a}\end{plot}`,
    ],
    [tex`\def\plot#1#2{${made}}`, tex`\plot{a}{Rain.}`],
    [tex`\def\plot[#1]#2;{${made}}`, tex`\plot[a]Rain.;`],
    [tex`\def\plot#1#2{${made}}\let\p\plot`, tex`\p{a}{Rain.}`],
    [tex`\def\plot#1#2{${made}}\newcommand{\p}{\plot}`, tex`\p{a}{Rain.}`],
    [tex`\newcommand{\p}[1]{\plot{#1}{Rain.}}\newcommand*\plot[2]{${made}}`, tex`\p{a}`],
    [
      tex`\NewDocumentCommand{\plot}{s o m m}{\IfBooleanTF{#1}{\begin{figure*}}{\begin{figure}}\includegraphics{#3}\IfValueTF{#2}{\caption[#2]{#4}}{\caption{#4}}\label{fig:#3}\IfBooleanTF{#1}{\end{figure*}}{\end{figure}}}`,
      tex`\plot*{a}{Rain.}`,
    ],
    [
      tex`\def\bfig{\begin{figure}}\def\efig{\end{figure}}\let\img\includegraphics`,
      tex`\bfig\img[width=1cm]{a}\caption{Rain.}\label{fig:a}\efig`,
    ],
    [
      tex`\makeatletter\newcommand\figcap{\def\@captype{figure}\caption}\makeatother`,
      tex`\begin{center}\includegraphics{a}\figcap{Rain.}\label{fig:a}\end{center}`,
    ],
    [
      tex`\makeatletter\let\@old\@maketitle\renewcommand{\@maketitle}{\@old\includegraphics{a}\captionof{figure}{Rain.}\label{fig:a}}\makeatother`,
      tex`\maketitle`,
    ],
    ['', tex`\begin{center}\captionsetup{type=figure}${inner}\end{center}`],
    ['', tex`Some text here.` + '\n\n' + tex`{\centering\includegraphics{a}\captionof{figure}{Rain.}\label{fig:a}}`],
    [
      '',
      tex`\begin{table}\begin{minipage}{1cm}\caption{T}\end{minipage}\begin{minipage}{1cm}\includegraphics{a}\captionof{figure}{Rain.}\label{fig:a}\end{minipage}\end{table}`,
    ],
    [
      '',
      tex`\begin{figure}\begin{minipage}{1cm}\captionof{table}{T}\label{tab:t}\end{minipage}\begin{minipage}{1cm}${inner}\end{minipage}\end{figure}`,
    ],
    ['', tex`\begin{marginfigure}[1cm]${inner}\end{marginfigure}`],
    [tex`\begin{teaserfigure}${inner}\end{teaserfigure}`, ''],
    [tex`\teaser{${inner}}`, ''],
    ['', tex`\begin{figure}\captionbox{Rain.\label{fig:a}}[3cm]{\includegraphics{a}}\end{figure}`],
    [
      '',
      tex`\begin{figure}\floatbox[{\capbeside}]{figure}[\FBwidth]{\caption{Rain.}\label{fig:a}}{\includegraphics{a}}\end{figure}`,
    ],
    ['', tex`\begin{figure}\sidecaption[t]\includegraphics{a}\caption{Rain.}\label{fig:a}\end{figure}`],
    ['', tex`\begin{figure}\sidecaption{\includegraphics{a}}\caption{Rain.}\label{fig:a}\end{figure}`],
    ['', tex`\begin{figure}\sidecaption{Rain.\label{fig:a}}\includegraphics{a}\end{figure}`],
    ['', tex`\begin{figure}\begin{sidecaption}{Rain.}[fig:a]\includegraphics{a}\end{sidecaption}\end{figure}`],
    ['', tex`\begin{figure}${inner}\caption*{Source: us.}\end{figure}`],
    [
      '',
      tex`\begin{figure}\begin{minipage}{1cm}\begin{figure}[H]\includegraphics{a}\end{figure}\end{minipage}\caption{Rain.}\label{fig:a}\end{figure}`,
    ],
    ['', tex`\begin {figure}\includegraphics*[0,0][1,1]{a}\caption [R] {Rain.}\label {fig:a}\end {figure}`],
    ['', tex`\begin{figure}\foreach \n in {a}{\includegraphics{\n}}\caption{Rain.}\label{fig:a}\end{figure}`],
    [
      '',
      tex`\begin{frame}{Weather}\begin{figure}\includegraphics<2->[width=1cm]{a}\caption{Rain.}\label{fig:a}\end{figure}\end{frame}`,
    ],
    ['', tex`\begin{figure}\FIGURE{\includegraphics{a}}{Rain.\label{fig:a}}{A note.}\end{figure}`],
    ['', tex`\begin{figure}\floatconts{fig:a}{\caption{Rain.}}{\includeimage[width=1cm]{a}}\end{figure}`],
    ['', tex`\begin{figure}\caption{Rain.}\label{fig:a}\fitfigure{a}\end{figure}`],
    ['', tex`\begin{figure}\figurebox{20pc}{25pc}{}[a]\appendcaption{A1}{Rain.}\label{fig:a}\end{figure}`],
    ['', tex`\begin{figure}\includegraphics{a}\rotcaption{Rain.}\encaption{Regen.}\label{fig:a}\end{figure}`],
    ['', tex`\begin{figure}\includegraphics{a}\sourcecaption{Ours.}\caption{Rain.}\label{fig:a}\end{figure}`],
    ['', tex`\begin{figure}\includegraphics{a}\bicaption[fig:a]{R}{Rain.}{Fig.}{Regen.}\end{figure}`],
    ['', tex`\begin{figwindow}[0,r,\includegraphics{a},{Rain.\label{fig:a}}] Text. \end{figwindow}`],
    ['', tex`\begin{wrapfloat}{figure}{r}{5cm}${inner}\end{wrapfloat}`],
    ['', tex`\begin{scheme}${inner}\end{scheme}\begin{sidewaystable}\includegraphics{a}\caption{T}\end{sidewaystable}`],
    [tex`\def\FIGURE#1{\begin{figure}#1\end{figure}}`, tex`\FIGURE{${inner}}`],
    [tex`\LoadClass{ieeeaccess}`, tex`\Figure[t!](topskip=0pt)[width=1cm]{a}{Rain.\label{fig:a}}`],
  ])('%s %s', (preamble, body) => {
    const { figures, problems } = summaryOf({ 'main.tex': article(body, preamble), 'a.png': '' });
    expect(figures).toMatchObject([{ label: 'fig:a', caption: 'Rain.', graphics: ['a.png'] }]);
    expect(problems).toEqual([]);
  });

  test.each([
    tex`\caption{A}\label{fig:a}\includegraphics{a}\caption{B}\label{fig:b}\includegraphics{b}`,
    tex`\includegraphics{a}\caption{A}\label{fig:a}\vspace{1cm}\includegraphics{b}\caption{B}\label{fig:b}`,
    tex`\parbox{1cm}{\includegraphics{a}\caption{A}\label{fig:a}}\parbox{1cm}{\caption{B}\label{fig:b}\includegraphics{b}}`,
    tex`\begin{floatrow}\ffigbox{\caption{A}\label{fig:a}}{\includegraphics{a}}\ffigbox{\caption{B}\label{fig:b}}{\includegraphics{b}}\end{floatrow}`,
    tex`\captionbox{A\label{fig:a}}{\includegraphics{a}}\captionbox{B\label{fig:b}}{\includegraphics{b}}`,
    tex`\begin{minipage}{1cm}\includegraphics{a}\end{minipage}\begin{minipage}{1cm}\includegraphics{b}\end{minipage}\par\begin{minipage}{1cm}\caption{A}\label{fig:a}\end{minipage}\begin{minipage}{1cm}\caption{B}\label{fig:b}\end{minipage}`,
    tex`\parbox{1cm}{\includegraphics{a}\caption{A}\label{fig:a}}\caption{B}\label{fig:b}\includegraphics{b}`,
    tex`\parbox{1cm}{\captionof{table}{T}}\includegraphics{a}\caption{A}\label{fig:a}\parbox{1cm}{\includegraphics{b}\caption{B}\label{fig:b}}`,
  ])('two in one float: %s', (body) => {
    const { figures } = summaryOf({
      'main.tex': article(tex`\begin{figure}${body}\end{figure}`),
      'a.png': '',
      'b.png': '',
    });
    expect(figures).toMatchObject([
      { label: 'fig:a', caption: 'A', graphics: ['a.png'] },
      { label: 'fig:b', caption: 'B', graphics: ['b.png'] },
    ]);
  });

  test('a boxed listing does not take the picture beside it', () => {
    const listing = tex`\begin{minipage}{1cm}\begin{verbatim}x\end{verbatim}\caption{A}\end{minipage}`;
    const { figures } = readText(article(tex`\begin{figure}${listing}\includegraphics{b}\caption{B}\end{figure}`));
    expect(figures.map(({ graphics }) => graphics.map(({ name }) => name))).toEqual([[], ['b']]);
  });

  test('a figure that is never closed costs the next one nothing', () => {
    const paper = readText(article(tex`\begin{figure}\caption{Half \label{fig:a}` + `\n\nText goes on.\n${B}`));
    expect(paper.figures.map(({ caption }) => caption?.text)).toEqual(['Half', 'About b.']);
    expect(paper.problems[0]?.message).toContain('never closed');
  });
});

describe('panels', () => {
  const each = (panel: (name: string) => string): string => panel('a') + panel('b');
  test.each([
    each((n) => tex`\subcaptionbox{${n}\label{${n}}}[1cm]{\includegraphics{${n}}}`),
    each((n) => tex`\begin{minipage}{1cm}\includegraphics{${n}}\subcaption{${n}}\label{${n}}\end{minipage}`),
    each((n) => tex`\begin{subcaptionblock}{1cm}\includegraphics{${n}}\caption{${n}}\label{${n}}\end{subcaptionblock}`),
    each((n) => tex`\includegraphics{${n}}\subcaption{${n}}\label{${n}}`),
    each((n) => tex`\subbottom[${n}\label{${n}}]{\includegraphics{${n}}}`),
    tex`\gridline{${each((n) => tex`\fig{${n}}{1cm}{${n}\label{${n}}}`)}}`,
    tex`\begin{subfloatrow}${each((n) => tex`\ffigbox{\includegraphics{${n}}}{\caption{${n}}\label{${n}}}`)}\end{subfloatrow}`,
  ])('%s', (panels) => {
    const { figures } = readText(
      article(tex`See \ref{b}. \begin{figure}${panels}\caption{Both.}\label{fig:both}\end{figure}`),
    );
    expect(figures).toMatchObject([
      { label: { name: 'fig:both' }, caption: { text: 'Both.' }, mentions: [{ labels: ['b'] }] },
    ]);
    expect(figures[0]?.panels).toMatchObject(
      ['a', 'b'].map((name) => ({ label: { name }, caption: { text: name }, graphics: [{ name }] })),
    );
  });
});

describe('mentions', () => {
  test.each(
    tex`\vref{fig:a} \Vref{fig:a} \hyperref[fig:a]{it} \autoref*{fig:a} \Cref{x,fig:a} \labelcref{fig:a} \pageref{fig:a} \subref*{fig:a} \nameref{fig:a} \Figureref{fig:a} \FIG{a} \see{a} \r{fig:a}`.split(
      ' ',
    ),
  )('%s', (reference) => {
    const preamble = tex`\NewDocumentCommand{\see}{m}{Fig.~\ref{fig:#1}}\let\r\ref`;
    const [only] = readText(article(`First. Rain is in ${reference} here. Last.\n${A}`, preamble)).figures;
    expect(only?.mentions).toMatchObject([
      { latex: `Rain is in ${reference} here.`, before: [{ text: 'First.' }], after: [{ text: 'Last.' }] },
    ]);
  });

  test.each([tex`Figures~\ref{fig:a}--\ref{fig:c}`, tex`Figs.~\ref{fig:a} to \ref{fig:c}`])(
    '%s covers the figure between',
    (range) => {
      const { figures } = readText(article(`${range} agree.\n${A}${B}${figure('c')}`));
      expect(figures.map(({ mentions }) => mentions.length)).toEqual([1, 1, 1]);
    },
  );

  test('headings, items, notes and floats bound or interrupt a sentence', () => {
    const body = tex`\section{Rain}\label{s} It falls in \ref{fig:a}\footnote{As \ref{fig:a} says. Twice.} ${A} all day. \begin{itemize}\item One \ref{fig:a} \item Two\end{itemize}`;
    const [only] = readText(article(body)).figures;
    expect(only?.mentions.map(({ latex }) => latex)).toEqual([
      tex`It falls in \ref{fig:a} all day.`,
      tex`As \ref{fig:a} says.`,
      tex`One \ref{fig:a}`,
    ]);
    expect(only?.section?.text).toBe('Rain');
  });

  test('sentences inside one long group count apart, and are balanced', () => {
    const [only] = readText(article(tex`\textcolor{red}{See \ref{fig:a}. Also \ref{fig:a}.}${A}`)).figures;
    expect(only?.mentions.map(({ latex }) => latex)).toEqual([tex`See \ref{fig:a}.`, tex`Also \ref{fig:a}.`]);
  });

  test('the paragraphs on either side, and the keys and commands in use', () => {
    const paper = readText(article(`Far.\n\nBefore \\citep[p.~1]{x, y}.\n\n${A}\nAfter \\emph{it}.\n\nFarther.`));
    expect(paper.figures[0]).toMatchObject({ before: [{ text: 'Before.' }], after: [{ text: 'After it.' }] });
    expect([...paper.citations]).toEqual(['x', 'y']);
    expect(paper.commands).toContain('emph');
  });
});

describe('graphics', () => {
  const found = (preamble: string, name: string, files: string[], more = {}): unknown =>
    summaryOf({
      'main.tex': article(figure(name), preamble),
      ...Object.fromEntries(files.map((file) => [file, ''])),
      ...more,
    }).figures[0]?.graphics;

  test('\\DeclareGraphicsExtensions sets the order', () => {
    expect(found(tex`\DeclareGraphicsExtensions{.jpg, .pdf}`, 'a', ['a.pdf', 'a.jpg'])).toEqual(['a.jpg']);
  });

  test('a local package and class give settings and macros', () => {
    const more = {
      'style/lab.sty': tex`\DeclareOption{grey}{\def\kind{grey}}\DeclareOption{colour}{\def\kind{colour}}\RequirePackage{paths}`,
      'paths.sty': tex`\graphicspath{{art/}}\renewcommand\caption{\@dblarg\@caption}`,
    };
    expect(
      found(tex`\usepackage[grey]{style/lab}`, tex`\kind/a`, ['art/grey/a.pdf', 'art/colour/a.pdf'], more),
    ).toEqual(['art/grey/a.pdf']);
  });

  test('letter case and Unicode form matter only when there is a choice', () => {
    expect(found('', 'Figs/Rain.png', ['figs/rain.PNG'])).toEqual(['figs/rain.PNG']);
    expect(found('', 'é'.normalize('NFC'), ['é.pdf'.normalize('NFD')])).toHaveLength(1);
  });

  test('a redefinition ends with its group', () => {
    const body = tex`{\renewcommand{\dir}{y}${figure(tex`\dir/a`)}}${figure(tex`\dir/a`)}{\gdef\dir{y}}${figure(tex`\dir/a`)}`;
    const { figures } = summaryOf({ 'main.tex': article(body, tex`\def\dir{x}`), 'x/a.png': '', 'y/a.png': '' });
    expect(figures.flatMap(({ graphics }) => graphics)).toEqual(['y/a.png', 'x/a.png', 'y/a.png']);
  });

  test('page, trim and angle', () => {
    const body = tex`\begin{figure}\includegraphics[page=2, trim={1in 0 2 3bp}, clip, angle=-90]{a}\end{figure}`;
    const { figures } = readProject({ 'main.tex': article(body), 'a.pdf': '' });
    expect(figures[0]?.graphics[0]?.file).toMatchObject({ page: 2, trim: [72, 0, 2, 3], angle: -90 });
  });

  test('a drawing comes with the tables and macros that it uses', () => {
    const preamble =
      tex`\def\unit{mm}\pgfplotstableread{x y}\data` + '\n' + tex`\begin{filecontents}{d.dat}1 2\end{filecontents}`;
    const { figures } = readText(
      article(tex`\begin{figure}\begin{tikzpicture}\unit{} d.dat\end{tikzpicture}\end{figure}`, preamble),
    );
    expect(figures[0]?.drawings[0]?.latex).toMatch(/filecontents.*1 2.*pgfplotstableread\{x y\}\\data.*mm\{\} d\.dat/s);
  });
});

describe('files', () => {
  const thesis = { 'main.tex': article(tex`\include{a}\include{b}`, tex`\includeonly{b}`), 'a.tex': A, 'b.tex': B };

  test('\\includeonly leaves chapters out, unless one of them is open', () => {
    expect(readProject(thesis)).toMatchObject({ partial: true, figures: [{ label: { name: 'fig:b' } }] });
    expect(readProject(thesis, 'a.tex').figures).toHaveLength(2);
  });

  test.each([
    ['a root next door', { 'root/thesis.tex': article(tex`\input{../text/a}`) }, 'root/thesis.tex'],
    [
      'a root of includes only',
      { 'all.tex': tex`\input{head}\input{text/a}`, 'head.tex': tex`\documentclass{book}\begin{document}` },
      'all.tex',
    ],
    [
      'a root that has it commented out',
      { 'main.tex': article('% \\input{text/a}'), 'other.tex': article(tex`\inputfrom{text/}{a}`) },
      'other.tex',
    ],
    ['no root', {}, 'text/a.tex'],
  ])('%s', (_, files, root) => {
    expect(summaryOf({ ...files, 'text/a.tex': A }, 'text/a.tex')).toMatchObject({
      root,
      figures: [{ label: 'fig:a' }],
    });
  });

  test('a paper that is compiled from the folder above its root', () => {
    const files = {
      'book/main.tex': article(tex`\input{book/one}`),
      'book/one.tex': figure('plots/a'),
      'plots/a.png': '',
    };
    expect(summaryOf(files, 'book/one.tex')).toMatchObject({
      root: 'book/main.tex',
      figures: [{ graphics: ['plots/a.png'] }],
      problems: [],
    });
  });

  test('a chapter that its declared root does not include yet still gets its macros', () => {
    const files = {
      'main.tex': article('', tex`\def\tool{Gauge}`),
      'a.tex': `% !TeX root = main\n${figure('a', tex`\tool.`)}`,
    };
    expect(summaryOf(files, 'a.tex')).toMatchObject({ root: 'main.tex', figures: [{ caption: 'Gauge.' }] });
  });

  test('a standalone picture is a graphic, and its \\end{document} ends nothing', () => {
    const picture = tex`\documentclass{standalone}\begin{document}\begin{tikzpicture}\end{tikzpicture}\end{document}`;
    const main = article(tex`\begin{figure}\includestandalone[width=1cm]{p}\end{figure}${B}`);
    expect(summaryOf({ 'main.tex': main, 'p.tex': picture }, 'p.tex').figures).toMatchObject([
      { graphics: ['p.tex'] },
      { label: 'fig:b' },
    ]);
  });
});

test.each([
  [tex`\title{Old}\title[S]{Rain\footnote{x}}`, tex`\maketitle\begin{abstract}Wet.\end{abstract}\title{Supplement}`],
  [tex`\def\paperTitle{Rain}`, tex`\chapter*{Abstract}Wet.\chapter{One}`],
  [tex`\Title{Rain}`, tex`\textbf{Abstract.} Wet.` + '\n\nMore.'],
  [tex`\title{Rain}\abstract{}{Wet.}{}{}{}`, ''],
])('title and abstract: %s', (preamble, body) => {
  expect(readText(article(body, preamble))).toMatchObject({ title: { text: 'Rain' }, abstract: { text: 'Wet.' } });
});

describe('theses', () => {
  const page = (content: string): string => tex`\begin{titlepage}${content}\end{titlepage}`;
  test.each([
    tex`\thusetup{degree = doctor, title = {On Rain}, title* = {Other}}`,
    page(tex`{\Huge University of Nowhere\par}{\LARGE\bfseries On \\ Rain\par}{\Large A. Student}`),
    page(tex`\Large A. Student \Huge \textbf{On Rain} \vspace{1cm} \LARGE A subtitle`),
    tex`\def\TITLE{00_title}` + page(tex`\fontsize{36}{40}\selectfont\par{On Rain}\fontsize{18}{20}\selectfont by me`),
  ])('the title in %s', (body) => expect(readText(article(body)).title?.text).toBe('On Rain'));

  test.each([
    [tex`\addchap*{Kurzfassung} Rain. \chapter{One}`, 'Rain.'],
    [tex`\chapter*{Summary} Rain. \chapter{One}`, 'Rain.'],
    [tex`\chapter{One} \section{Summary} Rain.`, undefined],
  ])('the abstract in %s', (body, text) => expect(readText(article(body)).abstract?.text).toBe(text));

  test(tex`\input@path finds chapters and graphics`, () => {
    const main = article(tex`\input{one}`, tex`\makeatletter\def\input@path{{text/}{art/}}\makeatother`);
    const { figures } = summaryOf({ 'main.tex': main, 'text/one.tex': A, 'art/a.png': '' });
    expect(figures).toMatchObject([{ file: 'text/one.tex', graphics: ['art/a.png'] }]);
  });

  test('a caption of style without words is empty', () => {
    const preamble = tex`\newcommand{\titled}[2]{\caption[#1]{\textbf{#1} #2}}`;
    const body = tex`\begin{figure}\titled{}{}\end{figure}${figure('a', tex`\cite{a}`)}`;
    expect(readText(article(body, preamble)).figures.map(({ caption }) => caption?.latex)).toEqual(['', tex`\cite{a}`]);
  });
});

test('an encoding that is not declared is named as the cause of garbled text', () => {
  const chinese = iconv.encode(article('各种杯子的保温时间。'), 'gbk');
  const problemsOf = (source: Buffer): unknown => summaryOf({ 'main.tex': source }).problems;
  expect(problemsOf(chinese)).toMatchObject([{ line: 4, message: expect.stringContaining('another encoding') }]);
  expect(problemsOf(Buffer.concat([Buffer.from('% !TeX encoding = GBK\n'), chinese]))).toEqual([]);
  expect(problemsOf(Buffer.from(article('Größe, «créée» ××××××'), 'latin1'))).toEqual([]);
});

test('a mention in text without a full stop is bounded', () => {
  const [mention] = readText(article(`${'word '.repeat(30_000)}\\ref{fig:a} rain ${A}`)).figures[0]?.mentions ?? [];
  expect(mention?.text).toMatch(/^[a-z ]{1,50000} rain$|^rain$/);
});
