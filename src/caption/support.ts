/** What a draft may state: only what its own figure's evidence holds, in commands that the paper has. */
import { plainText } from '../paper/plain-text';
import type { Paper } from '../paper/types';
import { isTypeset } from './characters';
import { type Evidence, pictureWords } from './evidence';
import { KERNEL_COMMANDS } from './kernel-commands';
import { nameWords } from './neighbours';
import { numbersIn } from './numbers';
import { contentWords } from './overlap';

/** `\ref`, `\cite` and their kin, the author's own among them, with the keys as group 1. */
export const POINTER = /\\[a-zA-Z]*(?:[rR]ef|[cC]ite[a-z]*)\*?(?:\[[^\]]*\])*\{([^{}]*)\}/g;
// These break in a caption, act on the document, or state a source that nothing vouches for.
const BARRED =
  /^(label|caption.*|foot(note|cite).*|in(put|clude.*)|begin|end|item|par|verb|url|href|def|let|write|(re)?newcommand|(sub)*section|paragraph)$/;
const SERIAL_NUMBER =
  /(fig(ure)?|plot|im(g|age)|pic(ture)?|chart|ch(ap(ter)?)?|screenshot)[\s_.-]*[\d._-]+|^[\d._-]+/gi;

export interface Support {
  readonly paper: Paper;
  readonly numbers: ReadonlySet<string>;
  /** As `contentWords` spells them. */
  readonly words: ReadonlySet<string>;
  /** The keys that `\ref` and `\cite` may take. */
  readonly keys: ReadonlySet<string>;
  /** LaTeX by the author, which shows what characters the paper can set. */
  readonly typed: string;
  /** Rules out more, given plain text. */
  readonly doubts?: (text: string) => boolean;
}

/** What the figure itself and the sentences about it say, as plain text. */
export function ownTexts(evidence: Evidence, paper: Paper): string[] {
  return [...evidence.sentences.map(({ latex }) => latex), ...evidence.parts, evidence.section]
    .map((latex) => plainText(latex.replace(POINTER, ''), paper.macros))
    .concat(pictureWords(evidence.readings))
    .concat(evidence.readings.flatMap(({ facts }) => facts.map(({ text }) => text)))
    .concat(evidence.names.map((name) => name.replace(SERIAL_NUMBER, '')));
}

export function keysIn(latex: string): string[] {
  return [...latex.matchAll(POINTER)].flatMap(([, keys = '']) => keys.split(',').map((key) => key.trim()));
}

export function supportOf(evidence: Evidence, paper: Paper): Support {
  // Text that only stands near a figure with mentions is mostly about something else.
  const about = evidence.sentences.filter(({ offset }) => offset !== null);
  return {
    paper,
    numbers: new Set(ownTexts({ ...evidence, sentences: about }, paper).flatMap(numbersIn)),
    words: new Set([...contentWords(ownTexts(evidence, paper).join(' ')), ...nameWords(evidence.names)]),
    keys: new Set([
      ...about.flatMap(({ latex }) => keysIn(latex)),
      ...evidence.neighbours.flatMap(({ label }) => label ?? []),
    ]),
    typed: [paper.title, paper.abstract, ...evidence.sentences, ...evidence.neighbours.map(({ caption }) => caption)]
      .map((prose) => prose?.latex)
      .concat(evidence.section, evidence.parts)
      .join(' '),
  };
}

export function unsupportedNumbers(latex: string, { paper, numbers }: Support): string[] {
  return numbersIn(plainText(latex.replace(POINTER, ''), paper.macros)).filter((number) => !numbers.has(number));
}

function isKnownCommand(name: string, paper: Paper): boolean {
  return !BARRED.test(name) && (KERNEL_COMMANDS.has(name) || paper.macros.has(name) || paper.commands.has(name));
}

export function isSupported(latex: string, support: Support): boolean {
  const commands = [...latex.matchAll(/\\([a-zA-Z]+)|\\./g)].flatMap(([, name]) => name ?? []);
  return (
    !/(?<!\\)#|[\uFFFD\p{Cc}]/u.test(latex) &&
    [...latex].every((character) => isTypeset(character, support.typed)) &&
    commands.every((name) => isKnownCommand(name, support.paper)) &&
    keysIn(latex).every((key) => support.keys.has(key)) &&
    unsupportedNumbers(latex, support).length === 0 &&
    !support.doubts?.(plainText(latex.replace(POINTER, ''), support.paper.macros))
  );
}
