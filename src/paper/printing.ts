/** How the commands that have no symbol of their own are printed. */
import { words } from './vocabulary';

/** How many leading arguments of a command are not printed where it stands. */
export const UNPRINTED = new Map(
  [
    `label thanks footnote footnotetext index vspace hspace color todo marginpar phantom hphantom vphantom
     includegraphics Description captionsetup pagestyle thispagestyle bibliography bibliographystyle tnoteref
     thanksref fnref corref titlenote textcolor colorbox href hyperlink hypertarget raisebox scalebox rotatebox
     parbox foreignlanguage selectlanguage linespread fontfamily fontseries fontshape cline cmidrule mintinline
     tikzset pgfplotsset keywords author date affiliation address email deleted glsadd nocite stepcounter
     refstepcounter epsscale`,
    'setlength addtolength setcounter addtocounter fontsize rule resizebox fcolorbox multicolumn multirow markboth nomenclature',
    'addcontentsline definecolor',
  ].flatMap((names, index) => [...words(names)].map((name) => [name, index + 1] as const)),
);
export const SPACES = words(
  'quad qquad newline linebreak par item and hfill vfill enspace thinspace space nobreakspace smallskip medskip bigskip hspace vspace',
);
export const OPERATORS = words(
  'log ln lg exp sin cos tan sinh cosh tanh arcsin arccos arctan min max sup inf lim det arg dim deg Pr mod bmod',
);
export const CONTROL_SYMBOLS: Record<string, string> = {
  '\\': ' ',
  ',': ' ',
  ';': ' ',
  ':': ' ',
  '|': '‖',
  '-': '',
  '/': '',
  '!': '',
  '@': '',
};
export const REFERENCE_NAMES: [prefix: RegExp, name: string][] = [
  [/^(?:sub)?f(?:ig|[:_-])/i, 'Figure'],
  [/^abb/i, 'Abbildung'],
  [/^(?:tab|tbl)/i, 'Table'],
  [/^eq/i, 'Equation'],
  [/^(?:sub|s)?sec/i, 'Section'],
  [/^ch/i, 'Chapter'],
  [/^app/i, 'Appendix'],
  [/^alg/i, 'Algorithm'],
];
/** Astronomers set the unit over the decimal point: `5\farcs2`. */
export const FRACTIONS_OF = new Map(Object.entries({ farcs: '″', farcm: '′', fdg: '°' }));
export const LIGATURES = new Map(Object.entries({ '---': '—', '--': '–', '``': '“', "''": '”', '`': '‘' }));
