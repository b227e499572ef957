/** What the reader knows of classes and packages that are not at hand, as definitions. An author's own come first. */
import { Source } from './excerpt';
import { Expander } from './expander';
import { lazy } from './lazy';
import type { Macros } from './macros';
import { GERMAN_SHORTHANDS } from './vocabulary';

/** These names are unusual enough to mean the same under any class, and each serves a family of classes. */
const ANYWHERE = String.raw`
  % INFORMS
  \def\FIGURE#1#2#3{#1\caption{#2}#3}
  % JMLR and PMLR
  \def\floatconts#1#2#3{#3#2\label{#1}}
  \def\includeimage{\includegraphics}
  \newcommand\includeteximage[2][]{\input{#2}}
  % APA
  \newcommand\fitfigure[2][]{\includegraphics{#2}}
  \let\fitbitmap\fitfigure
  % Biometrika
  \NewDocumentCommand\figurebox{m m m o}{\IfValueT{#4}{\includegraphics{#4}}}
  % American Meteorological Society
  \def\appendcaption#1#2{\caption{#2}}
  % bicaption
  \NewDocumentCommand\bisubcaptionbox{o m o m}{\subcaptionbox{#2}}
  % wrapfig
  \NewDocumentEnvironment{wrapfloat}{m o m o m}{\begin{#1}}{\end{#1}}
  % picinpar
  \def\csname begin:figwindow\endcsname[#1,#2,#3,#4]{\begin{figure}#3\caption{#4}\end{figure}}
  \def\csname end:figwindow\endcsname{}`;

export const knownMacros: () => Macros = lazy(() => {
  const expander = new Expander();
  expander.read(new Source('', ANYWHERE).excerpt);
  return expander.macros;
});

/** What loading one class or package defines. */
export function knownDefinitions(name: string, options: readonly string[]): string | null {
  if (name === 'ieeeaccess') {
    return String.raw`\NewDocumentCommand\Figure{o d() O{} m m}{\begin{figure}\includegraphics[#3]{#4}\caption{#5}\end{figure}}`;
  }
  const isGerman = [name, ...options].some((word) => /^(?:main=)?n?(?:german|austrian|swissgerman)$/.test(word));
  return isGerman ? String.raw`\def\csname ${GERMAN_SHORTHANDS}\endcsname{}` : null;
}
