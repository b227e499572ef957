import { plainText } from '../../paper/plain-text';
import { splitSentences } from '../../paper/sentences';
import type { Figure, Paper } from '../../paper/types';
import { atomsOf } from '../atoms';
import { shortCaptionEdits } from '../edit/caption-edit';
import { writtenCaption } from '../neighbours';
import { withoutAsides } from '../passages';
import { mainClause, unwrapped, withoutEmptyOpening, withoutRemarks } from './clauses';
import { NO_CAPTION, type Rework } from './types';

/** About one line of a list of figures. */
const MOST_WORDS = 12;
const FEWEST_WORDS = 4;
/** A phrase that opens with one of these can go from the end of a title. */
const QUALIFIER = /^(for|with|using|under|when|during|across|on|in|at|from|after|over|obtained|computed|averaged)$/;
const DANGLING = /(ed|ing|,|\b(and|or|is|are|the|a|an|of|as))$/;
/** A bold title that leads the caption, with or without a full stop. */
const BOLD_LEAD = /^(?:\\textbf\{|\{\\bf(?:series)? )((?:[^{}]|\{[^{}]*\}){12,})\}[.:]?(?= \P{Ll}|$)/u;
const COLOUR_NOTICE = /^\(colou?r online\)\.? */i;
/** A caption that opens with its first panel has no title for the whole. */
const PANEL_OPENING = /^(\(?a\)|\(?(left|top|upper)( row| panel| column)?[:)])/i;

function titleOf(latex: string): string {
  const { inner } = unwrapped(withoutAsides(latex));
  const [lead = ''] = splitSentences((BOLD_LEAD.exec(inner)?.[1] ?? inner).replace(COLOUR_NOTICE, ''));
  const atoms = atomsOf(mainClause(withoutRemarks(withoutEmptyOpening(unwrapped(lead).inner), 1)).clause);
  const cuts = [...atoms.keys()].filter(
    (at) => at >= FEWEST_WORDS && QUALIFIER.test(atoms[at] ?? '') && !DANGLING.test(atoms[at - 1] ?? ''),
  );
  const end = atoms.length > MOST_WORDS ? (cuts.findLast((at) => at <= MOST_WORDS) ?? cuts[0]) : undefined;
  return atoms.slice(0, end).join(' ');
}

/** Gives the caption a short form for the list of figures, made from its lead. */
export function addShortCaption(paper: Paper, figure: Figure): Rework {
  const caption = writtenCaption(figure);
  if (!caption) return NO_CAPTION;
  const title = titleOf(caption.latex);
  const text = plainText(title, paper.macros);
  if (!/\p{L}/u.test(text) || PANEL_OPENING.test(caption.text) || /\\(begin|item)\b/.test(title))
    return { edits: [], note: 'This caption has no lead to make a short caption from.' };
  if (text === caption.text.replace(/\.$/, '')) {
    const isShort = atomsOf(title).length <= MOST_WORDS;
    const cause = isShort
      ? 'is its own short form'
      : 'is one sentence with no place to cut. Open it with a short title';
    return { edits: [], note: `This caption ${cause}.` };
  }
  return { edits: shortCaptionEdits(paper, figure, title), note: null };
}
