// The package's main entry loads data files in a way that cannot be bundled.
import generate from 'css-tree/generator';
import parse from 'css-tree/parser';
import walk from 'css-tree/walker';
import type { Element } from './document';
import { lengthOf } from './units';

export type Style = Readonly<Record<string, string | undefined>>;

const INHERITED = [
  ...['color', 'fill', 'fill-opacity', 'visibility'],
  ...['stroke', 'stroke-opacity', 'stroke-width', 'stroke-dasharray'],
  ...['font-size', 'font-family', 'text-anchor', 'dominant-baseline'],
];
const OWN = ['opacity', 'display', 'clip-path', 'stop-color', 'baseline-shift', 'alignment-baseline', 'vector-effect'];
const PROPERTIES = [...INHERITED, ...OWN];
export const DEFAULT_FONT_SIZE = 16;

interface Rule {
  /** Compound selectors such as `g.axis`, the outermost first, each split into its parts. */
  readonly steps: readonly (readonly string[])[];
  readonly specificity: number;
  readonly declarations: Style;
}

/** The rules of a file's `<style>` elements. Selectors of type, class, id and descent are understood. */
export class StyleSheet {
  readonly #rules: Rule[] = [];

  constructor(css: string) {
    walk(parse(css, { parseValue: false, parseRulePrelude: false }), (node) => {
      if (node.type === 'Atrule') return walk.skip;
      if (node.type !== 'Rule') return undefined;
      const declarations = declarationsOf(generate(node.block).slice(1, -1));
      for (const selector of generate(node.prelude).split(',')) {
        if (!/^[\w\s*.#>-]+$/.test(selector)) continue;
        const steps = selector
          .trim()
          .split(/[\s>]+/)
          .map((step) => step.match(/[.#]?[\w-]+/g) ?? []);
        const specificity = steps.flat().reduce((sum, part) => sum + ({ '#': 1e4, '.': 1e2 }[part.charAt(0)] ?? 1), 0);
        this.#rules.push({ steps, specificity, declarations });
      }
      return walk.skip;
    });
    this.#rules.sort((a, b) => a.specificity - b.specificity);
  }

  /** An element's style, with its font size in user units. */
  styleOf(element: Element, inherited: Style): Style {
    const own: Record<string, string | undefined> = {};
    for (const property of PROPERTIES) own[property] = element.attributes[property];
    for (const rule of this.#rules) if (matches(element, rule)) Object.assign(own, rule.declarations);
    Object.assign(own, declarationsOf(element.attributes.style ?? ''));
    const outerSize = Number(inherited['font-size'] ?? DEFAULT_FONT_SIZE);
    own['font-size'] = String(lengthOf(own['font-size'], outerSize, outerSize) ?? outerSize);
    for (const property of INHERITED) {
      if (own[property] === undefined || own[property] === 'inherit') own[property] = inherited[property];
    }
    return own;
  }
}

function declarationsOf(css: string): Style {
  const declarations: Record<string, string> = {};
  for (const declaration of css.split(';')) {
    const colon = declaration.indexOf(':');
    if (colon < 0) continue;
    const property = declaration.slice(0, colon).trim();
    const value = declaration
      .slice(colon + 1)
      .replace('!important', '')
      .trim();
    const font = property === 'font' ? /(?<![\d.])([\d.]+(?:px|pt|em|%))\S*\s*(.*)/.exec(value) : null;
    Object.assign(declarations, font ? { 'font-size': font[1], 'font-family': font[2] } : { [property]: value });
  }
  return declarations;
}

function matches(element: Element, { steps }: Rule): boolean {
  let step = steps.length - 1;
  if (!hasAll(element, steps[step--])) return false;
  for (let outer = element.parent; outer && step >= 0; outer = outer.parent) if (hasAll(outer, steps[step])) step--;
  return step < 0;
}

function hasAll({ name, attributes }: Element, parts: readonly string[] = []): boolean {
  return parts.every((part) => {
    if (part.startsWith('.')) return attributes.class?.split(/\s+/).includes(part.slice(1));
    return part.startsWith('#') ? attributes.id === part.slice(1) : name === part;
  });
}
