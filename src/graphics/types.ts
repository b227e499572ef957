/** Points for vector files and pixels for bitmaps, from the top left; y grows downwards. */
export type Point = readonly [x: number, y: number];

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** `#rrggbb`. */
export type Colour = string;

/** One label on one line, its runs joined. Signs are restored, and raised or lowered runs read `10^{-3}` and `x_{i}`. */
export interface SceneText {
  readonly text: string;
  readonly box: Box;
  /** Degrees, anticlockwise: 90 for the usual y title. */
  readonly angle: number;
  readonly size: number;
  readonly colour: Colour;
}

export interface Outline {
  /** Curves are flattened; the ends of each curve are among the points. */
  readonly points: readonly Point[];
  readonly closed: boolean;
  readonly curved: boolean;
}

export interface Paint {
  readonly colour: Colour;
  readonly opacity: number;
  /** For a hatched fill: the same for the same hatching within one picture. The colour is then its tile's ground. */
  readonly pattern?: string;
}

export interface Stroke extends Paint {
  readonly width: number;
  /** Empty for a solid line. */
  readonly dash: readonly number[];
}

/** One painted path. */
export interface Mark {
  readonly outlines: readonly Outline[];
  readonly box: Box;
  readonly stroke: Stroke | null;
  readonly fill: Paint | null;
  /** The bounds of its clip. Points outside are kept, but are not seen. */
  readonly clip: Box | null;
}

/** The visible texts and marks of a picture, in painting order. */
export interface Scene {
  readonly width: number;
  readonly height: number;
  /** False when it was measured from pixels. */
  readonly exact: boolean;
  readonly texts: readonly SceneText[];
  readonly marks: readonly Mark[];
  /** Embedded bitmaps. */
  readonly images: readonly Box[];
}

/** Rows of 8-bit RGB, on white. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly rgb: Uint8Array;
}
