import type { Box } from '../../types';
import type { Sheet } from './sheet';

const TILE = 12;
const FAINTEST_LEFTOVER = 60;
/** Scraps of rules and letters fill less of a tile. */
const LEAST_SHARE = 0.2;

/** Where the sheet still holds ink that no mark explains, as runs of tiles. */
export function leftovers(sheet: Sheet): Box[] {
  const { width, height, unit } = sheet.layers;
  const side = Math.round(TILE * unit);
  const runs: Box[] = [];
  for (let top = 0; top < height; top += side) {
    for (let left = 0; left < width; left += side) {
      const tile = { left, top, right: left + side, bottom: top + side };
      if (sheet.share(tile, (pixel) => (sheet.ink[pixel] ?? 0) >= FAINTEST_LEFTOVER) < LEAST_SHARE) continue;
      const last = runs.at(-1);
      if (last?.top === top && last.right === left) runs[runs.length - 1] = { ...last, right: tile.right };
      else runs.push(tile);
    }
  }
  return runs;
}
