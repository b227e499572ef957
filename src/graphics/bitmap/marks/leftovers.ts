import type { Box } from '../../types';
import type { Sheet } from './sheet';

const TILE = 12;
const FAINTEST_LEFTOVER = 60;
/** Scraps of rules and letters fill less of a tile. */
const LEAST_SHARE = 0.2;
/** An upright dashed line fills less. */
const LEAST_HATCHED = 0.4;

/** Where the sheet still holds ink or `hatching` that no mark explains, as runs of tiles. */
export function leftovers(sheet: Sheet, hatching: Uint8Array): Box[] {
  const { width, height, unit } = sheet.layers;
  const side = Math.round(TILE * unit);
  const runs: Box[] = [];
  for (let top = 0; top < height; top += side) {
    for (let left = 0; left < width; left += side) {
      const tile = { left, top, right: left + side, bottom: top + side };
      const isInked = sheet.share(tile, (pixel) => (sheet.ink[pixel] ?? 0) >= FAINTEST_LEFTOVER) >= LEAST_SHARE;
      if (!isInked && sheet.share(tile, (pixel) => hatching[pixel] === 1) < LEAST_HATCHED) continue;
      const last = runs.at(-1);
      if (last?.top === top && last.right === left) runs[runs.length - 1] = { ...last, right: tile.right };
      else runs.push(tile);
    }
  }
  return runs;
}
