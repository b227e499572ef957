import { boxAround, cornersOf } from '../../geometry';
import type { Box, Mark, Outline, Point } from '../../types';
import { hex, type Rgb } from '../rgb';

interface Style {
  readonly fill?: Rgb;
  readonly stroke?: Rgb;
  readonly width?: number;
  readonly dashed?: boolean;
}

const ROUND_CORNERS = 32;

export function markOf(outline: Outline, { fill, stroke, width = 1, dashed }: Style): Mark {
  return {
    outlines: [outline],
    box: boxAround(outline.points),
    fill: fill ? { colour: hex(fill), opacity: 1 } : null,
    stroke: stroke ? { colour: hex(stroke), opacity: 1, width, dash: dashed ? [3 * width, 2 * width] : [] } : null,
    clip: null,
  };
}

export function polyline(points: readonly Point[], style: Style): Mark {
  return markOf({ points, closed: false, curved: false }, style);
}

export function rectangle(box: Box, style: Style): Mark {
  return markOf({ points: cornersOf(box), closed: true, curved: false }, style);
}

/** Points along a circle. Angles are in radians, clockwise from the top. */
export function arc([x, y]: Point, radius: number, from: number, to: number): Point[] {
  const steps = Math.max(4, Math.ceil((ROUND_CORNERS * (to - from)) / (2 * Math.PI)));
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = from + ((to - from) * step) / steps;
    return [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
  });
}
