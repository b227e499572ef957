import { GAP, type Piece } from './pieces';

/** A script is smaller than this share of its label's size. */
export const SCRIPT_RATIO = 0.92;
/** It is also off the baseline by at least these ems. */
const SCRIPT = { raised: 0.15, lowered: 0.06 };

const SUBSCRIPTS = /[₀-₎ₐ-ₜᵢ-ᵪⱼ]+/g;
const SUPERSCRIPTS = /[⁰ⁱ¹²³⁴-ⁿ]+/g;

/** The text of pieces that stand in order on one line, with `^{}` and `_{}` around scripts. */
export function spell(pieces: readonly Piece[]): string {
  const main = pieces.reduce((a, b) => (b.run.size > a.run.size ? b : a));
  let text = '';
  let scripts = { _: '', '^': '' };
  let end = Infinity;
  const closeScripts = (): void => {
    for (const [sign, script] of Object.entries(scripts)) if (script) text += `${sign}{${script}}`;
    scripts = { _: '', '^': '' };
  };
  for (const piece of pieces) {
    const level = levelOf(piece, main);
    if (level) {
      scripts[level] += piece.text;
    } else {
      closeScripts();
      text += (piece.start - end > GAP.space * main.run.size ? ' ' : '') + piece.text;
    }
    end = end === Infinity ? piece.end : Math.max(end, piece.end);
  }
  closeScripts();
  return tidy(text);
}

function levelOf(piece: Piece, main: Piece): '^' | '_' | null {
  if (piece.run.size > SCRIPT_RATIO * main.run.size) return null;
  const rise = (piece.baseline - main.baseline) / main.run.size;
  if (rise > SCRIPT.raised) return '^';
  return rise < -SCRIPT.lowered ? '_' : null;
}

/** One spelling for what fonts encode in several ways: every minus is `-`, and `10²` is `10^{2}`. */
export function tidy(text: string): string {
  return text
    .replace(SUPERSCRIPTS, (script) => `^{${script}}`)
    .replace(SUBSCRIPTS, (script) => `_{${script}}`)
    .normalize('NFKC')
    .replace(/[−‐‑‒\u00ad]|(?<![\p{L}\d])–(?=[\d.])/gu, '-')
    .replace(/^([-+]) (?=[\d.])/, '$1')
    .replace(/^([-+]?\d+\.) (?=\d+$)/, '$1')
    .replace(/\^\{[◦∘°]\}|(?<=\d)\^\{o\}/g, '°')
    .replace(/\^\{(′+)\}/g, '$1')
    .replace(/\} (?=[)\],])/g, '}')
    .replace(/\s+/g, ' ')
    .trim();
}
