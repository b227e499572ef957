import path from 'node:path';
import { Cursor } from './cursor';
import { expandMacros } from './expander';
import type { Flow } from './flow';
import { lazy, withLazy } from './lazy';
import { unmask } from './mask';
import type { Outline } from './outline';
import { holding, outermost, type Range, within } from './range';
import type { Drawing } from './types';

/** An inline picture in the flow. */
export interface DrawingSite extends Range {
  readonly resolve: () => Drawing;
}

/** The commands that a picture may rest on, and their numbers of arguments. */
const SETTINGS: Record<string, number> = {
  pgfplotstableread: 2,
  pgfplotstableset: 1,
  pgfplotsset: 1,
  pgfplotscreateplotcyclelist: 2,
  tikzset: 1,
  definecolor: 3,
  colorlet: 2,
};
const SETTING = new RegExp(`\\\\(${Object.keys(SETTINGS).join('|')})(?![a-zA-Z])`, 'g');
const FILE_CONTENTS = /^[ \t]*\\begin\{(filecontents\*?)\}/gm;

export function isDrawing(environment: string): boolean {
  return /^(?:tikzpicture|circuitikz|tikzcd|pgfpicture|pspicture|picture|forest|quantikz)\*?$/.test(environment);
}

export function drawingSites(flow: Flow, outline: Outline): DrawingSite[] {
  const pictures = outermost(outline.environments.filter(({ name, closed }) => closed && isDrawing(name)));
  const settings = lazy(() => settingsOf(flow).filter(({ start }) => !holding(pictures, start)));
  const dataFiles = lazy(() => dataFilesOf(flow));
  const expanded = (range: Range): string =>
    unmask(expandMacros(flow.excerpt.slice(range), flow.macros.at(range.start)));
  const sourceOf = (picture: Range): string => {
    const own = [...within(settings(), { start: 0, end: picture.start }), picture].map(expanded).join('\n');
    return [...dataFiles().flatMap(({ name, source }) => (own.includes(name) ? [source] : [])), own].join('\n');
  };
  return pictures.map((picture) => ({
    start: picture.start,
    end: picture.end,
    resolve: () =>
      withLazy(
        { folder: path.dirname(flow.root), span: flow.excerpt.span(picture) },
        { latex: () => sourceOf(picture) },
      ),
  }));
}

function settingsOf({ excerpt }: Flow): Range[] {
  const ranges = Array.from(excerpt.text.matchAll(SETTING), ({ 0: whole, 1: name = '', index: start }) => {
    const cursor = new Cursor(excerpt, start + whole.length);
    cursor.optional();
    for (let count = SETTINGS[name] ?? 0; count > 0; count--) cursor.argument();
    return { start, end: cursor.at };
  });
  return outermost(ranges);
}

/** The `filecontents` blocks, which the flow holds only masked. */
function dataFilesOf({ sources }: Flow): { name: string; source: string }[] {
  return [...sources.values()].flatMap((text) =>
    Array.from(text.matchAll(FILE_CONTENTS)).flatMap(({ 0: opening, 1: environment, index }) => {
      const closing = `\\end{${environment}}`;
      const source = text.slice(index, text.indexOf(closing, index) + closing.length);
      const name = /\{([^{}]+)\}/.exec(source.slice(opening.length))?.[1]?.replace('\\jobname', '');
      return name ? [{ name, source }] : [];
    }),
  );
}
