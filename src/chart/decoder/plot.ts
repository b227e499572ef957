import { overlaps } from '../../graphics/geometry';
import type { Box, SceneText } from '../../graphics/types';
import type { ChartKind, Series } from '../types';
import type { Frame } from './frames';
import { area, centre, encloses, gap, holds, overlapArea, sameBox, union, type Direction } from './geometry';
import { framesLegend, type LegendEntry } from './legend';
import { isGrey } from './look';
import { tickSpacing } from './reading';
import type { Shape } from './shapes';
import type { Sheet } from './sheet';

/** One frame with all that its marks are read by. */
export interface Plot {
  readonly sheet: Sheet;
  readonly frame: Frame;
  /** Where its data may lie. */
  readonly reach: Box;
  readonly shapes: readonly Shape[];
  readonly legend: readonly LegendEntry[];
  /** The texts in and around it that are no ticks, axis titles or legend entries. */
  readonly notes: readonly SceneText[];
}

/** A series in the page's coordinates. Its values are read once its axis is known. */
export interface Trace extends Pick<Series, 'name' | 'colour' | 'pointColours' | 'partial'> {
  readonly order: number;
  readonly kind: ChartKind;
  readonly marks: readonly TraceMark[];
}

export interface TraceMark {
  readonly x: number | string;
  /** Its position on the value axis, and for a stacked segment that of its start. */
  readonly at: number;
  readonly from?: number;
  /** The bar or the point, beside which its value may be written. */
  readonly box?: Box;
}

/** The traces of one kind of mark. */
export interface Layer {
  readonly traces: readonly Trace[];
  /** The direction of the value axis. */
  readonly grow: Direction;
  /** True when x holds the names of ticks or of legend entries. */
  readonly categorical: boolean;
  /** The shapes that it accounts for. */
  readonly shapes: readonly Shape[];
}

/** The least and the greatest share of a plot that an inset covers. */
const INSET_AREA = [0.02, 0.5] as const;

/** Gathers what belongs to one frame, less its legend, its insets and its neighbours' marks. */
export function plotOf(
  frame: Frame,
  frames: readonly Frame[],
  legend: readonly LegendEntry[],
  notes: readonly SceneText[],
  sheet: Sheet,
): Plot {
  const reach = reachOf(frame);
  const swatches = new Set(legend.flatMap(({ swatch }) => swatch));
  const neighbours = frames.flatMap(({ box }) => (box !== frame.box && overlaps(box, reach, 2 * sheet.em) ? box : []));
  const within = sheet.shapes.filter((shape) => {
    const { box, clip } = shape;
    if (!overlaps(box, reach, sheet.slack) || swatches.has(shape) || framesLegend(shape, legend, sheet.em))
      return false;
    if (clip && overlapArea(clip, reach) < 0.1 * Math.min(area(clip), area(reach))) return false;
    return !neighbours.some((neighbour) => encloses(neighbour, box, -sheet.slack));
  });
  const insets = [...frame.insets.map(({ box }) => box), ...bareInsets(within, frame.box, sheet)];
  const shapes = within.filter(
    ({ box, clip }) =>
      !insets.some((inset) => (clip && sameBox(clip, inset, sheet.em)) || encloses(inset, box, sheet.em / 2)),
  );
  const near = notes.filter(({ box }) => gap(box, reach, 'x') < 2 * sheet.em && gap(box, reach, 'y') < sheet.em);
  return {
    sheet,
    frame,
    reach,
    shapes,
    legend,
    notes: near.filter(({ box }) => !neighbours.some((neighbour) => holds(neighbour, centre(box)))),
  };
}

/** With no outline to a plot, its data may run on past the last tick, up to where the next would be. */
function reachOf({ box, drawn, x, y }: Frame): Box {
  if (drawn) return box;
  const [right, up] = [x, y].map((ruler) => (ruler?.scale ? tickSpacing(ruler) : 0)) as [number, number];
  return union([box, { ...box, top: box.top - up, right: box.right + right }]);
}

/** An inset without tick labels is an opaque ground with lines of its own painted on it. */
function bareInsets(shapes: readonly Shape[], frame: Box, sheet: Sheet): Box[] {
  if (!sheet.exact) return [];
  const lines = shapes.filter(({ form, points }) => form === 'line' && points.length > 5);
  const grounds = shapes.filter(({ form, fill, box }) => {
    const size = area(box) / area(frame);
    const floats = box.bottom < frame.bottom - sheet.slack && box.left > frame.left + sheet.slack;
    return (
      form === 'rectangle' &&
      fill?.opacity === 1 &&
      isGrey(fill.colour) &&
      floats &&
      size > INSET_AREA[0] &&
      size < INSET_AREA[1]
    );
  });
  const liesOn = (line: Shape, { box, order }: Shape): boolean =>
    line.order > order && (encloses(box, line.box, sheet.slack) || (!!line.clip && sameBox(line.clip, box, sheet.em)));
  return grounds.filter((ground) => lines.some((line) => liesOn(line, ground))).map(({ box }) => box);
}
