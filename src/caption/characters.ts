/** pdfLaTeX stops at most characters beyond Latin letters, and a figure's words bring them in: "τ", "≤", "温". */
import { escapeLatex } from '../paper/escape';

const MATHS = /(\\[\\$]|\$(?:\\.|[^$\\])+\$|\\\(.*?\\\))/s;
const BEYOND_ASCII = /[^\0-\x7f]+/gu;
const WORD_OF_ANOTHER_SCRIPT = /[^\P{L}\p{sc=Latin}]{3}/u;
const ALWAYS_SET = /[\0-\xff\p{sc=Latin}]/u;

/** Whether the paper can set a character, judged by LaTeX that its author typed. */
export function isTypeset(character: string, typed: string): boolean {
  return ALWAYS_SET.test(character) || typed.includes(character) || WORD_OF_ANOTHER_SCRIPT.test(typed);
}

/** Writes symbols and Greek letters as commands, but for those that the author types as they are. */
export function withCommands(latex: string, typed: string): string {
  const writesGreek = /\p{sc=Greek}{3}/u.test(typed);
  const isKept = (run: string): boolean =>
    [...run].every((character) => typed.includes(character) || (writesGreek && /\p{sc=Greek}/u.test(character)));
  return latex
    .split(MATHS)
    .map((part, index) =>
      part.replace(BEYOND_ASCII, (run, at: number) => {
        if (isKept(run) || run.includes('\uFFFD')) return run;
        const spelled = escapeLatex(run);
        const formula = index % 2 === 1 && /^\$([^$]*)\$$/.exec(spelled)?.[1];
        if (!formula) return spelled;
        return /[a-z]$/i.test(formula) && /[a-z]/i.test(part.charAt(at + run.length)) ? `${formula} ` : formula;
      }),
    )
    .join('');
}
