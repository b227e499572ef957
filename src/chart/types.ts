import type { Colour, Pixels } from '../graphics/types';
import type { Drawing, GraphicFile } from '../paper/types';

/** `other` has axes, but marks that are not read: a heat map, say. */
export type ChartKind = 'line' | 'scatter' | 'bar' | 'histogram' | 'box' | 'pie' | 'other';

export interface Axis {
  readonly label: string | null;
  /** Null where the ticks fit no scale. */
  readonly scale: 'linear' | 'log' | 'date' | 'category' | null;
  /** The unit that the tick labels carry, such as `%`. */
  readonly unit?: string;
  /** The smallest difference that the picture can show: in the axis's units, or as a ratio on a log axis. */
  readonly resolution?: number;
}

/** For bars in either direction, x is the category and y the value; a stacked segment gives its own size. */
export type DataPoint = readonly [x: number | string, y: number];

export interface Series {
  readonly name: string | null;
  /** In the picture's order: left to right, or top to bottom for horizontal bars. */
  readonly points: readonly DataPoint[];
  /** Where it is not the panel's, as with a line over bars. */
  readonly kind?: ChartKind;
  readonly colour?: Colour;
  /** One a point, where they differ, as in a pie. */
  readonly pointColours?: readonly Colour[];
  /** True when some of it runs out of the plot, so that its extremes are not known. */
  readonly partial?: boolean;
  /** True when it is read against the panel's second y axis. */
  readonly onSecondAxis?: boolean;
}

export interface ChartPanel {
  readonly title: string | null;
  readonly kind: ChartKind;
  readonly x: Axis;
  readonly y: Axis;
  readonly secondY?: Axis;
  readonly horizontal?: boolean;
  readonly stacked?: boolean;
  /** Where the axes cannot be read, series have names and no points. */
  readonly series: readonly Series[];
}

export interface Chart {
  /** `vector` and `pgfplots` are exact; `bitmap` is approximate; what a `model` wrote is unverified. */
  readonly source: 'vector' | 'pgfplots' | 'bitmap' | 'model';
  /** Empty when the picture is not a chart. */
  readonly panels: readonly ChartPanel[];
  /** Each distinct label of the picture in reading order, less numeric ticks. */
  readonly words: readonly string[];
}

/** Something computed from a chart, as one plain sentence. */
export interface Fact {
  readonly kind: 'range' | 'trend' | 'peak' | 'plateau' | 'crossing' | 'ranking' | 'gap' | 'ratio';
  /** Index into the chart's panels. */
  readonly panel: number;
  readonly text: string;
}

export interface ChartReading {
  readonly chart: Chart;
  /** The main point first. */
  readonly facts: readonly Fact[];
  readonly summary: string;
}

export interface ReadOptions {
  readonly signal?: AbortSignal;
  /** False skips OCR, which takes seconds: a bitmap then gives an empty chart. */
  readonly ocr?: boolean;
}

export interface SheetOptions extends ReadOptions {
  /** Drawn above the sheet, which then grows; or alone, where there are no files. */
  readonly header?: string;
}

/** Access to figure files. Each call rejects with an `InputError` that names the cause when a file cannot be read. */
export interface FigureReader {
  read(picture: GraphicFile | Drawing, options?: ReadOptions): Promise<ChartReading>;
  /** The files side by side on one sheet whose longer edge is `edge` pixels. */
  sheet(files: readonly GraphicFile[], edge: number, options?: SheetOptions): Promise<Pixels>;
  /** A PNG or JPEG data URI on white, small enough for a hover. */
  thumbnail(file: GraphicFile, options?: ReadOptions): Promise<string>;
}
