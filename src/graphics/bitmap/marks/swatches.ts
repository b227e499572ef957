import { areaOf, centreOf } from '../../geometry';
import type { SceneText } from '../../types';
import { connectedPatches, grow, heightOf, shorterSide, widthOf } from '../patches';
import { difference, meanColour } from '../rgb';
import type { Sheet } from './sheet';
import type { Block } from './solids';

/** In text heights. */
const SWATCH = { reach: 1.5, least: 0.35, height: 1.5, width: 3 };
/** JPEG shifts the colour of so small a patch. */
const SAME_SERIES = 45;

/** Takes off the sheet the small squares and discs that stand before a label in the colour of some bar or slice. */
export function takeSwatches(texts: readonly SceneText[], painted: readonly Block[], sheet: Sheet): Block[] {
  if (painted.length === 0) return [];
  return texts.flatMap(({ box, size, angle }) => {
    const [, level] = centreOf(box);
    const zone = {
      left: box.left - (SWATCH.reach + SWATCH.width) * size,
      right: box.left,
      top: level - size,
      bottom: level + size,
    };
    const inked = sheet.pixelsIn(zone).filter((pixel) => (sheet.ink[pixel] ?? 0) > 18);
    const [patch] = connectedPatches(inked, sheet.layers.width)
      .filter((near) => shorterSide(near.box) >= SWATCH.least * size)
      .sort((a, b) => b.box.right - a.box.right);
    if (angle !== 0 || !patch || box.left - patch.box.right > SWATCH.reach * size) return [];
    const fits = heightOf(patch.box) <= SWATCH.height * size && widthOf(patch.box) <= SWATCH.width * size;
    if (!fits || patch.pixels.length < 0.7 * areaOf(patch.box)) return [];
    const seen = meanColour(sheet.layers.rgb, sheet.pixelsIn(grow(patch.box, -0.3 * shorterSide(patch.box))));
    const { colour } = painted.reduce((a, b) => (difference(b.colour, seen) < difference(a.colour, seen) ? b : a));
    if (difference(colour, seen) > SAME_SERIES) return [];
    sheet.rubOut(patch.pixels);
    return [{ box: patch.box, colour }];
  });
}
