import type { Definition } from './definitions';

export function words(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

export const REFERENCES = words(`ref Ref autoref Autoref cref Cref vref Vref fref Fref subref pageref cpageref Cpageref
  vpageref autopageref labelcref labelcpageref namecref nameCref lcnamecref nameref Nameref fullref prettyref zref zcref
  eqref figref Figref figureref hyperref FIG FIGSUPP`);
export const RANGE_REFERENCES = words('crefrange Crefrange vrefrange Vrefrange cpagerefrange Cpagerefrange');
export const HEADINGS = words(
  'part chapter section subsection subsubsection paragraph subparagraph addchap addsec prefacesection frametitle',
);
export const TITLES = words('title Title TITLE icmltitle mlsystitle aistatstitle articletitle papertitle thesistitle');
export const ABSTRACTS = words('abstract Abstract ABSTRACT');
export const CAPTIONS = words(`caption captionof captionabove captionbelow captionaboveof captionbelowof topcaption
  sidecaption figcaption bicaption subcaption captionbox`);
export const PANEL_COMMANDS = words('subfloat subfigure subcaptionbox subbottom subtop sidesubfloat');
export const GRAPHICS = words(`includegraphics includesvg includeinkscape adjincludegraphics adjustimage pgfimage
  epsfig psfig epsfbox epsffile plotone plottwo plotfiddle fig leftfig rightfig boxedfig rotatefig`);

/** Packages and classes that are not at hand define many more, such as `\Figureref`. */
export function isReference(name: string): boolean {
  return (
    REFERENCES.has(name) ||
    RANGE_REFERENCES.has(name) ||
    (/^[a-zA-Z]{2,12}[rR]efs?$/.test(name) && !/^(?:tnote|thanks|fn|cor|x?h)ref/.test(name))
  );
}

export function isCitation(name: string): boolean {
  return /^(?:[a-zA-Z]{0,7}[cC]ite[a-zA-Z]{0,10})$/.test(name) && !/style|color|form|name$/.test(name);
}

export function isFigureEnvironment(name: string): boolean {
  return /figure\*?$|^figurehere$/i.test(name) && !/^sub/.test(name);
}

/** A command of a class that is not at hand, such as `\rotcaption`, whose name says that it makes a caption. */
export function looksLikeCaption(name: string): boolean {
  return /[cC]aption$/.test(name) && !/^(?:phantom|no|tab|short|sub|set|make|list)/i.test(name);
}

/** Defined when `"a` stands for ä. */
export const GERMAN_SHORTHANDS = 'babel:german';

/** Commands that keep their usual meaning for the reader, however a paper or its class restyles them. */
const FIXED = new Set([
  ...HEADINGS,
  ...words(`begin end caption captionof subcaption label ref includegraphics input include title abstract item par cite
    footnote thanks maketitle usepackage graphicspath emph textbf textit texttt url href else fi and
    rmfamily sffamily ttfamily bfseries mdseries itshape normalfont`),
]);

/** The commands that the reader looks for, or that change what it will find. */
export const STRUCTURE = new Set([
  ...[REFERENCES, RANGE_REFERENCES, HEADINGS, TITLES, ABSTRACTS, CAPTIONS, PANEL_COMMANDS, GRAPHICS].flatMap((set) => [
    ...set,
  ]),
  ...words(`label input include import subimport subfile graphicspath def gdef edef xdef let newcommand renewcommand
    setboolean toggletrue togglefalse endinput addplot`),
]);

const FIGURE_PARTS = /\\(?:begin\{figure|includegraphics|ref\b|caption\b)/;

/** Whether to record a definition. A package's internals would only turn its commands into noise. */
export function isAuthorsToDefine({ name, macro }: Definition, inPackage: boolean): boolean {
  const environment = /^(?:begin|end):(.*)/.exec(name)?.[1];
  if (environment !== undefined) {
    if (/^(?:(?:sub|wrap)?figure\*?|table\*?|abstract|document|minipage|thebibliography)$/.test(environment))
      return false;
    return !inPackage || !macro.body.includes('@') || /\{figure/.test(macro.body);
  }
  if (FIXED.has(name)) return false;
  if (!inPackage) return true;
  // `\fig` and `\figref` are as likely to be a group's own as a journal's.
  if ((STRUCTURE.has(name) && !/^(?:fig|[fF](?:ig|igure)?ref)$/.test(name)) || isCitation(name) || name === 'Figure')
    return false;
  return (
    /^\\(?:let\\if[\w@]+\\)?if(?:true|false)$/.test(macro.body) ||
    !/\\\w*@/.test(macro.body) ||
    (FIGURE_PARTS.test(macro.body) && !name.includes('@'))
  );
}
