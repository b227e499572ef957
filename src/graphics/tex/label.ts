import { plainText } from '../../paper/plain-text';
import { tidy } from '../text/spelling';

/** A label's LaTeX as a Scene spells it. */
export function labelText(latex: string): string {
  return tidy(plainText(latex.replaceAll('\\ensuremath{-}', '-'), new Map()).replace(/\^\(([^()]*)\)/g, '^{$1}'));
}
