import { Cursor, keyValues, Latex, tidy } from './cursor';
import { constant, NO_VALUE, signatureOf, type Macros } from './macros';
import type { Macro, Parameter } from './types';

export interface Definition {
  /** A control word, or `begin:NAME`, `end:NAME`, `short:KEY`, `long:KEY` or `toggle:NAME`. */
  readonly name: string;
  readonly macro: Macro;
}

export interface DefinitionContext {
  readonly macros: Macros;
  expandAll(latex: string): string;
}

type DefinitionReader = (cursor: Cursor, context: DefinitionContext) => Definition[];

const MAX_PARAMETERS = 9;

const newCommand = named((cursor) => withBody(latexParameters(cursor), cursor));
const documentCommand = named((cursor) => withBody(xparseParameters(cursor.word()), cursor));
const def = named((cursor) => withBody(texParameters(cursor), cursor));

const edef: DefinitionReader = (cursor, context) =>
  def(cursor, context).map(({ name, macro }) => ({ name, macro: { ...macro, body: context.expandAll(macro.body) } }));

const defByName: DefinitionReader = (cursor, context) => {
  const name = context.expandAll(cursor.word());
  const macro = withBody(texParameters(cursor), cursor);
  return macro ? [{ name, macro }] : [];
};

const alias = named((cursor, { macros }) => {
  cursor.take('=');
  const meaning = cursor.word();
  return macros.get(meaning.slice(1)) ?? constant(meaning);
});

const newIf: DefinitionReader = (cursor) => {
  const name = cursor.word().slice('\\if'.length);
  return newSwitch(name);
};

const acronym: DefinitionReader = (cursor) => {
  cursor.optional();
  return glossaryEntry(cursor.word(), cursor.word(), cursor.word());
};

const acro: DefinitionReader = (cursor) => {
  const key = cursor.word();
  return glossaryEntry(key, cursor.latex.slice(cursor.optional()) || key, cursor.word());
};

const keyedEntry: DefinitionReader = (cursor) => {
  const key = cursor.word();
  const fields = keyValues(cursor.word());
  const short = fields.get('short') ?? fields.get('text') ?? fields.get('name') ?? key;
  return glossaryEntry(key, short, fields.get('long') ?? short);
};

const READERS: [names: string, reader: DefinitionReader][] = [
  ['newcommand renewcommand DeclareRobustCommand newrobustcmd renewrobustcmd', newCommand],
  ['providecommand providerobustcmd', unlessDefined(newCommand)],
  ['NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand NewExpandableDocumentCommand', documentCommand],
  ['ProvideDocumentCommand', unlessDefined(documentCommand)],
  ['def gdef', def],
  ['edef xdef', edef],
  ['csdef csgdef', defByName],
  ['let LetLtxMacro NewCommandCopy RenewCommandCopy DeclareCommandCopy', alias],
  ['DeclareMathOperator', named((cursor) => constant(`\\operatorname{${cursor.word()}}`))],
  ['DeclareSIUnit', named((cursor) => constant(cursor.word()))],
  ['DeclarePairedDelimiter', named(pairedDelimiter)],
  ['newenvironment renewenvironment', (cursor) => environment(cursor, latexParameters)],
  [
    'NewDocumentEnvironment RenewDocumentEnvironment DeclareDocumentEnvironment ProvideDocumentEnvironment',
    (cursor) => environment(cursor, (at, name) => xparseParameters(at.word(), name)),
  ],
  ['NewEnviron RenewEnviron', collectingEnvironment],
  ['excludecomment DefineVerbatimEnvironment', (cursor) => hiddenEnvironment(cursor.word())],
  ['lstnewenvironment newtcblisting', listingEnvironment],
  ['newminted', mintedEnvironment],
  ['includecomment', (cursor) => [{ name: `begin:${cursor.word()}`, macro: constant('') }]],
  ['newif', newIf],
  ['newboolean provideboolean newbool providebool', (cursor) => newSwitch(cursor.word())],
  ['setboolean setbool', (cursor) => setSwitch(`if${cursor.word()}`, /true/i.test(cursor.word()))],
  ['booltrue', (cursor) => setSwitch(`if${cursor.word()}`, true)],
  ['boolfalse', (cursor) => setSwitch(`if${cursor.word()}`, false)],
  ['newtoggle togglefalse', (cursor) => setSwitch(`toggle:${cursor.word()}`, false)],
  ['toggletrue', (cursor) => setSwitch(`toggle:${cursor.word()}`, true)],
  ['settoggle', (cursor) => setSwitch(`toggle:${cursor.word()}`, /true/i.test(cursor.word()))],
  ['newacronym newabbreviation', acronym],
  ['acro acrodef newacro', acro],
  ['DeclareAcronym newglossaryentry', keyedEntry],
];

/** For each command that defines something, the function that reads what follows it. */
export const DEFINERS: ReadonlyMap<string, DefinitionReader> = new Map(
  READERS.flatMap(([names, reader]) => names.split(' ').map((name) => [name, reader] as const)),
);

function named(read: (cursor: Cursor, context: DefinitionContext) => Macro | null): DefinitionReader {
  return (cursor, context) => {
    cursor.take('*');
    cursor.optional();
    const written = cursor.word();
    const name = written === '\\csname' ? tidy(cursor.latex.slice(cursor.until('\\endcsname'))) : written.slice(1);
    const macro = written.startsWith('\\') ? read(cursor, context) : null;
    return macro ? [{ name, macro }] : [];
  };
}

function unlessDefined(reader: DefinitionReader): DefinitionReader {
  return (cursor, context) => reader(cursor, context).filter(({ name }) => !context.macros.get(name));
}

type Parameters = Omit<Macro, 'body'>;

function withBody(parameters: Parameters | null, cursor: Cursor): Macro | null {
  const body = parameters && cursor.argument();
  return body ? { ...parameters, body: cursor.latex.slice(body).replace(/\0+/g, '\0') } : null;
}

function latexParameters(cursor: Cursor): Parameters {
  const count = parseInt(tidy(cursor.latex.slice(cursor.optional())), 10) || 0;
  const optional = cursor.optional();
  return {
    parameters: Math.max(0, Math.min(count, MAX_PARAMETERS)),
    optional: optional && cursor.latex.slice(optional),
  };
}

function texParameters(cursor: Cursor): Parameters | null {
  const text = cursor.match(/[^{}]{0,200}(?=\{)/y)?.[0];
  if (text === undefined) return null;
  const [before = '', ...delimiters] = text.split(/#\d/).map(tidy);
  const parameters = { parameters: delimiters.length, optional: null };
  if (before === '' && delimiters.every((delimiter) => delimiter === '')) return parameters;
  const signature = delimiters.map((until, index): Parameter => ({
    kind: 'delimited',
    before: index === 0 ? before : '',
    until,
  }));
  return { ...parameters, signature };
}

function xparseParameters(specification: string, environmentName = ''): Parameters {
  const cursor = new Cursor(new Latex(specification));
  const signature: Parameter[] = [];
  const optional = (open: string, close: string, absent = NO_VALUE): number =>
    signature.push({ kind: 'optional', open, close, absent });
  for (let type = cursor.word(); type !== ''; type = cursor.word()) {
    if (type === 'm' || type === 'v') signature.push({ kind: 'mandatory' });
    else if (type === 'o') optional('[', ']');
    else if (type === 'O') optional('[', ']', cursor.word());
    else if (type === 'g') optional('{', '}');
    else if (type === 'G') optional('{', '}', cursor.word());
    else if (type === 'd' || type === 'r') optional(cursor.word(), cursor.word());
    else if (type === 'D' || type === 'R') optional(cursor.word(), cursor.word(), cursor.word());
    else if (type === 's') signature.push({ kind: 'flag', token: '*' });
    else if (type === 't') signature.push({ kind: 'flag', token: cursor.word() });
    else if (type === 'b') signature.push(bodyOf(environmentName));
    else if (type === '>') cursor.group();
  }
  return { parameters: signature.length, optional: null, signature };
}

function bodyOf(name: string): Parameter {
  return { kind: 'body', until: `\\end{${name}}` };
}

function pairedDelimiter(cursor: Cursor): Macro {
  return { ...xparseParameters('s o m'), body: `${cursor.word()} #3${cursor.word()}` };
}

function environment(cursor: Cursor, readParameters: (cursor: Cursor, name: string) => Parameters): Definition[] {
  cursor.take('*');
  const name = cursor.word();
  const begin = withBody(readParameters(cursor, name), cursor);
  const end = withBody({ parameters: 0, optional: null }, cursor);
  if (!begin || !end) return [];
  if (/\\(?:comment|[vV]erbatim|VerbatimEnvironment)\b/.test(begin.body)) return hiddenEnvironment(name);
  return [
    { name: `begin:${name}`, macro: { ...begin, body: spellOutFloats(begin.body) } },
    { name: `end:${name}`, macro: constant(spellOutFloats(end.body)) },
  ];
}

/** Inside a definition, `\figure` and `\@float{figure}` are as good as `\begin{figure}`. */
function spellOutFloats(body: string): string {
  return body
    .replace(/\\(?:figure(?![a-zA-Z@])|@(?:dbl)?float\{figure\})/g, '\\begin{figure}')
    .replace(/\\end(?:figure|@(?:dbl)?float)(?![a-zA-Z@])/g, '\\end{figure}');
}

function collectingEnvironment(cursor: Cursor): Definition[] {
  const name = cursor.word();
  const macro = withBody(latexParameters(cursor), cursor);
  if (!macro) return [];
  const signature = [...signatureOf(macro), bodyOf(name)];
  const body = macro.body.replace(/\\BODY(?![a-zA-Z])/g, `#${signature.length}`);
  return [{ name: `begin:${name}`, macro: { parameters: signature.length, optional: null, signature, body } }];
}

function hiddenEnvironment(name: string): Definition[] {
  return [{ name: `begin:${name}`, macro: { parameters: 1, optional: null, signature: [bodyOf(name)], body: '' } }];
}

function listingEnvironment(cursor: Cursor): Definition[] {
  cursor.optional();
  return hiddenEnvironment(cursor.word());
}

function mintedEnvironment(cursor: Cursor): Definition[] {
  return hiddenEnvironment(cursor.latex.slice(cursor.optional()) || `${cursor.word()}code`);
}

function newSwitch(name: string): Definition[] {
  return [
    ...setSwitch(`if${name}`, false),
    { name: `${name}true`, macro: constant(`\\let\\if${name}\\iftrue`) },
    { name: `${name}false`, macro: constant(`\\let\\if${name}\\iffalse`) },
  ];
}

function setSwitch(name: string, on: boolean): Definition[] {
  return [{ name, macro: constant(on ? '\\iftrue' : '\\iffalse') }];
}

function glossaryEntry(key: string, short: string, long: string): Definition[] {
  return [
    { name: `short:${key}`, macro: constant(short) },
    { name: `long:${key}`, macro: constant(long) },
  ];
}
