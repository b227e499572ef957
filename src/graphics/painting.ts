import { areaOf, centreOf, contains, narrowClip, overlaps } from './geometry';
import { joinLabels } from './text/labels';
import { markerOf } from './text/markers';
import { restoreMinusSigns } from './text/minus-signs';
import type { Run } from './text/run';
import type { Box, Mark, Scene, SceneText } from './types';

/** All that a vector file paints, seen or not, before its text is joined into labels. */
export interface Painting {
  readonly width: number;
  readonly height: number;
  readonly runs: readonly Run[];
  /** Those that the file gives whole. */
  readonly labels: readonly SceneText[];
  readonly marks: readonly Mark[];
  readonly images: readonly Box[];
}

/** The largest opaque rectangles are enough to find text that an author has painted over. */
const MAX_COVERS = 200;

export function sceneOf(painting: Painting): Scene {
  const { width, height } = painting;
  const page = { left: 0, top: 0, right: width, bottom: height };
  const covers = coversAmong(painting.marks);
  const seen = painting.runs.flatMap((run) => seenPart(run, page, covers));
  const { runs, signs } = restoreMinusSigns(seen, painting.marks);
  const { texts, markers } = joinLabels(runs);
  const marks = [
    ...painting.marks.map((mark, order) => ({ mark, order })).filter(({ mark }) => !signs.has(mark)),
    ...markers.flatMap((run) => run.glyphs.map((glyph) => ({ mark: markerOf(glyph, run), order: run.order - 0.5 }))),
  ];
  return {
    width,
    height,
    exact: true,
    texts: [...texts, ...painting.labels.filter(({ box }) => overlaps(box, page))],
    marks: marks
      .sort((a, b) => a.order - b.order)
      .map(({ mark }) => mark)
      .filter((mark) => overlaps(mark.box, narrowClip(mark.clip, page) ?? page, (mark.stroke?.width ?? 0) / 2)),
    images: painting.images.map((box) => narrowClip(box, page) ?? box).filter((box) => areaOf(box) > 0),
  };
}

interface Cover {
  readonly box: Box;
  readonly order: number;
}

function coversAmong(marks: readonly Mark[]): Cover[] {
  return marks
    .flatMap((mark, order) =>
      isOpaqueRectangle(mark) ? [{ box: narrowClip(mark.clip, mark.box) ?? mark.box, order }] : [],
    )
    .sort((a, b) => areaOf(b.box) - areaOf(a.box))
    .slice(0, MAX_COVERS);
}

function isOpaqueRectangle({ fill, outlines, box, clip }: Mark): boolean {
  const points = outlines[0]?.points ?? [];
  const near = (a: number, b: number, c: number): boolean => Math.min(Math.abs(a - b), Math.abs(a - c)) < 0.01;
  return (
    fill?.opacity === 1 &&
    !fill.pattern &&
    outlines.length === 1 &&
    (points.length === 4 || points.length === 5) &&
    // A clip of any shape may be cut from a rectangle, and only its bounds are known.
    (!clip || contains(clip, box)) &&
    points.every(([x, y]) => near(x, box.left, box.right) && near(y, box.top, box.bottom))
  );
}

/** A run that is partly seen is kept whole: half of a number would be a wrong number. */
function seenPart(run: Run, page: Box, covers: readonly Cover[]): Run[] {
  const window = narrowClip(run.clip, page) ?? page;
  const seen = run.glyphs.some(({ box }) => {
    const [x, y] = centreOf(box);
    return (
      contains(window, { left: x, top: y, right: x, bottom: y }) &&
      !covers.some((cover) => cover.order >= run.order && contains(cover.box, box))
    );
  });
  return seen ? [run] : [];
}
