import { Cursor, Latex, tidy } from './cursor';
import type { DefinitionContext } from './definitions';
import { NO_VALUE, type Macros } from './macros';
import type { Range } from './range';

/** Null where only TeX could tell. */
type Truth = boolean | null;
type Test = (cursor: Cursor, context: DefinitionContext) => Truth;

/** What pdfLaTeX, in running text, would answer. */
const KNOWN_SWITCHES = new Map([
  ...['iftrue', 'ifpdf', 'ifpdftex', 'ifPDFTeX', 'ifCLASSINFOpdf'].map((name) => [name, true] as const),
  ...['iffalse', 'ifmmode', 'ifxetex', 'ifXeTeX', 'ifluatex', 'ifLuaTeX'].map((name) => [name, false] as const),
]);

const NUMBER = /-?\d+|\\[a-zA-Z@]+(?:\{\w*\})?/y;

const PRIMITIVE_TESTS = new Map<string, Test>([
  ['if', sameCharacter],
  ['ifx', sameMeaning],
  ['ifnum', compareNumbers],
  ['ifodd', (cursor, context) => mapKnown(readNumber(cursor, context), (value) => value % 2 !== 0)],
  ['ifdefined', (cursor, { macros }) => isDefined(cursor.word().slice(1), macros)],
  ['ifcsname', (cursor, { macros }) => isDefined(tidy(cursor.latex.slice(cursor.until('\\endcsname'))), macros)],
]);

const isBlank: Test = (cursor) => cursor.word() === '';
const hasValue: Test = (cursor) => cursor.word() !== NO_VALUE;
const commandDefined: Test = (cursor, { macros }) => isDefined(cursor.word().replace(/^\\/, ''), macros);
const sameText: Test = (cursor, context) => context.expandAll(cursor.word()) === context.expandAll(cursor.word());
const boolIsSet: Test = (cursor, { macros }) => switchValue(`if${cursor.word()}`, macros);
const toggleIsSet: Test = (cursor, { macros }) => switchValue(`toggle:${cursor.word()}`, macros);

/** Commands that take their branches as arguments, and which of them: `T`, `F` or both. */
const CHOICES = new Map<string, { test: Test; branches: string }>([
  ...Object.entries({
    ifthenelse: ifThenTest,
    ifbool: boolIsSet,
    notbool: not(boolIsSet),
    iftoggle: toggleIsSet,
    nottoggle: not(toggleIsSet),
    ifdef: commandDefined,
    ifcsdef: commandDefined,
    ifundef: not(commandDefined),
    ifcsundef: not(commandDefined),
    '@ifundefined': not(commandDefined),
    ifstrempty: isBlank,
    ifblank: isBlank,
    notblank: not(isBlank),
    ifdefempty: ((cursor, context) => context.expandAll(cursor.word()) === '') satisfies Test,
    ifstrequal: sameText,
    ifdefstring: sameText,
    IfStrEq: sameText,
  }).map(([name, test]) => [name, { test, branches: 'TF' }] as const),
  ...Object.entries({
    IfBoolean: ((cursor) => cursor.word() === '\\BooleanTrue') satisfies Test,
    IfValue: hasValue,
    IfNoValue: not(hasValue),
    IfBlank: isBlank,
  }).flatMap(([name, test]) => ['TF', 'T', 'F'].map((branches) => [name + branches, { test, branches }] as const)),
]);

export function isChoice(name: string): boolean {
  return CHOICES.has(name);
}

/** Reads a command such as `\ifthenelse`, and gives the branches to read: both where the test is beyond us. */
export function readChoice(name: string, cursor: Cursor, context: DefinitionContext): Range[] {
  const choice = CHOICES.get(name);
  if (!choice) return [];
  const truth = choice.test(cursor, context);
  return [...choice.branches].flatMap((branch) => {
    const range = cursor.argument();
    return range && truth !== (branch === 'F') ? [range] : [];
  });
}

/** Whether TeX would look for a `\fi` to match this command. */
export function isConditional(name: string, following: string, macros: Macros): boolean {
  if (!name.startsWith('if') || name === 'iff' || CHOICES.has(name)) return false;
  if (switchValue(name, macros) !== null || PRIMITIVE_TESTS.has(name)) return true;
  return !macros.get(name) && following !== '{';
}

/** Reads up to the `\fi`, and gives the branches to read: all where the test is beyond us. Null if there is no `\fi`. */
export function readConditional(
  call: { readonly name: string; readonly start: number; readonly cursor: Cursor },
  context: DefinitionContext,
): Range[] | null {
  const { cursor } = call;
  const negated = call.name === 'unless';
  const start = negated ? cursor.next : call.start;
  const name = negated ? (cursor.command() ?? '') : call.name;
  const conditional = conditionalAt(cursor.latex, start, context.macros);
  if (!conditional || conditional.closing.end > cursor.end) return null;
  const taken = readTest(name, cursor, context);
  const ends = [...conditional.dividers, conditional.closing];
  const hasElse = cursor.latex.slice(conditional.dividers.at(-1)) === '\\else';
  const beyond = taken !== null && (taken < 0 || taken >= ends.length) && hasElse;
  const chosen = taken === null ? null : negated ? 1 - taken : beyond ? ends.length - 1 : taken;
  return ends.flatMap((end, index) => {
    const branch = { start: cursor.next, end: end.start };
    cursor.at = end.end;
    return (chosen ?? index) === index && branch.start < branch.end ? [branch] : [];
  });
}

/** Reads a conditional's test, and gives the index of the branch that it takes. */
function readTest(name: string, cursor: Cursor, context: DefinitionContext): number | null {
  if (name === 'ifcase') return readNumber(cursor, context);
  const test = PRIMITIVE_TESTS.get(name);
  return mapKnown(test ? test(cursor, context) : switchValue(name, context.macros), (truth) => (truth ? 0 : 1));
}

interface Conditional {
  /** Each `\or` and `\else`. */
  readonly dividers: Range[];
  /** Its `\fi`. */
  readonly closing: Range;
}

const pairings = new WeakMap<Latex, Map<number, Conditional>>();

/** The conditional that opens at `start`, unless it has no `\fi`. */
function conditionalAt(latex: Latex, start: number, macros: Macros): Conditional | undefined {
  const pairing = pairings.get(latex) ?? pairConditionals(latex.text, macros);
  pairings.set(latex, pairing);
  return pairing.get(start);
}

function pairConditionals(text: string, macros: Macros): Map<number, Conditional> {
  const pairing = new Map<number, Conditional>();
  const open: { start: number; dividers: Range[] }[] = [];
  const declared = new Set<string>();
  const words =
    /\\(?:\\|(?:newif|let)\s*\\(if[a-zA-Z@]*)(?:\s*=?\s*\\if(?:true|false))?|(if[a-zA-Z@]*|(?:else|or|fi)(?![a-zA-Z@])))/g;
  for (const { 0: whole, 1: switchName, 2: name, index: start } of text.matchAll(words)) {
    const range = { start, end: start + whole.length };
    if (switchName) declared.add(switchName);
    if (name === 'else' || name === 'or') open.at(-1)?.dividers.push(range);
    else if (name === 'fi') {
      const opened = open.pop();
      if (opened) pairing.set(opened.start, { dividers: opened.dividers, closing: range });
    } else if (name && (declared.has(name) || isConditional(name, text.charAt(range.end), macros))) {
      open.push({ start, dividers: [] });
    }
  }
  return pairing;
}

function not(test: Test): Test {
  return (cursor, context) => mapKnown(test(cursor, context), (truth) => !truth);
}

function mapKnown<T, U>(value: T | null, map: (value: T) => U): U | null {
  return value === null ? null : map(value);
}

function switchValue(name: string, macros: Macros): Truth {
  return KNOWN_SWITCHES.get(macros.get(name)?.body.slice(1) ?? name) ?? null;
}

function isDefined(name: string, macros: Macros): boolean {
  return macros.get(name) !== undefined || name === 'pdfoutput';
}

function sameCharacter(cursor: Cursor, context: DefinitionContext): Truth {
  // `\if\relax\detokenize{#1}\relax` asks whether an argument is empty.
  if (cursor.match(/\\relax\s*\\detokenize/y)) {
    const blank = isBlank(cursor, context);
    cursor.command();
    return blank;
  }
  const first = context.expandAll(cursor.word());
  const both = first.length > 1 ? first : first + context.expandAll(cursor.word());
  return both.includes('\\') ? null : both[0] === both[1];
}

function sameMeaning(cursor: Cursor, { macros }: DefinitionContext): Truth {
  const meaning = (): string | null => {
    const token = cursor.word();
    if (!token.startsWith('\\') || token === '\\relax' || token === '\\\\') return token;
    if (/^\\@?empty$/.test(token)) return 'macro:';
    return mapKnown(macros.get(token.slice(1)) ?? null, (macro) => `macro:${macro.body}`);
  };
  return meaning() === meaning();
}

function readNumber(cursor: Cursor, context: DefinitionContext): number | null {
  const text = context.expandAll(cursor.match(NUMBER)?.[0] ?? '');
  return /^-?\d+$/.test(text) ? Number(text) : null;
}

function compareNumbers(cursor: Cursor, context: DefinitionContext): Truth {
  const left = readNumber(cursor, context);
  const relation = cursor.match(/[<=>]/y)?.[0];
  const right = relation ? readNumber(cursor, context) : null;
  if (left === null || right === null) return null;
  return relation === '<' ? left < right : relation === '>' ? left > right : left === right;
}

function ifThenTest(outer: Cursor, context: DefinitionContext): Truth {
  const cursor = new Cursor(new Latex(outer.word()));
  const negated = cursor.match(/\\(?:not|NOT)\b/y) !== null;
  const tests: Record<string, Test> = {
    boolean: boolIsSet,
    equal: sameText,
    isempty: isBlank,
    isundefined: not(commandDefined),
  };
  const test = tests[cursor.match(/\\(boolean|equal|isempty|isundefined)\b/y)?.[1] ?? ''] ?? compareNumbers;
  const truth = (negated ? not(test) : test)(cursor, context);
  return cursor.peek() === '' ? truth : null;
}
