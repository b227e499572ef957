import svgpath from 'svgpath';
import type { Matrix } from '../geometry';
import { Pen } from '../pen';
import type { Outline, Point } from '../types';
import type { Element } from './document';
import { DEFAULT_FONT_SIZE } from './style';
import { lengthOf, numbersIn } from './units';

/** A length attribute in user units, where a percentage is of the viewport. */
export function measure({ attributes }: Element, name: string, viewport: Point): number | undefined {
  return lengthOf(attributes[name], viewport[/y|height/.test(name) ? 1 : 0], DEFAULT_FONT_SIZE);
}

/** Empty for an element that is no shape. */
export function outlinesOf(element: Element, matrix: Matrix, viewport: Point): Outline[] {
  const pen = new Pen(matrix);
  svgpath(pathDataOf(element, viewport))
    .abs()
    .unarc()
    .unshort()
    .iterate((segment, _index, x, y) => {
      const [command, a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = segment;
      if (command === 'M') pen.moveTo(a, b);
      else if (command === 'L') pen.lineTo(a, b);
      else if (command === 'H') pen.lineTo(a, y);
      else if (command === 'V') pen.lineTo(x, a);
      else if (command === 'C') pen.curveTo([a, b], [c, d], [e, f]);
      else if (command === 'Q') pen.quadraticTo([a, b], [c, d]);
      else pen.close();
    });
  return pen.outlines;
}

function pathDataOf(element: Element, viewport: Point): string {
  const at = (name: string): number => measure(element, name, viewport) ?? 0;
  switch (element.name) {
    case 'path':
      return element.attributes.d ?? '';
    case 'line':
      return `M${at('x1')} ${at('y1')} ${at('x2')} ${at('y2')}`;
    case 'polyline':
      return `M${numbersIn(element.attributes.points).join(' ')}`;
    case 'polygon':
      return `M${numbersIn(element.attributes.points).join(' ')}Z`;
    // Rounded corners are left square: they say nothing of a bar's value.
    case 'rect':
      return `M${at('x')} ${at('y')}h${at('width')}v${at('height')}H${at('x')}Z`;
    case 'circle':
      return ellipse(at('cx'), at('cy'), at('r'), at('r'));
    case 'ellipse':
      return ellipse(at('cx'), at('cy'), at('rx'), at('ry'));
    default:
      return '';
  }
}

function ellipse(x: number, y: number, rx: number, ry: number): string {
  return rx > 0 && ry > 0 ? `M${x + rx} ${y}A${rx} ${ry} 0 0 1 ${x - rx} ${y}A${rx} ${ry} 0 0 1 ${x + rx} ${y}Z` : '';
}
