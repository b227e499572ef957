import { centreOf } from '../geometry';
import { alongAndUp, type Glyph, type Run } from './run';

const SPACING = '´ˆ˜¯˘˙¨˚ˇ';
const COMBINING = '\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030c';
const RUNS_NEARBY = 3;

function accentOf({ text }: Glyph): string | undefined {
  if (text.length !== 1) return undefined;
  return /\p{Mn}/u.test(text) ? text : COMBINING[SPACING.indexOf(text)];
}

/** TeX paints an accent as a glyph of its own over its letter. Folds each into that letter, and drops those over none. */
export function attachAccents(runs: readonly Run[]): readonly Run[] {
  const accents = new Map<Glyph, string>();
  runs.forEach((run, index) => {
    for (const glyph of run.glyphs) {
      const accent = accentOf(glyph);
      if (!accent) continue;
      const nearby = runs.slice(Math.max(0, index - RUNS_NEARBY), index + RUNS_NEARBY + 1);
      const letter = nearby.flatMap(({ glyphs }) => glyphs.filter((other) => isUnder(other, glyph, run))).at(0);
      if (letter) accents.set(letter, accent);
    }
  });
  return runs.map((run) => ({
    ...run,
    glyphs: run.glyphs
      .filter((glyph) => !accentOf(glyph))
      .map((glyph) => (accents.has(glyph) ? { ...glyph, text: `${glyph.text}${accents.get(glyph)}` } : glyph)),
  }));
}

function isUnder(letter: Glyph, accent: Glyph, { angle, size }: Run): boolean {
  const [along, up] = alongAndUp(centreOf(accent.box), angle);
  const [start, baseline] = alongAndUp(letter.origin, angle);
  const within = along >= start && along <= start + letter.advance && up > baseline && up < baseline + 1.3 * size;
  return within && !accentOf(letter) && /\p{L}/u.test(letter.text);
}
