import { InputError } from '../../system/errors';
import {
  angleOf,
  compose,
  narrowClip,
  scaleOf,
  scaling,
  transformBox,
  translation,
  unionOf,
  type Matrix,
} from '../geometry';
import type { Painting } from '../painting';
import { boxOfOutlines } from '../pen';
import { labelText } from '../tex/label';
import type { Run } from '../text/run';
import type { Box, Mark, Point, SceneText } from '../types';
import type { View } from '../view';
import { childrenOf, linkedFrom, referredTo, textIn, type Element, type SvgDocument } from './document';
import { opacityOf, paintOf, strokeOf, type Palette } from './paint';
import { measure, outlinesOf } from './shapes';
import { StyleSheet, type Style } from './style';
import { runsOfText } from './text';
import { fitViewBox, numbersIn, PIXELS_PER_POINT, transformOf } from './units';

/** `<use>` can multiply a small file without end. */
const MAX_ELEMENTS = 300_000;
const MAX_USE_DEPTH = 16;
/** What a browser gives a picture that states no size. */
const DEFAULT_SIZE = [300, 150] as const;
/** matplotlib draws its glyphs this many units to the em. */
const GLYPH_UNITS = 100;

interface Setting {
  readonly matrix: Matrix;
  readonly viewport: Point;
  readonly style: Style;
  readonly opacity: number;
  readonly clip: Box | null;
  /** The `<use>` elements that led here. */
  readonly uses: readonly Element[];
}

/** In points. */
export function sizeOfSvg({ root }: SvgDocument): Point {
  const [, , boxWidth = DEFAULT_SIZE[0], boxHeight = DEFAULT_SIZE[1]] = numbersIn(root.attributes.viewBox);
  const [width, height] = ['width', 'height'].map((name) =>
    root.attributes[name]?.includes('%') ? undefined : measure(root, name, DEFAULT_SIZE),
  );
  const scale = width ? width / boxWidth : height ? height / boxHeight : 1;
  return [(width ?? boxWidth * scale) / PIXELS_PER_POINT, (height ?? boxHeight * scale) / PIXELS_PER_POINT];
}

export function paintingOfSvg(name: string, document: SvgDocument, view: View): Painting {
  const painter = new Painter(name, document);
  const [width, height] = sizeOfSvg(document);
  const viewport = [width * PIXELS_PER_POINT, height * PIXELS_PER_POINT] as const;
  const matrix = compose(view.matrix, scaling(1 / PIXELS_PER_POINT));
  painter.visit(document.root, { matrix, viewport, style: {}, opacity: 1, clip: null, uses: [] });
  const { runs, labels, marks, images } = painter;
  return { width: view.width, height: view.height, runs, labels, marks, images };
}

class Painter implements Palette {
  readonly runs: Run[] = [];
  readonly labels: SceneText[] = [];
  readonly marks: Mark[] = [];
  readonly images: Box[] = [];
  readonly document: SvgDocument;
  readonly sheet: StyleSheet;
  readonly #name: string;
  #visited = 0;

  constructor(name: string, document: SvgDocument) {
    this.#name = name;
    this.document = document;
    this.sheet = new StyleSheet(document.styleSheet);
  }

  /** `caption` is the text that the element's shapes spell, where the file says so. */
  visit(element: Element, outer: Setting, caption = element.attributes['aria-label']): void {
    if (++this.#visited > MAX_ELEMENTS) {
      throw new InputError(
        `${this.#name} draws more than ${MAX_ELEMENTS.toLocaleString('en')} shapes. Export it as PNG, or with fewer points.`,
      );
    }
    const style = this.sheet.styleOf(element, outer.style);
    if (style.display === 'none') return;
    const matrix = compose(outer.matrix, transformOf(element.attributes.transform));
    const clip = narrowClip(outer.clip, this.#clipOf(style, matrix, outer.viewport));
    const setting = { ...outer, style, matrix, clip, opacity: outer.opacity * opacityOf(style.opacity) };
    const firstMark = this.marks.length;
    this.#paint(element, setting);
    // Other writers label bars and points for screen readers; only Inkscape and matplotlib name such groups `text`.
    const id = element.attributes.id ?? element.parent?.attributes.id;
    if (caption && id?.startsWith('text')) this.#spell(caption, this.marks.splice(firstMark), element, setting);
  }

  #paint(element: Element, setting: Setting): void {
    const { matrix, viewport, style, opacity, clip } = setting;
    const at = (name: string): number => measure(element, name, viewport) ?? 0;
    if (element.name === 'g' || element.name === 'a') {
      this.#visitChildren(element, setting);
    } else if (element.name === 'switch') {
      const usable = childrenOf(element).find((child) => !/^(foreignObject|#comment)$/.test(child.name));
      if (usable) this.visit(usable, setting);
    } else if (element.name === 'svg' || (element.name === 'symbol' && this.#isUsed(element, setting))) {
      this.#visitChildren(element, this.#inside(element, setting));
    } else if (element.name === 'use') {
      const target = linkedFrom(this.document, element);
      if (!target || setting.uses.includes(element) || setting.uses.length >= MAX_USE_DEPTH) return;
      this.visit(target, {
        ...setting,
        matrix: compose(matrix, translation(at('x'), at('y'))),
        uses: [...setting.uses, element],
      });
    } else if (element.name === 'text') {
      for (const run of runsOfText(this, element, { ...setting, order: this.marks.length })) this.runs.push(run);
    } else if (element.name === 'image') {
      const box = transformBox(matrix, {
        left: at('x'),
        top: at('y'),
        right: at('x') + at('width'),
        bottom: at('y') + at('height'),
      });
      this.images.push(narrowClip(clip, box) ?? box);
    } else {
      const outlines = outlinesOf(element, matrix, viewport);
      // Fill is black by default, even for a line that encloses nothing.
      const fill = outlines.some(({ points }) => points.length > 2) ? paintOf(this, style, 'fill', opacity) : null;
      const stroke = outlines.length > 0 ? strokeOf(this, style, opacity, scaleOf(matrix)) : null;
      if (fill || stroke) this.marks.push({ outlines, box: boxOfOutlines(outlines), fill, stroke, clip });
    }
  }

  /** matplotlib writes each line of text as a comment, then draws its glyphs in the next group. */
  #visitChildren(element: Element, setting: Setting): void {
    let comment: string | undefined;
    for (const child of childrenOf(element)) {
      if (child.name === '#comment') {
        comment = textIn(child);
      } else if (child.name !== 'defs') {
        this.visit(child, setting, comment && child.name === 'g' ? matplotlibText(comment) : undefined);
        comment = undefined;
      }
    }
  }

  #spell(text: string, glyphs: readonly Mark[], element: Element, { matrix, style }: Setting): void {
    if (glyphs.length === 0) return;
    const size = scaleOf(matrix) * (element.attributes['aria-label'] ? Number(style['font-size']) : GLYPH_UNITS);
    const colour = glyphs[0]?.fill?.colour ?? '#000000';
    this.labels.push({ text, box: unionOf(glyphs.map(({ box }) => box)), angle: angleOf(matrix), size, colour });
  }

  #isUsed(symbol: Element, { uses }: Setting): boolean {
    return uses.some((use) => linkedFrom(this.document, use) === symbol);
  }

  /** The setting within an element that sets up a viewport. */
  #inside(element: Element, setting: Setting): Setting {
    const isRoot = element === this.document.root;
    const sized = (element.name === 'symbol' && setting.uses.at(-1)) || element;
    const at = (source: Element, name: string): number | undefined =>
      isRoot ? undefined : measure(source, name, setting.viewport);
    const size = [at(sized, 'width') ?? setting.viewport[0], at(sized, 'height') ?? setting.viewport[1]] as const;
    const viewBox = numbersIn(element.attributes.viewBox);
    const placed = compose(setting.matrix, translation(at(element, 'x') ?? 0, at(element, 'y') ?? 0));
    const matrix = compose(placed, fitViewBox(viewBox, size, element.attributes.preserveAspectRatio));
    return { ...setting, matrix, viewport: [viewBox[2] ?? size[0], viewBox[3] ?? size[1]] };
  }

  #clipOf(style: Style, matrix: Matrix, viewport: Point): Box | null {
    const path = referredTo(this.document, style['clip-path']);
    if (!path || path.attributes.clipPathUnits === 'objectBoundingBox') return null;
    const outlines = childrenOf(path).flatMap((child) => {
      const shape = linkedFrom(this.document, child) ?? child;
      const steps = [...new Set([path, child, shape])].map(({ attributes }) => transformOf(attributes.transform));
      return outlinesOf(shape, steps.reduce(compose, matrix), viewport);
    });
    return outlines.length > 0 ? boxOfOutlines(outlines) : null;
  }
}

const XML_ESCAPES = new Map(Object.entries({ lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" }));

/** Outside dollar signs a matplotlib label is literal, unless TeX has set it. */
function matplotlibText(comment: string): string {
  const label = comment.trim().replace(/&(\w+);/g, (escape, name: string) => XML_ESCAPES.get(name) ?? escape);
  const parts = label.split(/(?<!\\)\$/);
  const literal = (part: string): string => part.replace(/(?<!\\)[%#&_$]/g, '\\$&');
  return labelText(
    parts.length % 2 === 0
      ? literal(label)
      : parts.map((part, i) => (i % 2 ? part.replace(/(?<!\\)%/g, '\\%') : literal(part))).join('$'),
  );
}
