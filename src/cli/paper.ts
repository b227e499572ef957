import { readPaper } from '../paper/read';
import type { Paper } from '../paper/types';
import { InputError } from '../system/errors';
import { shownPath } from '../system/places';
import { printNote } from './output';

/** Reads the paper that a command line names, and prints what could not be read as notes. */
export function openPaper(file: string): Paper {
  const paper = readPaper(file);
  for (const problem of paper.problems) printNote(`${shownPath(problem.file)}:${problem.line}: ${problem.message}`);
  if (paper.documentClass === null && paper.figures.length === 0 && !/\.(?:tex|ltx)$/i.test(file)) {
    throw new InputError(`${file} is not a LaTeX file. Name the paper's .tex file.`);
  }
  return paper;
}
