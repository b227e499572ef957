import type { Box, SceneText } from '../../graphics/types';
import type { ChartKind, Series } from '../types';
import type { Frame } from './frames';
import type { Direction } from './geometry';
import type { LegendEntry } from './legend';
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
