import { lazy } from './lazy';
import { lastUpTo } from './range';

interface Scope {
  end: number;
  readonly closer: string;
  readonly outer: Scope | null;
}

const BOUNDARY = /\\(?:(begin|end)(?:group|\s*\{([^{}]*)\})|[^])|([{}])/g;

/**
 * A function from an offset of the document to the end of the innermost group or environment around it.
 * In the preamble nothing ends: the braces there belong to hooks such as `\AtBeginDocument`.
 */
export function scopeEnds(text: string): (offset: number) => number {
  const body = Math.max(0, text.indexOf('\\begin{document}'));
  const scopes = lazy(() => scopesOf(text, body));
  return (offset) => (offset <= body ? Infinity : (lastUpTo(scopes(), offset)?.scope?.end ?? Infinity));
}

function scopesOf(text: string, from: number): { start: number; scope: Scope | null }[] {
  const changes: { start: number; scope: Scope | null }[] = [];
  const boundary = new RegExp(BOUNDARY);
  boundary.lastIndex = from;
  let scope: Scope | null = null;
  for (let match = boundary.exec(text); match; match = boundary.exec(text)) {
    const [, command, name = '', brace] = match;
    if (!command && !brace) continue;
    const closer = brace ? '}' : name;
    if (brace === '{' || command === 'begin') scope = { end: Infinity, closer, outer: scope };
    else if (scope?.closer === closer) {
      scope.end = match.index;
      scope = scope.outer;
    }
    changes.push({ start: boundary.lastIndex, scope });
  }
  return changes;
}
