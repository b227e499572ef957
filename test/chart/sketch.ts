import type { Mark, Point, Scene, SceneText } from '../../src/graphics/types';
import { boxAround, cornersOf } from '../../src/graphics/geometry';

export type Part = Mark | SceneText;

/** A 10-point label centred on a point. */
export function text(words: string, x: number, y: number, angle = 0): SceneText {
  const [dx, dy] = angle === 90 ? [3.5, 2.5 * words.length] : [2.5 * words.length, 3.5];
  return {
    text: words,
    box: { left: x - dx, top: y - dy, right: x + dx, bottom: y + dy },
    angle,
    size: 10,
    colour: '#000000',
  };
}

export function line(points: Point[], colour = '#000000', dash: number[] = []): Mark {
  const stroke = { colour, opacity: 1, width: 1, dash };
  return {
    outlines: [{ points, closed: false, curved: false }],
    box: boxAround(points),
    stroke,
    fill: null,
    clip: null,
  };
}

export function block(left: number, top: number, right: number, bottom: number, colour = '#1f77b4'): Mark {
  const box = { left, top, right, bottom };
  return {
    outlines: [{ points: cornersOf(box), closed: true, curved: false }],
    box,
    stroke: null,
    fill: { colour, opacity: 1 },
    clip: null,
  };
}

/** Axes from (100, 300) to (400, 100), with the labels spread evenly from end to end. */
export function axes(xLabels: string[], yLabels: string[]): Part[] {
  return [
    line([
      [100, 100],
      [100, 300],
      [400, 300],
    ]),
    ...xLabels.flatMap((label, index) => {
      const x = 100 + (300 * index) / (xLabels.length - 1);
      return label
        ? [
            line([
              [x, 300],
              [x, 304],
            ]),
            text(label, x, 312),
          ]
        : [];
    }),
    ...yLabels.flatMap((label, index) => {
      const y = 300 - (200 * index) / (yLabels.length - 1);
      return [
        line([
          [96, y],
          [100, y],
        ]),
        text(label, 92 - 2.5 * label.length, y),
      ];
    }),
  ];
}

export function sceneOf(parts: Part[]): Scene {
  const texts = parts.filter((part) => 'text' in part);
  return { width: 500, height: 400, exact: true, texts, marks: parts.filter((part) => 'outlines' in part), images: [] };
}
