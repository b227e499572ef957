/** LaTeX cut at the spaces that lie outside braces and maths, so that any run of atoms is still balanced. */

const TOKEN = /\\[()[\]]|\\.|\$\$|[^\\]/gsu;

export function atomsOf(latex: string): string[] {
  const atoms: string[] = [];
  let atom = '';
  let depth = 0;
  let inMaths = false;
  for (const token of latex.match(TOKEN) ?? []) {
    if (token === '{') depth++;
    else if (token === '}') depth--;
    else if (depth <= 0 && /^(\$|\\[()[\]])/.test(token)) inMaths = !inMaths;
    if (depth > 0 || inMaths || token.trim() !== '') {
      atom += token;
    } else if (atom) {
      atoms.push(atom);
      atom = '';
    }
  }
  return atom ? [...atoms, atom] : atoms;
}

/** At most `length` characters, ending at an atom where one fits. */
export function clipped(latex: string, length: number): string {
  if (latex.length <= length) return latex;
  let kept = '';
  for (const atom of atomsOf(latex)) {
    if (kept.length + atom.length >= length) break;
    kept += kept ? ` ${atom}` : atom;
  }
  return kept.length > length / 2 ? kept : latex.slice(0, length).replace(/\s+\S*$/, '');
}
