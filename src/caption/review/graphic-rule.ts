import type { Graphic, Paper } from '../../paper/types';
import { sourceAt } from './figure-source';
import type { Fix, TextRule } from './types';

/** The `mwe` package installs these with TeX itself. */
const COMES_WITH_TEX = /^example-(?:image|grid)/;

export const missingGraphic: TextRule = (paper) => (figure) =>
  figure.graphics
    // A name that still holds a command rests on something that only TeX knows.
    .filter(({ file, withheld, name }) => !file && !withheld && !COMES_WITH_TEX.test(name) && !/\\|#\d/.test(name))
    .map((graphic) => ({
      span: graphic.span,
      message:
        graphic.name === ''
          ? 'The graphic names no file.'
          : `The graphic ${graphic.name} was not found. ${graphic.similar ? `Did you mean ${graphic.similar}?` : 'Check its name and \\graphicspath.'}`,
      fixes: renaming(paper, graphic),
    }));

function renaming(paper: Paper, { name, similar, span }: Graphic): Fix[] {
  const at = sourceAt(paper, span).lastIndexOf(`{${name}}`);
  if (!similar || at < 0 || /[%#{}\\]/.test(similar)) return [];
  const start = span.start + at + 1;
  return [{ title: `Use ${similar}`, edits: [{ file: span.file, start, end: start + name.length, text: similar }] }];
}
