import { shownPath } from '../system/places';
import type { Paper, Problem } from './types';

export interface PaperSummary {
  readonly root: string;
  readonly title: string | null;
  readonly abstract: string | null;
  readonly figures: readonly {
    readonly label: string | null;
    readonly file: string;
    readonly line: number;
    readonly caption: string | null;
    readonly graphics: readonly string[];
    readonly mentions: readonly { readonly text: string; readonly file: string; readonly line: number }[];
  }[];
  readonly problems: readonly Problem[];
}

/** A paper as plain data, with paths relative to the workspace. A graphic that is missing becomes a problem. */
export function summarize(paper: Paper, workspace: string = process.cwd()): PaperSummary {
  const shown = (file: string): string => shownPath(file, workspace);
  const missing = paper.figures
    .flatMap(({ graphics }) => graphics)
    .filter(({ file, withheld }) => !file && !withheld)
    .map(({ name, span: { file, line } }) => ({
      file,
      line,
      message: `The graphic ${name} was not found. Check its name and \\graphicspath.`,
    }));
  return {
    root: shown(paper.root),
    title: paper.title?.text ?? null,
    abstract: paper.abstract?.text ?? null,
    figures: paper.figures.map(({ label, span, caption, graphics, mentions }) => ({
      label: label?.name ?? null,
      file: shown(span.file),
      line: span.line,
      caption: caption?.text ?? null,
      graphics: graphics.flatMap(({ file }) => (file ? [shown(file.path)] : [])),
      mentions: mentions.map(({ text, span: { file, line } }) => ({ text, file: shown(file), line })),
    })),
    problems: [...paper.problems, ...missing].map((problem) => ({ ...problem, file: shown(problem.file) })),
  };
}
